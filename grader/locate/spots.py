"""Put places in a report's terms. Their text comes from the submission or from us, never from a child."""

import re
from collections.abc import Iterator, Sequence

from grader.diagnosers.base import Failure
from grader.languages.python.notebook import cell_and_line
from grader.languages.syntax import Function
from grader.locate.faults import FAULTS
from grader.locate.places import rewrites
from grader.result import Change, Listing, Spot

LONGEST_LINE = 300
UNREADABLE = re.compile(r"(Syntax|Indentation|Tab)Error|.*parse error|Octave:syntax-error")
UNDEFINED = re.compile(r"NameError|Octave:undefined-function")


def spot(failure: Failure, file: str, line: int, fault: str, start: int = 0, end: int | None = None) -> Spot:
    text = "".join(failure.submission.text(file).split("\n")[line - 1 : line]).rstrip()[:LONGEST_LINE]
    start = max(start, len(text) - len(text.lstrip()))
    code = text[:start], text[start:end], "" if end is None else text[end:]
    return Spot(file, *_position(failure, file, line), fault, FAULTS[fault], code)


def evident(failure: Failure) -> list[Spot]:
    """Faults that need no search."""
    if failure.attempt.forbidden:
        return _at(failure, *failure.attempt.forbidden[1:], "forbidden")
    error = failure.error
    return _at(failure, error.file, error.line, "syntax") if error and UNREADABLE.match(str(error)) else []


def likely(failure: Failure) -> list[Spot]:
    """When no edit helps. The cause of most errors may lie above the line that raised, but not of these."""
    error = failure.error
    return (
        _at(failure, error.file, error.line, "unknown-name") if error and UNDEFINED.match(error.kind) else []
    )


def _at(failure: Failure, file: str, line: int, fault: str) -> list[Spot]:
    is_there = file in failure.submission.files and line > 0 and failure.line(file, line)
    return [spot(failure, file, line, fault)] if is_there else []


def listings(failure: Failure, spots: Sequence[Spot], functions: Sequence[Function]) -> Iterator[Listing]:
    for function in functions:
        listing = Listing(function.file, *_position(failure, function.file, function.line), function.text)
        if any(map(listing.holds, spots)):
            yield listing


def changes(failure: Failure, function: Function, repaired: str) -> Iterator[Change]:
    for number, text in rewrites(function.text, repaired):
        yield Change(function.file, *_position(failure, function.file, function.line + number), text)


def _position(failure: Failure, file: str, line: int) -> tuple[int, int | None]:
    cell, line = cell_and_line(file, failure.submission.text(file), line)
    return line, cell
