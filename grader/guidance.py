"""Tell a student what to do next, in the commands of a terminal or of a notebook."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.course import catalog
from grader.course.key import Definition
from grader.files import digest, state_folder, write_whole
from grader.judge.grading import Grading
from grader.languages import gaps
from grader.languages.base import Progress
from grader.languages.known import PYTHON
from grader.result import Guide, Report, made_printable, printable
from grader.submission.finding import Found
from grader.submission.reading import Submission, read_submission


class Commands(NamedTuple):
    """How to ask for something again, for the same work and course."""

    exercise: str
    work: Path | None = None  # None for the default
    course: Path | None = None
    in_notebook: bool = False

    def grade(self) -> str:
        if self.in_notebook:
            return self._call("grade", path=self.work)
        return self._typed(self.exercise, self.work)

    def hint(self, part: str = "") -> str:
        if self.in_notebook:
            return self._call("hint", part, path=self.work)
        return self._typed("hint", self.exercise, part, self.work and "--work", self.work)

    def run(self) -> str:
        return self._typed("run", self.exercise, self.work)

    def _call(self, function: str, part: str = "", path: Path | None = None) -> str:
        words = [json.dumps(word, ensure_ascii=False) for word in (self.exercise, part) if word]
        places = {"path": path, "course": self.course}
        words += [f"{name}={place.as_posix()!r}" for name, place in places.items() if place]
        return f"grader.{function}({', '.join(words)})"

    def _typed(self, *words: object) -> str:
        given = [str(word) for word in (*words, self.course and "--course", self.course) if word]
        return " ".join(["grade", *map(_quoted, given)])


def _quoted(word: str) -> str:
    """Double quotes are the only ones that every shell knows, but some read what is inside them."""
    if re.fullmatch(r"[\w./\\:{}-]+", word):
        return word
    return "'" + word.replace("'", "'\\''") + "'" if re.search(r'["$`!]', word) else f'"{word}"'


def own_work(definition: Definition) -> Path:
    """The exercise's folder, or its starter notebook if only that has work in it."""
    folder, notebook = catalog.default_submission(definition.name), Path(f"{definition.name}.ipynb")
    if not notebook.is_file() or folder == Path() or is_begun(definition, read_submission(folder)):
        return folder
    return notebook if is_begun(definition, read_submission(notebook)) else folder


def is_begun(definition: Definition, submission: Submission) -> bool:
    """Whether there is more than stubs. It runs no code."""

    def is_stub(found: Found) -> bool:
        is_marked = gaps.has_empty_gap(submission.text(found.file).split("\n"))  # the answer may be beside it
        return not found.places or (found.progress is Progress.EMPTY_GAP and not is_marked)

    return not all(map(is_stub, definition.layout_of(submission).functions.values()))


def guided(report: Report, grading: Grading, commands: Commands) -> Report:
    if len(grading.parts) < len(grading.definition.exercise.parts):
        onward = f"Go on to the next part. To grade them all: {commands.grade()}"
    else:
        onward = "\n".join(
            filter(None, [_walk_through(grading, commands), _next_exercise(grading, commands)])
        )
    return report._replace(guide=made_printable(Guide(commands.hint("{part}"), onward)))


def _walk_through(grading: Grading, commands: Commands) -> str:
    if not (grading.definition.exercise.walkthroughs and grading.layout.places(PYTHON)):
        return ""
    if commands.in_notebook and not commands.work:
        from grader.notebooks.hosting import Host

        return "See your functions work in the walk-through below." if Host.current else ""
    return f"See your functions work, with: {commands.run()}"


def _next_exercise(grading: Grading, commands: Commands) -> str:
    names = catalog.exercises_in(grading.definition.course)
    for name in names[names.index(grading.definition.name) + 1 :][:1]:
        starts = [Path("exercises", name, "README.md"), Path(f"{name}.ipynb")]
        is_notebook = commands.in_notebook or any(
            file.endswith(".ipynb") for file in grading.submission.files
        )
        start = next(filter(Path.is_file, reversed(starts) if is_notebook else starts), None)
        return f"The next exercise is {name}" + (f": open {start}" if start else ".")
    return ""


def hints(grading: Grading, part_name: str | None, commands: Commands, every: bool) -> str:
    """One more hint than last time, for this part or else for the one to work on next."""
    definition = grading.definition
    if part_name and len(definition.parts_called(part_name)) == 1:
        part = definition.part(part_name)
    else:
        from grader.render.text import next_part

        if not (failing := next_part(grading.report())) and not part_name:
            return f"Every part of {definition.name} passes, so there is nothing to hint at."
        part = definition.part(failing.name if failing else part_name or "")
    language = grading.layout.functions[part.function].language
    texts = [text for text in map(language.advice, part.hints) if text]
    if not texts:
        return f"{part.name} has no hints."
    count = len(texts) if every else _count_one_more([definition.name, part.name, language.name], len(texts))
    lines = [f"{number}. {text}" for number, text in enumerate(texts[:count], 1)]
    if count < len(texts):
        lines.append(
            f"Try that first. For the next hint ({count + 1} of {len(texts)}): {commands.hint(part.name)}"
        )
    return printable("\n".join(lines if part.name == part_name else [f"{part.name}:", *lines]))


def _count_one_more(about: Sequence[str], most: int) -> int:
    record, count = state_folder() / "hints" / digest([str(Path.cwd()), *about])[:32], 0
    with suppress(OSError, ValueError):
        count = max(0, int(record.read_bytes()))
    try:
        write_whole(record, str(count + 1))
    except OSError:  # or the student could never get past the first
        return most
    return min(count + 1, most)
