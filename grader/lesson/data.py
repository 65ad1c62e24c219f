"""Read a table of numbers, as the course gives it or as a spreadsheet saves it."""

import csv
import math
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from grader.errors import GraderError

SIZE_LIMIT = 20 << 20
SKIPPED = re.compile(r'[\s,;|"\x1a]*$|\s*#(?!N/A|[A-Z/0]+[!?]|##)')  # empty, or a remark; not #DIV/0!
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")

Row = tuple[int, list[str]]  # a line's number, and its cells


def read_table(path: str | Path, columns: Sequence[str]) -> np.ndarray:
    """The numbers in a file, with shape (rows, len(columns)).

    A title, a header and empty rows are skipped.
    """
    path = Path(path)
    if not path.is_file():
        raise GraderError(f"{path} does not exist. Give the folder that holds it with --data.")
    if path.stat().st_size > SIZE_LIMIT:
        raise GraderError(f"{path} is larger than {SIZE_LIMIT >> 20} MB. Use a smaller data set.")
    text = path.read_text("utf-8-sig", "replace")
    if "\0" in text:
        raise GraderError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.")
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if not SKIPPED.match(line)]
    delimiter = max(
        ";\t|, ",
        key=lambda sign: sum(_count_numbers(_cells(line, sign)) >= len(columns) for _, line in lines[:50]),
    )
    rows = [(number, _cells(line, delimiter)) for number, line in lines]

    order = None  # known only if a header names every column
    while rows and _is_heading(rows[0][1]):
        headings = [cell.casefold() for cell in rows.pop(0)[1]]
        order = [headings.index(name) for name in columns] if set(columns) <= set(headings) else order
    if not rows:
        raise GraderError(f"{path} holds no rows of numbers. Each should give {', '.join(columns)}.")
    if order:
        rows = [
            (n, [cells[i] for i in order] if max(order) < len(cells) <= len(headings) else [])
            for n, cells in rows
        ]
    for number, cells in rows:
        if len(cells) != len(columns) or _count_numbers(cells) != len(columns):
            raise GraderError(
                f"{path}, line {number}: expected {len(columns)} numbers ({', '.join(columns)}), "
                f"found {dict(lines)[number][:60]!a}. Mend that line."
            )
    if len(rows) > 1 and rows[0][1] == [str(n) for n in range(len(columns))]:
        raise GraderError(
            f"{path}, line {rows[0][0]}: this may be a header of column numbers. Remove it, "
            "or write 0 as 0.0."
        )
    _refuse_unclear_numbers(path, rows, delimiter)
    return np.array([list(map(_as_float, cells)) for _, cells in rows])


def _cells(line: str, delimiter: str) -> list[str]:
    line = line[:10_000].replace("\u2212", "-").replace("\xa0", " ").strip()
    cells = (
        line.split()
        if delimiter == " "
        else next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    )
    cells = [cell.strip().strip('"') for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _as_float(cell: str) -> float:
    return float(cell.replace(",", "."))


def _count_numbers(cells: list[str]) -> int:
    return sum(bool(NUMBER.fullmatch(cell)) and math.isfinite(_as_float(cell)) for cell in cells)


def _is_heading(cells: list[str]) -> bool:
    """Words, and not a first row with a slip in it."""
    first = next(filter(None, cells), "")
    has_words = bool(re.search(r"[^\W\d]", first)) and not re.match(r"[-+$]?[\d.]", first)
    return has_words and 2 * _count_numbers(cells) < len(cells)


def _refuse_unclear_numbers(path: Path, rows: list[Row], delimiter: str) -> None:
    """2,104 may be two thousand or two and a bit. Another cell has to settle what the sign means."""
    cells = [(number, cell) for number, row in rows for cell in row]
    decimal_signs = {
        sign for _, cell in cells for sign in ".," if sign in cell and not MAYBE_THOUSANDS.fullmatch(cell)
    }
    allowed = decimal_signs or ({"."} if delimiter != ";" else set())
    for number, cell in cells:
        if MAYBE_THOUSANDS.fullmatch(cell) and cell[-4] not in allowed:
            raise GraderError(
                f"{path}, line {number}: {cell} may be thousands or a fraction. "
                "Save it with no thousands separator, and commas between columns."
            )
