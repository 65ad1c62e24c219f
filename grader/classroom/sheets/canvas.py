"""Canvas's gradebook export."""

import re

from grader.classroom.download.listing import squashed
from grader.classroom.records.folder import Terms
from grader.classroom.sheets.gradebook import Gradebook, title_in
from grader.classroom.spreadsheet import as_csv, plain

ASSIGNMENT_WORDS = r"(ex|exercise|hw|homework|assignment|programming (assignment|exercise)|problem set|ps)"


def is_header(cells: list[str]) -> bool:
    return {"id", "section"} <= set(cells)


class CanvasGradebook(Gradebook):
    platform = "Canvas"

    def read_ids(self) -> list[str]:
        return [plain(row[self.headings.index("id")]).removesuffix(".0") for row in self.rows]

    def name_in(self, row: list[str]) -> str:
        return " ".join(row[: self.headings.index("id")]).strip()

    def column_for(self, terms: Terms, heading: str | None) -> int:
        columns = [n for n, each in enumerate(self.headings) if each and n > self.headings.index("section")]
        columns = [n for n in columns if title_in(self.headings[n]) != self.headings[n]] or columns
        fits = self.titled(heading or terms.exercise, columns)
        if not fits and not heading and len(columns) == 1:
            fits = [n for n in columns if _could_be(title_in(self.headings[n]), terms)]
        return self.only(fits, heading or terms.exercise, columns)

    def maxima(self, column: int) -> list[str]:
        """They are in the row of points possible, which belongs to no student."""
        above = self.rows[: next(n for n, own_id in enumerate(self.ids) if own_id)]
        cells = [plain(row[column]) for row in above if re.search(r"\d", row[column])]
        return [cells[-1] if cells else ""] * len(self.rows)

    def upload(self) -> bytes:
        """Only our own cells. Canvas would take any other that has gone stale for a change."""
        columns = sorted({*range(max(map(self.headings.index, ("id", "section"))) + 1), *self.filled})
        ours = set().union(*self.filled.values())
        rows = [row for number, row in enumerate(self.rows) if number in ours or not self.ids[number]]
        return as_csv(([row[n] for n in columns] for row in [self.header, *rows]), self.sheet.delimiter)


def _could_be(title: str, terms: Terms) -> bool:
    """Whether a title that lacks the exercise's name means it all the same, as Homework 1 does for ex1."""
    number, own = re.findall(r"0*(\d+)", title), re.findall(r"0*(\d+)", terms.exercise)
    if number:
        is_same_kind = squashed(title).startswith(squashed(terms.exercise).rstrip("0123456789"))
        return number == own and (is_same_kind or bool(re.match(rf"{ASSIGNMENT_WORDS}\W*\d", title)))
    return bool(squashed(title)) and squashed(title) == squashed(terms.title)
