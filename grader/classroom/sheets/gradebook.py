"""Fill in a copy of a platform's gradebook. A mark that we did not give is never replaced."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from grader.classroom.download.listing import PLAIN, Student
from grader.classroom.marks import Mark
from grader.classroom.records.folder import Terms
from grader.classroom.records.result import title_of
from grader.classroom.spreadsheet import Sheet, as_number, plain, shown
from grader.errors import GraderError

IDENTITIES = ("sis user id", "sis login id", "id number", "username", "email address", "email", "student")
OWN_ID, NAME = "the platform's id", "the name, in any order"
NO_MARK = ("", "-")


class Filling(NamedTuple):
    heading: str
    given: dict[str, float]  # by student, before scaling
    unmatched: list[str]
    left_alone: list[str]  # the marks that someone else gave


class Gradebook(ABC):
    """Read, and checked, before any grading is done."""

    platform: str

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.header, self.headings = sheet, list(sheet.header), sheet.headings
        self.rows = [list(row) for _, row in sheet.numbered()]
        self.filled: dict[int, set[int]] = {}  # column -> rows
        self.ids = self.read_ids()
        if not any(self.ids):
            raise self.error("has no students below its header. Use it as downloaded.")
        self._index = defaultdict(set)  # (heading, cell) -> students' rows
        for number, row in enumerate(self.rows):
            if self.ids[number]:
                cells = [(OWN_ID, self.ids[number]), (NAME, words_of(self.name_in(row)))]
                for heading, cell in [*cells, *zip(self.headings, row, strict=False)]:
                    self._index[heading, plain(cell[:200])].add(number)

    @abstractmethod
    def read_ids(self) -> list[str]:
        """Each row's id, or nothing for a row that is not a student's."""

    @abstractmethod
    def name_in(self, row: list[str]) -> str: ...

    @abstractmethod
    def column_for(self, terms: Terms, heading: str | None) -> int: ...

    @abstractmethod
    def maxima(self, column: int) -> list[str]:
        """What a full score is worth in each row, or nothing if the file does not say."""

    @abstractmethod
    def upload(self) -> bytes: ...

    def rows_of(self, student: Student) -> set[int]:
        """The rows that are this student's beyond doubt. One platform's id says nothing on another."""
        if student.platform == self.platform:
            return self.having(student.id, OWN_ID)
        rows = self.having(student.id, OWN_ID) if student.platform == PLAIN else set()
        if student.platform not in ("Canvas", "Moodle"):
            rows |= self.having(student.id, *IDENTITIES) | self.having(words_of(student.id), NAME)
        return rows

    def having(self, value: str, *headings: str) -> set[int]:
        found = (self._index.get((heading, plain(value)), ()) for heading in headings if value)
        return {number for numbers in found for number in numbers}

    def checked_column(self, terms: Terms, heading: str | None) -> int:
        column = self.column_for(terms, heading)
        for maximum, own_id in zip(self.maxima(column), self.ids, strict=True):
            if own_id and maximum and (as_number(maximum) is None or maximum.startswith("-")):
                raise self.error(f"gives {maximum} as a full score. Write it as a plain number, such as 100.")
        return column

    def places(self, students: Iterable[Student]) -> dict[str, list[int]]:
        """The rows of each student. A row that two of them claim goes to neither."""
        claims = defaultdict(list)
        for student in students:
            for number in self.claim(student):
                claims[number].append(student.id)
        places = defaultdict(list)
        for number, owners in sorted(claims.items()):
            if len(owners) == 1:
                places[owners[0]].append(number)
        return dict(places)

    def claim(self, student: Student) -> set[int]:
        rows = self.rows_of(student)
        return rows if len(rows) == 1 else set()

    def fill(
        self, column: int, marks: Sequence[tuple[Student, Mark]], uploaded: dict[str, list[float]]
    ) -> Filling:
        """`uploaded` has the scores that we gave each student before, which may be replaced."""
        filling = Filling(self.header[column], {}, [], [])
        places, maxima = self.places(student for student, _ in marks), self.maxima(column)
        filled = self.filled.setdefault(column, set())
        for student, mark in marks:
            if mark.score is None:
                continue
            if student.id not in places:
                filling.unmatched.append(title_of(student))
            for number in places.get(student.id, ()):
                row, maximum = self.rows[number], maxima[number]
                scale = (as_number(maximum) or mark.max_score) / (mark.max_score or 1)
                cell = shown(round(mark.score * scale, 2)).replace(".", "," if "," in maximum else ".")
                if _is_ours(row[column], [mark.score, *uploaded.get(mark.id, ())], scale):
                    row[column], filling.given[mark.id] = cell, mark.score
                    filled.add(number)
                else:
                    name = self.name_in(row) or student.id
                    filling.left_alone.append(f"{name}: {row[column].strip()} stays, and ours is {cell}")
        return filling

    def titled(self, wanted: str, columns: Collection[int]) -> list[int]:
        """The columns with this very heading, or else those with it among their words."""
        word = re.compile(rf"(?<![\w(]){re.escape(plain(wanted))}(?![\w)]|\.\d)")
        exact = [n for n in columns if plain(wanted) in (self.headings[n], title_in(self.headings[n]))]
        return exact or [n for n in columns if word.search(self.headings[n])]

    def only(self, fits: Sequence[int], wanted: str, columns: Iterable[int]) -> int:
        if len(fits) != 1:
            names = "; ".join(self.header[n] for n in columns)
            raise self.error(f"has no one column for {wanted}. Name it with --column, from: {names}")
        return fits[0]

    def error(self, problem: str) -> GraderError:
        return GraderError(f"{self.sheet.path} {problem}")


def title_in(heading: str) -> str:
    """Without the number that Canvas puts after an assignment's title."""
    return re.sub(r"\s*\(\d+\)$", "", heading)


def words_of(name: str) -> str:
    """The spelling that "Roe, Ann" and ann_roe share."""
    return " ".join(sorted(plain(name.replace(",", " ")).split()))


def _is_ours(cell: str, scores: Iterable[float], scale: float) -> bool:
    present = as_number(cell)
    if present is None:
        return plain(cell) in NO_MARK
    return any(abs(present - score * scale) < 0.0051 for score in scores)  # gradebooks keep two decimals
