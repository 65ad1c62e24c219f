"""Fill in a copy of a Canvas gradebook or a Moodle grading worksheet."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from grader.classroom.listing import Student
from grader.classroom.spreadsheet import as_csv, read_csv
from grader.errors import GraderError

IDENTITIES = ("sis user id", "sis login id", "id number", "username", "email address", "student", "full name")
OWN_ID = "the platform's id"
CANVAS_ASSIGNMENT = re.compile(r".*\(\d+\)")
MOODLE_IDENTIFIER = re.compile(r"\D+?(\d+)")  # "Participant 12", in the teacher's language
POINTS = re.compile(r"\d+(\.\d+|,\d\d?)?")  # not 1,000, which could be read in two ways


class Gradebook:
    """Read, and checked, before any grading is done."""

    def __init__(self, path: Path, column: str | None, exercise: str) -> None:
        self.path = path
        rows, self._delimiter = read_csv(path)
        if len(rows) < 2:
            raise self._error("has no header with students below it. Give a Canvas or Moodle export.")
        self._header, *self._rows = rows
        self._headings = list(map(_plain, self._header))
        self.platform = "Canvas" if {"id", "section"} <= set(self._headings) else "Moodle"
        self._ids = self._read_ids()
        self._column = self._choose_column(column, exercise)
        self.heading = self._header[self._column]
        self._maxima = self._read_maxima()
        self._index = defaultdict(list)  # (heading, cell) -> students' rows
        for number, (own_id, row) in enumerate(zip(self._ids, self._rows, strict=True)):
            for heading, cell in (
                [(OWN_ID, own_id), *zip(self._headings, row, strict=False)] if own_id else ()
            ):
                self._index[heading, _plain(cell)].append(number)

    def filled(
        self, scores: Sequence[tuple[Student, float]], total: float, platform: str
    ) -> tuple[bytes, list[str]]:
        """The copy to upload, and the students who are not in it. `platform` is where their ids are from."""
        claims = defaultdict(list)
        for student, score in scores:
            for number in self._rows_of(student, platform):
                claims[number].append((student.id, score))
        owners = {number: claim[0] for number, claim in claims.items() if len(claim) == 1}
        rows = [self._header]
        for number, row in enumerate(map(list, self._rows)):
            if number in owners and _plain(row[self._column]) != "ex":  # excused stays excused
                maximum = self._maxima[number]
                score = owners[number][1] / total * (float(maximum.replace(",", ".") or 0) or total)
                row[self._column] = f"{round(score, 2):g}".replace(".", "," if "," in maximum else ".")
            # Canvas would take an ungraded student's stale cell for a change.
            if number in owners or not (self.platform == "Canvas" and self._ids[number]):
                rows.append(row)
        placed = {student for student, _ in owners.values()}
        return as_csv(rows, self._delimiter), [
            student.id for student, _ in scores if student.id not in placed
        ]

    def _rows_of(self, student: Student, platform: str) -> set[int]:
        """The rows that are this student's or this team's beyond doubt."""

        def having(value: str, *headings: str) -> set[int]:
            return {
                number for heading in headings for number in self._index.get((heading, _plain(value)), ())
            }

        rows = set() if platform == self.platform else having(student.id, *IDENTITIES)
        if platform in (self.platform, "folder"):  # one platform's id says nothing on another
            rows |= having(student.id, OWN_ID)
        if platform == self.platform == "Moodle":  # where a team's number looks just like a participant's
            if team := having(student.name, "group"):
                return team
            if (named := having(student.name, *self._headings)) and not named & rows:
                return set()
        return rows if len(rows) == 1 else set()

    def _read_ids(self) -> list[str]:
        """Each row's id on the platform, or nothing for a row that is not a student's."""
        if self.platform == "Canvas":
            return [_plain(row[self._headings.index("id")]).removesuffix(".0") for row in self._rows]
        column = self._headings.index("identifier") if "identifier" in self._headings else 0
        matches = [MOODLE_IDENTIFIER.fullmatch(_plain(row[column])) for row in self._rows]
        if not any(matches):
            raise self._error(
                "has neither Canvas's ID and Section nor Moodle's Identifier. Use it as downloaded."
            )
        return [match[1] if match else "" for match in matches]

    def _choose_column(self, column: str | None, exercise: str) -> int:
        choices = dict(enumerate(self._headings))
        wanted = _plain(column or "grade")
        if self.platform == "Canvas":
            after_section = {n: h for n, h in choices.items() if h and n > self._headings.index("section")}
            choices = {n: h for n, h in choices.items() if CANVAS_ASSIGNMENT.fullmatch(h)} or after_section
            wanted = _plain(column or exercise)
        fits = [n for n, heading in choices.items() if heading == wanted]
        if not fits and self.platform == "Canvas":
            fits = [
                n for n, heading in choices.items() if re.search(rf"\b{re.escape(wanted)}(?!\w)", heading)
            ]
        if not fits and not column and len(choices) == 1:
            fits = list(choices)
        if len(fits) != 1:
            names = "; ".join(self._header[n] for n in choices)
            raise self._error(
                f"has no one column for {column or exercise}. Name it with --column, from: {names}"
            )
        return fits[0]

    def _read_maxima(self) -> list[str]:
        """What a full score is worth in each row, or nothing if the file does not say."""
        if self.platform == "Canvas":  # in the row of points possible, which belongs to no student
            above = self._rows[: next((n for n, own_id in enumerate(self._ids) if own_id), 0)]
            cells = [row[self._column] for row in above if re.search(r"\d", row[self._column])]
            maxima = [_plain("".join(cells[-1:]))] * len(self._rows)
        elif "scale" in self._headings:
            raise self._error(
                "grades on a scale of words. Set the assignment to points, and download it again."
            )
        elif "maximum grade" in self._headings:
            maxima = [_plain(row[self._headings.index("maximum grade")]) or "nothing" for row in self._rows]
        else:  # translated: Moodle puts it straight after the grade
            cells = [_plain("".join(row[self._column + 1 : self._column + 2])) for row in self._rows]
            maxima = [cell if re.fullmatch(r"[\d.,]+", cell) else "" for cell in cells]
        for maximum, own_id in zip(maxima, self._ids, strict=True):
            if own_id and maximum and not POINTS.fullmatch(maximum):
                raise self._error(
                    f"gives {maximum} as a full score. Write it as a plain number, such as 100."
                )
        return maxima

    def _error(self, problem: str) -> GraderError:
        return GraderError(f"{self.path} {problem}")


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).replace("_", " ").strip().casefold()
