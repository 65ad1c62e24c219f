"""Notice work that is meant for another exercise. It goes by file names, and so loads none."""

import posixpath
from collections.abc import Collection
from pathlib import Path

from grader.course.catalog import BUILT_IN, exercises_in
from grader.course.key import Definition
from grader.protocol import plain_name
from grader.submission.finding import defined_names, searched
from grader.submission.reading import Submission


def likelier_exercise(definition: Definition, submission: Submission, files: Collection[str]) -> str | None:
    """The exercise that has more of the functions that lie with `files`, or anywhere if there are none."""
    folders = {posixpath.dirname(file) for file in files}
    code = searched(submission, definition.name)
    defined = defined_names(
        {f: text for f, text in code.items() if not folders or posixpath.dirname(f) in folders}
    )
    own = set(map(plain_name, definition.signatures))
    counts = {
        name: len(defined.keys() & _functions_of(course, name))
        for course in {BUILT_IN, definition.course}
        for name in exercises_in(course)
    }
    best = max(sorted(counts), key=counts.__getitem__, default=None)
    is_likelier = best and counts[best] > max(1, len(defined.keys() & own))
    return best if is_likelier and best != definition.name else None


def _functions_of(course: Path, name: str) -> set[str]:
    stubs, references = (
        {f.stem for f in course.glob(f"{folder}/{name}/*.py")} for folder in ("exercises", "solutions")
    )
    return set(map(plain_name, stubs & references or stubs))
