"""adjustments.csv: the scores and comments that the instructor gave. We only ever add rows to it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from grader.classroom.download.listing import squashed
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
from grader.files import write_whole

NAME = "adjustments.csv"
COLUMNS = ("student", "name", "part", "score", "comment", "group", "date")
AUTOMATIC = "auto"  # as a score, it gives the automatic one back
TOTAL = ""  # as a part
MOST_ERRORS = 10


class Adjustment(NamedTuple):
    student: str
    part: str = TOTAL
    score: str = ""  # a plain number, AUTOMATIC, or nothing to leave the score alone
    comment: str = ""
    group: str = ""  # the group that it was made for, if any


class Rules:
    """What an adjustment may name, and the most that it may give."""

    def __init__(self, names: Mapping[str, str], points: Mapping[str, float]) -> None:
        self.names, self.points = names, points
        self._alike = defaultdict(set)
        for student, name in names.items():
            self._alike[_loose(student)].add(student)
            self._alike[_loose(name)].add(student)

    def checked(self, adjustment: Adjustment) -> Adjustment:
        student, part = self.student(adjustment.student), self.part(adjustment.part)
        comment = adjustment.comment.replace("\r\n", "\n").strip().encode(errors="replace").decode()
        return Adjustment(student, part, self.score(adjustment.score, part), comment, adjustment.group)

    def student(self, text: str) -> str:
        if text in self.names:
            return text
        if not text.strip():
            raise GraderError("No student is named. Give an id from the student column of grades.csv.")
        fits = sorted(self._alike.get(_loose(text), ()))
        if len(fits) > 1:
            raise GraderError(f"{text} could be any of {', '.join(fits[:5])}. Give one of those ids.")
        if not fits:
            raise GraderError(
                f"There is no student {text}. Give an id from the student column of grades.csv."
            )
        return fits[0]

    def part(self, text: str) -> str:
        fits = [part for part in self.points if part == text]
        fits = fits or [part for part in self.points if squashed(part) == squashed(text)]
        if len(fits) == 1:
            return fits[0]
        if plain(text) in (TOTAL, "total"):
            return TOTAL
        raise GraderError(f"There is no part {text}. The parts are {', '.join(self.points)}.")

    def score(self, text: str, part: str) -> str:
        if plain(text) in ("", AUTOMATIC):
            return plain(text)
        score, most = as_number(text), self.points[part] if part else sum(self.points.values())
        if part and score and not most:
            raise GraderError(f"{part} is optional, and has no points. Adjust the total instead.")
        if score is None or not 0 <= score <= round(most, 6):
            raise GraderError(
                f"{text.strip()} is not a possible score for {part or 'the total'}. "
                f"Give a number from 0 to {shown(most)}, or {AUTOMATIC}."
            )
        return shown(abs(score))


def read(folder: Path, rules: Rules) -> list[Adjustment]:
    """In the file's order. Refuses the file if any row is wrong."""
    sheet = _sheet(folder / NAME)
    adjustments, errors = [], []
    for number, row in sheet.numbered():
        cells = dict(zip(sheet.headings, map(unguarded, row), strict=False))
        adjustment = Adjustment(*(cells.get(field, "") for field in Adjustment._fields))
        try:
            if any(map(str.strip, row[len(sheet.header) :])):
                raise GraderError("It has more cells than the header. Put quotes around a comment.")
            if adjustment.score.strip() or adjustment.comment.strip():
                adjustments.append(rules.checked(adjustment))
        except GraderError as error:
            errors.append(f"{sheet.path}, row {number}: {error}")
    refuse(errors)
    return adjustments


def append(folder: Path, adjustments: Iterable[Adjustment], names: Mapping[str, str]) -> None:
    """Add rows. The cells, the columns and the delimiter that are there stay."""
    sheet = _sheet(folder / NAME)
    header = sheet.header + [column for column in COLUMNS if column not in sheet.headings]
    rows = [*sheet.above, header, *(row + [""] * (len(header) - len(row)) for row in sheet.below)]
    for adjustment in adjustments:
        cells = adjustment._asdict() | {"name": names[adjustment.student], "date": date.today().isoformat()}
        rows.append([guarded(cells.get(plain(heading), "")) for heading in header])
    write_whole(sheet.path, as_csv(rows, sheet.delimiter))


def refuse(errors: Sequence[str]) -> None:
    if errors:
        more = [f"And {len(errors) - MOST_ERRORS} more rows."] if len(errors) > MOST_ERRORS else []
        raise GraderError("\n".join([*errors[:MOST_ERRORS], *more, "No mark was changed."]))


def _sheet(path: Path) -> Sheet:
    if not path.exists() or path.read_bytes().decode("utf-8-sig", errors="replace").strip() == "":
        return Sheet(path, ",", [], list(COLUMNS), [])
    sheet = read_sheet(
        path,
        lambda cells, _: "student" in cells and ("score" in cells or "comment" in cells),
        "student, part, score and comment. Put those words in its first row.",
    )
    for column in COLUMNS:
        if sheet.headings.count(column) > 1:
            raise GraderError(f"{path} has two columns called {column}. Rename one.")
    # A misspelt heading would go unnoticed, and a part's score would become the total.
    for column in {"part", "score", "comment"} - set(sheet.headings):
        if near := get_close_matches(column, sheet.headings, 1, 0.6):
            raise GraderError(f"{path} has a column called {near[0]}. Call it {column}.")
    return sheet


def _loose(student: str) -> str:
    """An id as it may come back from a spreadsheet, which turns 007 into 7."""
    number = re.fullmatch(r"0*(\d+)(\.0+)?", plain(student))
    return number[1] if number else plain(student)
