"""Moodle's two sheets: one assignment's offline grading worksheet, and the export of the whole gradebook."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from grader.classroom.download.listing import Student, squashed
from grader.classroom.records.folder import Terms
from grader.classroom.sheets.gradebook import NAME, OWN_ID, Gradebook, words_of
from grader.classroom.spreadsheet import as_csv, guarded, plain
from grader.result import printable

IDENTIFIER = re.compile(r"(\D+?)(\d+)")  # "Participant 12", in the teacher's language
STRIPPED = re.compile(r"""[\x00-\x1f&<>"`|':\\/*?]""")  # from the names of downloaded folders
NOT_TEAMS = ("identifier", "full name", "email address", "status", "id number", "username")
SURNAMES = ("last name", "surname")


def is_worksheet_header(cells: list[str], below: str) -> bool:
    """In another language, it is known by the identifier below it."""
    is_wide = sum(map(bool, cells)) >= 3 and len(below) < 50
    return "identifier" in cells or (
        is_wide and bool(IDENTIFIER.fullmatch(below)) and not IDENTIFIER.fullmatch(cells[0])
    )


def is_export_header(cells: list[str]) -> bool:
    return "first name" in cells and any(name in cells for name in SURNAMES) and "identifier" not in cells


class Worksheet(Gradebook):
    platform = "Moodle"
    _grade = 0  # the column

    def read_ids(self) -> list[str]:
        self._identifier = self.headings.index("identifier") if "identifier" in self.headings else 0
        matches = [IDENTIFIER.fullmatch(plain(row[self._identifier])) for row in self.rows]
        return [match[2] if match else "" for match in matches]

    def name_in(self, row: list[str]) -> str:
        if "full name" in self.headings:
            return row[self.headings.index("full name")]
        return "" if "identifier" in self.headings else row[1]

    def column_for(self, terms: Terms, heading: str | None) -> int:
        if self.filled:
            raise self.error("is for one assignment. For several, give the export of Moodle's gradebook.")
        fits = [n for n, each in enumerate(self.headings) if each == plain(heading or "grade")]
        self._grade = self.only(fits, heading or terms.exercise, range(len(self.header)))
        return self._grade

    def maxima(self, column: int) -> list[str]:
        if "scale" in self.headings:
            raise self.error(
                "grades on a scale of words. Set the assignment to points, and download it again."
            )
        if "maximum grade" in self.headings:
            return [plain(row[self.headings.index("maximum grade")]) or "nothing" for row in self.rows]
        # In another language, it is the column that comes straight after the grade.
        cells = [plain("".join(row[column + 1 : column + 2])) for row in self.rows]
        return [cell if re.fullmatch(r"[\d.,]+", cell) else "" for cell in cells]

    def claim(self, student: Student) -> set[int]:
        """A team's number looks just like a participant's, so the name has to agree as well."""
        if student.platform != self.platform:
            return super().claim(student)
        own = self.having(student.id.rpartition("_")[2], OWN_ID)
        name, names = _as_downloaded(student.name), [self.name_in(self.rows[number]) for number in own]
        if list(map(_as_downloaded, names)) == [name] and "group" not in self.headings:
            return own
        if teams := self._teams.get(name):
            # Teams whose names differ only in what Moodle strips cannot be told apart.
            return set(*teams.values()) if len(teams) == 1 else set()
        is_in_doubt = self._may_have_teams or self.having(words_of(student.name), NAME)
        if len(own) == 1 and (not is_in_doubt or self._is_named(self.rows[min(own)], student.name)):
            return own
        return set()

    def has_teams(self, students: Iterable[Student]) -> bool:
        return "group" in self.headings or any(_as_downloaded(each.name) in self._teams for each in students)

    def people(self, rows: list[int]) -> list[dict[str, str]]:
        emails = [
            n for n, heading in enumerate(self.headings) if re.search(r"e-?mail|correo|courriel", heading)
        ]
        return [
            {
                "id": self.ids[number],
                "name": self.name_in(self.rows[number]),
                "email": self.rows[number][emails[0]] if emails else "",
            }
            for number in rows
        ]

    def upload(self) -> bytes:
        return as_csv([self.header, *self.rows], self.sheet.delimiter)

    @cached_property
    def _team_columns(self) -> list[int]:
        """In another language, any column between the name and the grade may be the one."""
        if "group" in self.headings:
            return [self.headings.index("group")]
        return [n for n in range(2, self._grade) if self.headings[n] not in NOT_TEAMS]

    @property
    def _may_have_teams(self) -> bool:
        """Moodle adds a column for the team, though a person may have moved it."""
        is_translated = "identifier" not in self.headings
        return bool(self._team_columns) or (is_translated and len(self.header) > self._grade + 2)

    @cached_property
    def _teams(self) -> dict[str, dict[tuple[int, str], set[int]]]:
        """The name of a folder -> each cell that would give it -> the rows that have that cell."""
        teams: dict[str, dict[tuple[int, str], set[int]]] = defaultdict(lambda: defaultdict(set))
        for column in self._team_columns:
            for number, row in enumerate(self.rows):
                if self.ids[number] and (name := _as_downloaded(row[column])):
                    teams[name][column, row[column].strip()].add(number)
        return teams

    def _is_named(self, row: list[str], name: str) -> bool:
        """Moodle may put a username before the name. In blind marking, the name is the identifier's word."""
        theirs, ours = set(_as_downloaded(self.name_in(row)).split()), set(_as_downloaded(name).split())
        is_blind = squashed(name).rstrip("0123456789") == squashed(row[self._identifier]).rstrip("0123456789")
        return is_blind or (bool(theirs) and theirs <= ours)


class Export(Gradebook):
    """It has no participant ids, so students are known by their email, username, ID number or name."""

    platform = "Moodle's gradebook"

    def read_ids(self) -> list[str]:
        return [f"row {number}" if self.name_in(row) else "" for number, row in enumerate(self.rows)]

    def name_in(self, row: list[str]) -> str:
        return " ".join(
            row[n] for n, each in enumerate(self.headings) if each in ("first name", *SURNAMES)
        ).strip()

    def rows_of(self, student: Student) -> set[int]:
        if student.platform == "Moodle":
            return self.having(words_of(student.name), NAME)
        return super().rows_of(student)

    def column_for(self, terms: Terms, heading: str | None) -> int:
        """Moodle asks which column goes where, so one can be added."""
        columns = [
            n
            for n, each in enumerate(self.headings)
            if not each.endswith(("(feedback)", "(percentage)", "(letter)"))
        ]
        fits = self.titled(heading or terms.exercise, columns)
        if fits or heading:
            return self.only(fits, heading or terms.exercise, columns)
        width = len(self.header)
        self.header.append(guarded(terms.exercise))
        self.headings.append(plain(terms.exercise))
        self.rows = [[*row[:width], ""] for row in self.rows]
        return width

    def maxima(self, column: int) -> list[str]:
        return [""] * len(self.rows)

    def upload(self) -> bytes:
        return as_csv([self.header, *self.rows], self.sheet.delimiter)


def _as_downloaded(name: str) -> str:
    return plain(STRIPPED.sub("", printable(name[:300])))
