"""grades.csv. Scores and comments that are typed into it become adjustments, and added columns stay."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom.marks import Mark
from grader.classroom.records.adjustments import AUTOMATIC, TOTAL, Adjustment, Rules, refuse
from grader.classroom.records.folder import ClassFolder, Terms, page_name
from grader.classroom.records.store import key_of
from grader.classroom.spreadsheet import (
    Sheet,
    as_csv,
    as_number,
    guarded,
    plain,
    read_sheet,
    shown,
    unguarded,
)
from grader.errors import GraderError

NAME = "grades.csv"
BEFORE_PARTS = ("student", "name", "score", "max_score")
AFTER_PARTS = ("mistakes", "late", "attempt", "problem", "feedback")
SINCE_FORMAT_2 = ("automatic", "adjusted", "comment", "course")

Row = dict[str, str]  # by plain heading


class Edits(NamedTuple):
    adjustments: list[Adjustment]
    headings: list[str]  # of the columns that a person added
    cells: dict[str, list[str]]  # in those columns, by student


def table(terms: Terms, marks: Sequence[Mark]) -> list[list[str]]:
    rows = [[*BEFORE_PARTS, *map(_heading, terms.points), *AFTER_PARTS, *SINCE_FORMAT_2]]
    for mark in marks:
        result, student = mark.result, mark.result.student
        named = (f"{name}: {part['mistake']}" for name, part in result.parts.items() if part.get("mistake"))
        rows.append(
            [
                *(student.id, student.name, shown(mark.score), shown(mark.max_score)),
                *(
                    shown(mark.part_score(part)) if points else result.parts.get(part, {}).get("status", "")
                    for part, points in terms.points.items()
                ),
                "; ".join(named),
                {True: "yes", False: "no", None: ""}[student.late],
                *(student.attempt, mark.problem, page_name(result.file)),
                *(shown(result.score), mark.adjusted, mark.comment, result.record.get("course") or ""),
            ]
        )
    return [list(map(guarded, row)) for row in rows]


def content(terms: Terms, marks: Sequence[Mark], edits: Edits) -> bytes:
    header, *rows = table(terms, marks)
    added = (edits.cells.get(mark.id, [""] * len(edits.headings)) for mark in marks)
    return as_csv([header + edits.headings, *(row + more for row, more in zip(rows, added, strict=True))])


def read_edits(folder: ClassFolder, rules: Rules) -> Edits:
    """How the file differs from the one that we wrote."""
    path, copy = folder.path / NAME, folder.ledger.copies.get(NAME, "")
    if not path.is_file() or not folder.store.has(copy):
        return Edits([], [], {})
    theirs = _read(path)
    is_untouched = key_of(path.read_bytes()) in folder.ledger.written.get(NAME, ())
    ours = theirs if is_untouched else _read(folder.store.folder / copy)
    # The columns of parts that the exercise no longer has are ours as well.
    known = {*ours.headings[: ours.headings.index("feedback")], *map(plain, table(folder.terms, [])[0])}
    added = [n for n, heading in enumerate(theirs.headings) if heading not in known]
    added = [n for n in added if theirs.header[n] or any(row[n] for row in theirs.below)]
    edits, errors = Edits([], [theirs.header[n] for n in added], {}), []
    before = [dict(zip(ours.headings, row, strict=False)) for row in ours.below]
    # A spreadsheet may turn an id into a number, but it leaves a page's name alone.
    index = {(column, row[column]): row for row in before for column in ("feedback", "student")}
    for number, cells in theirs.numbered():
        new = dict(zip(theirs.headings, cells, strict=False))
        key = "feedback" if "feedback" in new else "student"
        if (old := index.get((key, new[key].strip()))) and _is_same_student(old, new, index):
            student = unguarded(old["student"])
            edits.cells[student] = [cells[n] for n in added]
            try:
                edits.adjustments.extend(map(rules.checked, _typed(student, old, new, folder.terms)))
            except GraderError as error:
                errors.append(f"{theirs.path}, row {number}: {error}")
    refuse(errors)
    return edits


def _is_same_student(old: Row, new: Row, index: dict[tuple[str, str], Row]) -> bool:
    """Not so in a row that was copied for someone else, or if only some of the columns were sorted."""
    is_a_number = as_number(old["student"]) is not None or old["student"].isdecimal()
    named = index.get(("student", new["student"]), old)
    return named is old and (is_a_number or unguarded(old["student"]) == unguarded(new["student"].strip()))


def _typed(student: str, old: Row, new: Row, terms: Terms) -> Iterator[Adjustment]:
    def differs(heading: str) -> bool:
        if heading not in old or heading not in new:
            return False
        numbers = as_number(old[heading]), as_number(new[heading])
        if numbers[0] is not None and numbers[1] is not None:
            return abs(numbers[0] - numbers[1]) > 0.005  # a spreadsheet saves as many digits as it shows
        return plain(unguarded(old[heading])) != plain(unguarded(new[heading]))

    if any(map(differs, ("automatic", "adjusted", "mistakes"))):
        return  # an older version of the row, from a spreadsheet that stayed open during a regrade
    scored = {part: plain(_heading(part)) for part, points in terms.points.items() if points}
    parts = [part for part, heading in scored.items() if differs(heading)]
    for part in parts:
        yield Adjustment(student, part, new[scored[part]].strip() or AUTOMATIC)
    from_parts = sum(as_number(new.get(heading, "")) or 0 for heading in scored.values())
    if differs("score") and not (parts and as_number(new["score"]) == from_parts):
        yield Adjustment(student, TOTAL, new["score"].strip() or AUTOMATIC)
    if differs("comment") or ("comment" in new and "comment" not in old):
        earlier = {plain(line) for line in unguarded(old.get("comment", "")).splitlines()}
        if lines := [line for line in unguarded(new["comment"]).splitlines() if plain(line) not in earlier]:
            yield Adjustment(student, TOTAL, "", "\n".join(lines), NAME)


def _read(path: Path) -> Sheet:
    return read_sheet(
        path,
        lambda cells: "student" in cells and len(cells) > 1,
        "student in it. Put the header back, or move the file away to have it made again.",
    )


def _heading(part: str) -> str:
    return (
        f"{part} (part)" if plain(part) in map(plain, BEFORE_PARTS + AFTER_PARTS + SINCE_FORMAT_2) else part
    )
