"""CSV files as spreadsheets write and read them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError

SIZE_LIMIT = 50 << 20
HEADER_WITHIN = 20  # rows

_BEFORE_A_FORMULA = r"(^|[;\t\r\n])"  # Excel in some countries starts a new cell at a semicolon
_FORMULA = r"(?=[\s\"']*[-=+@])"


class Sheet(NamedTuple):
    """Every cell is as it was saved."""

    path: Path
    delimiter: str
    above: list[list[str]]  # titles and empty rows
    header: list[str]
    below: list[list[str]]  # each is at least as long as the header

    @property
    def headings(self) -> list[str]:
        return [plain(cell) for cell in self.header]

    def numbered(self) -> list[tuple[int, list[str]]]:
        """The rows that hold something, each with the number that a spreadsheet shows beside it."""
        rows = enumerate(self.below, len(self.above) + 2)
        return [(number, row) for number, row in rows if any(map(str.strip, row))]


def read_sheet(path: Path, is_header: Callable[[list[str], str], bool], expected: str) -> Sheet:
    """`is_header` is given a row's plain cells, and the first cell below it. `expected` words that."""
    if path.stat().st_size > SIZE_LIMIT:
        raise GraderError(f"{path} is larger than {SIZE_LIMIT >> 20} MB. Export just this course.")
    csv.field_size_limit(SIZE_LIMIT)
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise GraderError(
            f"{path} is not a UTF-8 CSV file. Use it as downloaded, or save it as CSV UTF-8."
        ) from None
    # The header tells the delimiter. What students wrote below it may be full of any sign.
    for delimiter in ",;\t|":
        top = enumerate(islice(_rows(text, delimiter, True), HEADER_WITHIN))
        filled = [(number, list(map(plain, row))) for number, row in top if any(map(str.strip, row))]
        for (number, cells), (_, below) in pairwise([*filled, (0, [""])]):
            if is_header(cells, below[0]):
                return _split(path, text, delimiter, number)
    raise GraderError(f"{path} has no header with {expected}")


def _split(path: Path, text: str, delimiter: str, at: int) -> Sheet:
    rows = list(_rows(text, delimiter, False))
    if is_padded := all(cell.startswith(" ") for cell in rows[at][1:] if cell):
        rows = list(_rows(text, delimiter, is_padded))
    # A quote that is never closed takes in the rest of the file, and so this line too.
    if list(_rows(text + "\nend", delimiter, is_padded))[-1] != ["end"]:
        raise GraderError(f'{path}, row {len(rows)}: a quote (") is never closed. Close it or remove it.')
    below = [row + [""] * (len(rows[at]) - len(row)) for row in rows[at + 1 :]]
    return Sheet(path, delimiter, rows[:at], rows[at], below)


def _rows(text: str, delimiter: str, is_padded: bool) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=is_padded)


def as_csv(rows: Iterable[Iterable[str]], delimiter: str = ",") -> bytes:
    """With a byte-order mark, without which Excel garbles names."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def guarded(cell: str) -> str:
    """The text with a ' before all that a spreadsheet would run as a formula."""
    if re.fullmatch(r"-[\d.,]*", cell):  # a negative number, or a dash
        return cell
    return re.sub(_BEFORE_A_FORMULA + _FORMULA, r"\1'", cell)


def unguarded(cell: str) -> str:
    return re.sub(f"{_BEFORE_A_FORMULA}'{_FORMULA}", r"\1", cell)


def plain(cell: str) -> str:
    """A heading or a name, without the differences that do not matter."""
    return " ".join(unicodedata.normalize("NFKC", cell).replace("_", " ").split()).casefold()


def as_number(cell: str) -> float | None:
    """A number with a decimal point or comma. Not 1,000, which could be read in two ways."""
    cell = plain(cell).replace("\N{MINUS SIGN}", "-")
    is_number = re.fullmatch(r"[-+]?(\d{1,9}(\.\d*|,\d\d?|,\d{4,})?|\.\d+|0,\d+)(e[-+]?\d\d?)?", cell)
    return float(cell.replace(",", ".")) if is_number else None


def shown(score: float | None) -> str:
    return "" if score is None else f"{round(score, 6):.12g}"
