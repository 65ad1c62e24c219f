"""Whose mark a command has moved, and why."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.classroom.marks import Mark
from grader.classroom.records.folder import ClassFolder, read_results
from grader.classroom.records.result import Result
from grader.classroom.spreadsheet import as_csv, guarded, shown

NAME = "changes.csv"


class Move(NamedTuple):
    student: str
    name: str
    before: str
    after: str
    why: str

    def __str__(self) -> str:
        who = f"{self.name} ({self.student})" if self.name else self.student
        return f"{who}: {self.before} -> {self.after} ({self.why})"


def moves(folder: ClassFolder, marks: Sequence[Mark]) -> Iterator[Move]:
    """Since the last command that ended, so that a regrade that was stopped hides nothing."""
    published, earlier = folder.ledger.published, read_results(folder.history)
    for mark in marks:
        if mark.id in published and published[mark.id] != mark.score:
            before, after = (shown(score) or "not graded" for score in (published[mark.id], mark.score))
            yield Move(
                mark.id, mark.result.student.name, before, after, _why(earlier.get(mark.id), mark.result)
            )
    for student in sorted(published.keys() - folder.results.keys()):
        why = "as asked" if student in folder.ledger.removed else "their file in results/ is gone or damaged"
        name = earlier[student].student.name if student in earlier else ""
        yield Move(student, name, shown(published[student]) or "not graded", "removed", why)


def table(moves: Sequence[Move]) -> bytes:
    return as_csv(map(guarded, row) for row in [Move._fields, *moves])


def _why(before: Result | None, after: Result) -> str:
    if not before or before.score == after.score:
        return "adjusted"
    cause = (
        "other work" if before.work and after.work and before.work.digest != after.work.digest else "regraded"
    )
    old, new = before.parts, after.parts
    parts = [name for name in old if name in new and old[name]["score"] != new[name]["score"]]
    return f"{cause}: {', '.join(parts)}" if parts else cause
