"""CSV files as spreadsheets write and read them."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from grader.errors import GraderError

SIZE_LIMIT = 50 << 20


def read_csv(path: Path) -> tuple[list[list[str]], str]:
    """The header and the rows, all of one length, and the delimiter. Titles and empty rows are dropped."""
    if path.stat().st_size > SIZE_LIMIT:
        raise GraderError(f"{path} is larger than {SIZE_LIMIT >> 20} MB. Export just this course.")
    try:
        text = path.read_bytes().decode("utf-8-sig")
        top = text[:100_000].splitlines()[:10]
        delimiter = max(
            ",;\t|", key=lambda sign: max((_words(row) for row in csv.reader(top, delimiter=sign)), default=0)
        )
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True))
    except (UnicodeDecodeError, csv.Error):
        raise GraderError(
            f"{path} is not a UTF-8 CSV file. Use it as downloaded, or save it as CSV UTF-8."
        ) from None
    rows = [row for row in rows if any(map(str.strip, row))]
    while rows and sum(bool(cell.strip()) for cell in rows[0]) < 3:
        del rows[0]
    return [row + [""] * (len(rows[0]) - len(row)) for row in rows], delimiter


def _words(row: list[str]) -> int:
    return sum(any(map(str.isalpha, cell)) for cell in row)


def as_csv(rows: Iterable[Iterable[str]], delimiter: str = ",") -> bytes:
    """With a byte-order mark, without which Excel garbles names, and with no cell that runs as a formula."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str) -> str:
    """Also after a semicolon, where Excel in some countries would start a new cell."""
    if re.fullmatch(r"-[\d.,]*", cell):  # a negative number, or a dash
        return cell
    return re.sub(r"(^|[;\t\n])(?=[\s\"]*[-=+@])", r"\1'", cell)
