"""`grade run`: an exercise's walk-through scripts, with the functions of any submission."""

import os
import runpy
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.child import figures
from grader.child.loader import Loader, raiser
from grader.child.protocol import Place
from grader.course.key import Definition
from grader.errors import GraderError
from grader.lesson.steps import Lesson
from grader.run.runner import copy_out
from grader.submission.finding import find_parts
from grader.submission.reading import read_submission


def walk_through(definition: Definition, path: Path, data: Path | None, save: Path | None) -> bool:
    """Returns whether every step ran to its end."""
    if not definition.exercise.walkthroughs:
        raise GraderError(f"{definition.name} has no walk-through. To grade it, run: grade {definition.name}")
    submission = read_submission(path)
    layout = find_parts(submission, definition.name, [part.name for part in definition.exercise.parts])
    if layout.octave:
        raise GraderError(
            f"The walk-through needs Python functions, and {path} holds Octave. It can still be graded."
        )
    figures.headless = False
    options = [
        text
        for option, folder in (("--data", data), ("--save", save))
        if folder
        for text in (option, str(folder))
    ]
    unfinished = 0
    with tempfile.TemporaryDirectory() as scratch:
        copy_out(submission.files, Path(scratch))
        loader = Loader(scratch)
        for name, found in layout.parts.items():  # so that the scripts' own imports find the student's work
            if len(found.places) > 1:
                raise GraderError(
                    f"{name} is defined in {' and '.join(p.file for p in found.places)}. Give just one file."
                )
            sys.modules[name] = ModuleType(name)
            setattr(sys.modules[name], name, _function(loader, name, layout.places.get(name)))
        folder = definition.course / "exercises" / definition.name
        sys.path.insert(0, str(folder))
        for script in definition.exercise.walkthroughs:
            sys.argv = [script, *options]
            variables = runpy.run_path(str(folder / script), run_name="__main__")
            unfinished += sum(value.unfinished for value in variables.values() if isinstance(value, Lesson))
    return not unfinished


def _function(loader: Loader, name: str, place: Place | None) -> Callable[..., Any]:
    """The student's function, or one that raises whatever keeps it from loading."""
    here = os.getcwd()
    try:
        if place:
            return loader.function(place)
        problem: Exception = NotImplementedError()
        problem.part = name  # type: ignore[attr-defined]
    except Exception as error:
        problem = error
    finally:
        os.chdir(here)
    return raiser(problem)
