"""Read a table of numbers, as the course gives it or as a spreadsheet saves it."""

import csv
import math
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from grader.errors import GraderError
from grader.lesson.files import data_file

SIZE_LIMIT = 20 << 20
LINE_LIMIT = 10_000
SKIPPED = re.compile(r'[\s,;|"\x1a]*$|\s*#(?!N/A|[A-Z/0]+[!?]|##)')  # empty, or a remark; not #DIV/0!
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


class Row(NamedTuple):
    number: int
    line: str
    cells: list[str]


def read_table(path: str | Path, columns: Sequence[str]) -> np.ndarray:
    """The numbers in a file, with shape (rows, len(columns)).

    A title, a header and empty rows are skipped.
    """
    path = data_file(path, SIZE_LIMIT)
    if b"\0" in path.read_bytes():
        raise GraderError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.")
    delimiter = _delimiter([line for _, line in islice(_lines(path), 50)], len(columns))
    numbers, signs = array("d"), DecimalSigns()  # a row at a time: as text, a table takes 50 times the room
    for row in _rows(path, delimiter, columns):
        if len(row.cells) != len(columns) or _count_numbers(row.cells) != len(columns):
            raise GraderError(
                f"{path}, line {row.number}: expected {len(columns)} numbers ({', '.join(columns)}), "
                f"found {row.line[:60]!a}. Fix that line."
            )
        numbers.extend(map(_as_float, row.cells))
        signs.note(row)
    first, *others = islice(_rows(path, delimiter, columns), 2)
    if others and first.cells == [str(n) for n in range(len(columns))]:
        raise GraderError(
            f"{path}, line {first.number}: this may be a header of column numbers. Remove it, "
            "or write 0 as 0.0."
        )
    signs.refuse_unclear(path, delimiter)
    return np.frombuffer(numbers).reshape(-1, len(columns))


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            if not SKIPPED.match(line):
                yield number, line[:LINE_LIMIT].removesuffix("\n")


def _delimiter(lines: Sequence[str], width: int) -> str:
    """The sign that splits the most lines into enough numbers."""
    return max(";\t|, ", key=lambda sign: sum(_count_numbers(_cells(line, sign)) >= width for line in lines))


def _rows(path: Path, delimiter: str, columns: Sequence[str]) -> Iterable[Row]:
    """The rows below any title and header. If a header names every column, it gives their order."""
    rows = (Row(number, line, _cells(line, delimiter)) for number, line in _lines(path))
    order: list[int] = []
    for row in rows:
        if not _is_heading(row.cells):
            break
        headings = [cell.casefold() for cell in row.cells]
        if set(columns) <= set(headings):
            order = [headings.index(name) for name in columns]
    else:
        raise GraderError(f"{path} holds no rows of numbers. Each should give {', '.join(columns)}.")
    body = chain([row], rows)
    return (_in_order(row, order, len(headings)) for row in body) if order else body


def _in_order(row: Row, order: list[int], widest: int) -> Row:
    fits = max(order) < len(row.cells) <= widest
    return row._replace(cells=[row.cells[i] for i in order] if fits else [])


def _cells(line: str, delimiter: str) -> list[str]:
    line = line.replace("\u2212", "-").replace("\xa0", " ").strip()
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
    """Words, and not a first row with a mistake in it."""
    first = next(filter(None, cells), "")
    has_words = bool(re.search(r"[^\W\d]", first)) and not re.match(r"[-+$]?[\d.]", first)
    return has_words and 2 * _count_numbers(cells) < len(cells)


class DecimalSigns:
    """2,104 may be two thousand or two and a bit. Another cell has to settle what the sign means."""

    def __init__(self) -> None:
        self._settled: set[str] = set()
        self._first_unclear: dict[str, tuple[int, str]] = {}

    def note(self, row: Row) -> None:
        for cell in row.cells:
            if MAYBE_THOUSANDS.fullmatch(cell):
                self._first_unclear.setdefault(cell[-4], (row.number, cell))
            else:
                self._settled.update(sign for sign in ".," if sign in cell)

    def refuse_unclear(self, path: Path, delimiter: str) -> None:
        allowed = self._settled or ({"."} if delimiter != ";" else set())
        for sign, (number, cell) in self._first_unclear.items():
            if sign not in allowed:
                raise GraderError(
                    f"{path}, line {number}: {cell} may be thousands or a fraction. "
                    "Save it with no thousands separator, and commas between columns."
                )
