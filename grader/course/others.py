"""Notice work that is meant for another exercise. It goes by file names, and so loads none."""

import posixpath
import re
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.course.catalog import BUILT_IN, exercises_in
from grader.course.key import Definition
from grader.languages.known import language_of
from grader.protocol import plain_name
from grader.submission.finding import Code, defined_names, searched
from grader.submission.reading import Submission


class Names(NamedTuple):
    """The plain names of an exercise's functions."""

    parts: set[str]
    with_provided: set[str]


def likelier_exercise(definition: Definition, submission: Submission, files: Collection[str]) -> str | None:
    """The exercise that has more of the functions that lie with `files`, or anywhere if there are none."""
    code = searched(submission, definition.name)
    defined = set(defined_names(_beside(files, code) if files else code))
    return _likelier(definition, defined, _others(definition))


def strayness(definition: Definition, file: str, code: Code) -> tuple[bool, ...]:
    """Whether its path, its own functions and those of its folder give a file to another exercise."""
    sibling = re.escape(definition.name.rstrip("0123456789")) + r"\d"  # such as ex2, for ex1
    return (
        bool(re.search(sibling, file)) and definition.name not in file,
        _is_anothers(definition, {file: code[file]}),
        _is_anothers(definition, _beside([file], code)),
    )


def _is_anothers(definition: Definition, code: Code) -> bool:
    """Code that also has a function of this exercise alone is meant for both."""
    defined = set(defined_names(code))
    ours = defined & set(map(plain_name, definition.signatures))
    claimants = {name: names for name, names in _others(definition).items() if ours <= names.with_provided}
    return bool(_likelier(definition, defined, claimants))


def _beside(files: Collection[str], code: Code) -> Code:
    folders = set(map(posixpath.dirname, files))
    return {file: text for file, text in code.items() if posixpath.dirname(file) in folders}


def _likelier(definition: Definition, defined: set[str], others: dict[str, Names]) -> str | None:
    counts = {name: len(defined & names.parts) for name, names in others.items()}
    best = max(sorted(counts), key=counts.__getitem__, default=None)
    own = len(defined & set(map(plain_name, definition.signatures)))
    return best if best and counts[best] > max(1, own) else None


@cache
def _others(definition: Definition) -> dict[str, Names]:
    return {
        name: _names_in(course, name)
        for course in (BUILT_IN, definition.course)
        for name in exercises_in(course)
        if name != definition.name
    }


def _names_in(course: Path, name: str) -> Names:
    stubs, references = (
        _stems(course.glob(f"{folder}/{name}/*.py")) for folder in ("exercises", "solutions")
    )
    return Names(stubs & references or stubs, _stems(course.glob(f"exercises/{name}/**/*")))


def _stems(files: Iterable[Path]) -> set[str]:
    return {plain_name(file.stem) for file in files if language_of(file.name)}
