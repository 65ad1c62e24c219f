"""Fill in a copy of a Canvas gradebook or a Moodle grading worksheet."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from grader.classroom.marking import Mark
from grader.classroom.outputs import as_csv
from grader.errors import GraderError

SIZE_LIMIT = 50 << 20
OTHER_IDENTITIES = (
    "sis user id",
    "sis login id",
    "id number",
    "username",
    "email address",
    "student",
    "full name",
)
CANVAS_ASSIGNMENT = re.compile(r".*\(\d+\)")
MOODLE_IDENTIFIER = re.compile(r"\D+?(\d+)")  # "Participant 12", in the teacher's language


class Gradebook:
    """Read, and checked, before any grading is done."""

    def __init__(self, path: Path, column: str | None, exercise: str) -> None:
        self.path = path
        self._delimiter, (self._header, *self._rows) = self._read()
        self._headings = [heading.strip().casefold() for heading in self._header]
        self._is_canvas = "id" in self._headings and "section" in self._headings
        self._id = self._headings.index("id") if self._is_canvas else self._identifier_column()
        self._column = self._choose(column, exercise)
        self.heading = self._header[self._column]
        self._maxima = [self._maximum(row) for row in self._rows]

    def filled(self, marks: Sequence[Mark], total: float) -> tuple[bytes, list[str]]:
        """The copy to upload, and the graded students who are not in it."""
        # The platform's own id comes first. Other identities count only where they point at one row.
        by_id, by_other = defaultdict(set), defaultdict(set)
        for number, row in enumerate(self._rows):
            if identity := self._identity(row):
                by_id[identity].add(number)
                for heading, cell in zip(self._headings, row, strict=False):
                    if heading in OTHER_IDENTITIES and cell.strip():
                        by_other[cell.strip().casefold()].add(number)
        claims = defaultdict(list)
        for mark in marks:
            numbers = by_id.get(mark.student.id) or by_other.get(mark.student.id.casefold(), set())
            if mark.score is not None and len(numbers) == 1:
                claims[min(numbers)].append((mark.student.id, mark.score))
        scores = {number: claim[0] for number, claim in claims.items() if len(claim) == 1}

        rows = [self._header]
        for number, row in enumerate(map(list, self._rows)):
            if number in scores and row[self._column].strip().upper() != "EX":  # excused stays excused
                maximum, point = self._maxima[number]
                row[self._column] = f"{round(scores[number][1] / total * (maximum or total), 2):g}".replace(
                    ".", point
                )
            # Canvas would take an ungraded student's stale cell for a change.
            if number in scores or not (self._is_canvas and self._identity(row)):
                rows.append(row)
        placed = {student for student, _ in scores.values()}
        return as_csv(rows, self._delimiter), [
            m.student.id for m in marks if m.score is not None and m.student.id not in placed
        ]

    def _read(self) -> tuple[str, list[list[str]]]:
        if self.path.stat().st_size > SIZE_LIMIT:
            raise self._error(f"is larger than {SIZE_LIMIT >> 20} MB. Export just this course.")
        try:
            text = self.path.read_bytes().decode("utf-8-sig")
            readings = {
                d: list(csv.reader(io.StringIO(text, newline=""), delimiter=d, skipinitialspace=True))
                for d in ",;\t|"
            }
        except (UnicodeDecodeError, csv.Error):
            raise self._error(
                "is not a UTF-8 CSV file. Use it as downloaded, or save it as CSV UTF-8."
            ) from None
        delimiter = max(
            readings, key=lambda d: max((sum(map(_is_heading, row)) for row in readings[d][:10]), default=0)
        )
        rows = [row for row in readings[delimiter] if any(map(str.strip, row))]
        while rows and sum(bool(cell.strip()) for cell in rows[0]) < 3:  # a title above the header
            del rows[0]
        if len(rows) < 2:
            raise self._error(
                "has no header with students below it. Give a Canvas gradebook or a Moodle grading worksheet."
            )
        return delimiter, [row + [""] * (len(rows[0]) - len(row)) for row in rows]

    def _identifier_column(self) -> int:
        column = self._headings.index("identifier") if "identifier" in self._headings else 0
        if not any(MOODLE_IDENTIFIER.fullmatch(row[column].strip()) for row in self._rows):
            raise self._error(
                "has neither Canvas's ID and Section columns nor Moodle's Identifier. "
                "Use the file as downloaded."
            )
        return column

    def _identity(self, row: list[str]) -> str:
        cell = row[self._id].strip()
        return cell if self._is_canvas else match[1] if (match := MOODLE_IDENTIFIER.fullmatch(cell)) else ""

    def _choose(self, column: str | None, exercise: str) -> int:
        numbered = list(enumerate(self._headings))
        if self._is_canvas:
            after = numbered[self._headings.index("section") + 1 :]
            numbered = [(n, h) for n, h in after if CANVAS_ASSIGNMENT.fullmatch(h)] or [
                (n, h) for n, h in after if h
            ]
        wanted = (column or (exercise if self._is_canvas else "grade")).strip().casefold()
        fits = [n for n, heading in numbered if heading == wanted]
        if not fits and self._is_canvas:
            fits = [n for n, heading in numbered if re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", heading)]
        if not fits and not column and len(numbered) == 1:
            fits = [numbered[0][0]]
        if len(fits) != 1:
            choices = "; ".join(self._header[n] for n, _ in numbered)
            raise self._error(
                f"has no one column for {column or exercise}. Name it with --column, from: {choices}"
            )
        return fits[0]

    def _maximum(self, row: list[str]) -> tuple[float, str]:
        """What a full score is worth in this row, or 0 if the file does not say, and its decimal sign."""
        if self._is_canvas:
            cell = next(
                (r[self._column] for r in self._rows[:5] if "points possible" in " ".join(r).casefold()), ""
            )
        else:  # Moodle puts it straight after the grade
            column = (
                self._headings.index("maximum grade")
                if "maximum grade" in self._headings
                else self._column + 1
            )
            cell = "".join(row[column : column + 1])
            if "scale" in self._headings:
                raise self._error(
                    "grades on a scale of words. Set the assignment to points, and download it again."
                )
        if re.fullmatch(r"\d+([.,]\d\d?)?|\d+\.\d+", cell := cell.strip()):
            return float(cell.replace(",", ".")), "," if "," in cell else "."
        if re.fullmatch(r"\d[\d., ]*", cell):
            raise self._error(
                f"gives {cell} as the full score, which can be read in two ways. Write it as plain digits."
            )
        return 0, "."

    def _error(self, problem: str) -> GraderError:
        return GraderError(f"{self.path} {problem}")


def _is_heading(cell: str) -> bool:
    return any(map(str.isalpha, cell))
