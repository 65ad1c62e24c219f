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
    passed_over: list[int]  # the numbers of the rows that are not the ones that we wrote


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


def read_edits(folder: ClassFolder, rules: Rules, marks: Sequence[Mark]) -> Edits:
    """How the file differs from the one that we wrote."""
    path, copy = folder.path / NAME, folder.ledger.copies.get(NAME, "")
    if not path.is_file() or not folder.store.has(copy) or not path.stat().st_size:
        return Edits([], [], {}, [])
    theirs = _read(path)
    is_untouched = key_of(path.read_bytes()) in folder.ledger.written.get(NAME, ())
    ours = theirs if is_untouched else _read(folder.store.folder / copy)
    added = _added_columns(ours, theirs, folder.terms)
    edits, errors = Edits([], [theirs.header[n] for n in added], {}, []), []
    by_id = {guarded(mark.id): mark for mark in marks}
    for number, cells, old, new in _paired(ours, theirs):
        mark = by_id.get(old.get("student", ""))
        if mark:
            edits.cells[mark.id] = [cells[n] for n in added]
        # These differ in an older version of the row, from a spreadsheet that stayed open during a regrade.
        if not old or any(_differs(old, new, heading) for heading in ("automatic", "adjusted", "mistakes")):
            edits.passed_over.append(number)
        elif mark and not is_untouched:
            try:
                typed = [*_scores(mark, old, new, folder.terms), *_comment(mark, old, new)]
                edits.adjustments.extend(map(rules.checked, typed))
            except GraderError as error:
                errors.append(f"{path}, row {number}: {error}")
    refuse(errors)
    return edits


def _added_columns(ours: Sheet, theirs: Sheet, terms: Terms) -> list[int]:
    # The columns of parts that the exercise no longer has are ours as well.
    known = {*ours.headings[: ours.headings.index("feedback")], *map(plain, table(terms, [])[0])}
    added = [n for n, heading in enumerate(theirs.headings) if heading not in known]
    return [n for n in added if theirs.header[n] or any(row[n] for row in theirs.below)]


def _paired(ours: Sheet, theirs: Sheet) -> Iterator[tuple[int, list[str], Row, Row]]:
    """Each of their rows: its number, its cells, our row for that student if there is one, and theirs."""
    before = [dict(zip(ours.headings, row, strict=False)) for row in ours.below]
    index = {(column, row[column]): row for row in before for column in ("feedback", "student")}
    headings = theirs.headings
    # A spreadsheet may turn an id into a number, but it leaves a page's name alone.
    key = "feedback" if "feedback" in headings else "student"
    for number, cells in theirs.numbered():
        new = dict(zip(headings, cells, strict=False))
        old = index.get((key, new[key].strip()), {})
        yield number, cells, old if old and _is_same_student(old, new, index) else {}, new


def _is_same_student(old: Row, new: Row, index: dict[tuple[str, str], Row]) -> bool:
    """Not so in a row that was copied for someone else, or if only some of the columns were sorted."""
    is_a_number = as_number(old["student"]) is not None or old["student"].isdecimal()
    named = index.get(("student", new["student"]), old)
    return named is old and (is_a_number or unguarded(old["student"]) == unguarded(new["student"].strip()))


def _differs(old: Row, new: Row, heading: str) -> bool:
    if heading not in old or heading not in new or old[heading] == new[heading]:
        return False
    before, after = as_number(old[heading]), as_number(new[heading])
    if before is not None and after is not None:
        return abs(before - after) > 0.005  # a spreadsheet saves as many digits as it shows
    return plain(unguarded(old[heading])) != plain(unguarded(new[heading]))


def _scores(mark: Mark, old: Row, new: Row, terms: Terms) -> Iterator[Adjustment]:
    scored = {part: plain(_heading(part)) for part, points in terms.points.items() if points}
    parts = [part for part, heading in scored.items() if _differs(old, new, heading)]
    for part in parts:
        yield Adjustment(mark.id, part, new[scored[part]].strip() or AUTOMATIC)
    from_parts = sum(as_number(new.get(heading, "")) or 0 for heading in scored.values())
    follows_parts = parts and TOTAL not in mark.scores and as_number(new.get("score", "")) == from_parts
    if _differs(old, new, "score") and not follows_parts:
        yield Adjustment(mark.id, TOTAL, new["score"].strip() or AUTOMATIC)


def _comment(mark: Mark, old: Row, new: Row) -> Iterator[Adjustment]:
    """The cell holds all the comments. What is not a part's or a group's is the student's general one."""
    if _differs({"comment": ""} | old, new, "comment"):
        others = mark._replace(comments=[each for each in mark.comments if each.part or each.group]).comment
        known = set(map(plain, others.splitlines())) - {""}
        lines = [line for line in unguarded(new["comment"]).splitlines() if plain(line) not in known]
        if any(map(str.strip, lines)):
            yield Adjustment(mark.id, comment="\n".join(lines))


def _read(path: Path) -> Sheet:
    return read_sheet(
        path,
        lambda cells, _: "student" in cells and len(cells) > 1,
        "student in it. Put the header back, or move the file away to have it made again.",
    )


def _heading(part: str) -> str:
    return (
        f"{part} (part)" if plain(part) in map(plain, BEFORE_PARTS + AFTER_PARTS + SINCE_FORMAT_2) else part
    )
