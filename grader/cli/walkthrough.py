"""`grade run`: an exercise's walk-through scripts, with the functions of any submission, in a child."""

import base64
import json
import os
import posixpath
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.course.key import Definition
from grader.errors import GraderError
from grader.files import write_whole
from grader.judge.grading import Grading, Options, seed_for
from grader.languages.known import PYTHON
from grader.languages.python.slicing import DECLARATIONS, analyse
from grader.protocol import Job
from grader.result import printable
from grader.run.attempt import TIMEOUT
from grader.run.process import Child
from grader.run.runner import Runner
from grader.submission.reading import read_submission

RUNTIME = "grader.lesson.walking"
GIVEN_DATA = "given"  # the copy of --data, in the child's folder
LONGEST_SILENCE = 600  # seconds
LARGEST_DATA_FILE = 100 << 20


def walk_through(
    definition: Definition, path: Path, data: Path | None, save: Path | None, runner: Runner
) -> int:
    """Returns the exit status: 0 if every required step ran to its end."""
    if not definition.exercise.walkthroughs:
        raise GraderError(f"{definition.name} has no walk-through. To grade it, run: grade {definition.name}")
    grading = Grading(definition, read_submission(path), runner, Options(seed_for(definition)))
    job = _job(grading, path)
    folder = f"exercises/{definition.name}"
    scripts = {
        f"{folder}/{n}": (definition.course / folder / n).read_bytes()
        for n in definition.exercise.walkthroughs
    }
    given = _data_files(data, definition, scripts) if data else {}
    files = definition.provided.beside(grading.submission.files, definition.provided.data | given)
    child = runner.start(files | scripts | {f"{GIVEN_DATA}/{name}": given[name] for name in given}, RUNTIME)
    save = save or _folder_if_no_display()
    runner.admit(child)
    for event in _events(child, (list(scripts), GIVEN_DATA if data else "", job)):
        if "status" in event:
            return event["status"] if event["status"] in (0, 2) else 1
        if "figure" in event:
            _present(posixpath.basename(event["figure"]), base64.b64decode(event["png"]), save)
        else:
            text = event["text"].replace(os.path.join(child.scratch, GIVEN_DATA), str(data))
            print(printable(text), end="", file=sys.stderr if event["is_error"] else sys.stdout, flush=True)
    return 1


def _job(grading: Grading, path: Path) -> Job:
    places, functions = grading.layout.places(PYTHON), grading.layout.functions
    if not places and any(found.places for found in functions.values()):
        raise GraderError(
            f"The walk-through needs Python functions, and {path} holds Octave. It can still be graded."
        )
    for name, found in grading.layout.by_language[PYTHON.name].items():
        if len(found.places) > 1:
            files = " and ".join(place.file for place in found.places)
            raise GraderError(f"{name} is defined in {files}. Give just one file.")
    # Whether a function needs the script code around it shows only when it is graded.
    statements = (each for place in places.values() for each in analyse(grading.submission.text(place.file)))
    if not all(isinstance(statement.node, DECLARATIONS) for statement in statements):
        grading.report()
    seconds = max((v.exam.job.script_seconds for v in grading.verdicts.values() if v.exam), default=0)
    return Job("", places, [], (), tuple(functions.keys() - places.keys()), script_seconds=seconds)


def _data_files(folder: Path, definition: Definition, scripts: dict[str, bytes]) -> dict[str, bytes]:
    """Only those that the exercise names, since the student's code can read them too."""
    named = b" ".join([*scripts.values(), *definition.provided.files.values()]).decode(errors="replace")
    named = " ".join([named, *definition.provided.data]).casefold()
    files = [file for file in folder.iterdir() if file.is_file() and file.name.casefold() in named]
    for file in (file for file in files if file.stat().st_size > LARGEST_DATA_FILE):
        raise GraderError(f"{file} is larger than {LARGEST_DATA_FILE >> 20} MB. Use a smaller data set.")
    return {file.name: file.read_bytes() for file in files}


def _events(child: Child, request: object) -> Iterator[dict[str, Any]]:
    """What the walk-through prints and draws, as it comes. The child is not trusted."""
    kinds = [{"status": int}, {"figure": str, "png": str}, {"text": str, "is_error": bool}]
    while True:
        line, excess = child.ask(request, LONGEST_SILENCE)
        try:
            event = json.loads(line)
            is_sound = {name: type(value) for name, value in event.items()} in kinds
        except (ValueError, AttributeError, RecursionError):
            is_sound = False
        if not is_sound:
            reason = (
                f"it was silent for {LONGEST_SILENCE} s"
                if excess == TIMEOUT
                else excess or "the code ended it"
            )
            print(f"\nThe walk-through stopped: {reason}. Grade the exercise to find the cause.")
            return
        yield event


def _folder_if_no_display() -> Path | None:
    import matplotlib.pyplot as plt

    if plt.get_backend().lower() != "agg":  # what matplotlib falls back to
        return None
    print(f"There is no display, so the figures are saved in {Path('figures').resolve()}")
    return Path("figures")


def _present(name: str, png: bytes, save: Path | None) -> None:
    if save:
        file = save / f"{Path(name).stem}.png"
        write_whole(file, png)
        print(printable(f"Saved {file}"), flush=True)
        return
    import io

    import matplotlib.pyplot as plt

    picture = plt.imread(io.BytesIO(png))
    axes = plt.figure(name, (picture.shape[1] / 150, picture.shape[0] / 150)).add_axes((0, 0, 1, 1))
    axes.imshow(picture)
    axes.axis("off")
    print("Close the figure to go on.", flush=True)
    plt.show()
