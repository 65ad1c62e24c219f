"""Read a Python file as separate top-level statements, so that a bad one costs only itself."""

import ast
import re
import sys
import warnings
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

CELL = "# %% cell "  # starts each cell of a notebook's script
MOST_ERRORS = 50  # past these, the rest of the file counts as one more
LONGEST_STATEMENT = 60  # in lines that start in the first column, as within a string or brackets
LARGEST_JOIN = 20_000  # characters; with the two above, this bounds the time spent on a bad file
DEEPEST_WALK = 30_000  # frames; enough for any tree that Python itself accepts

_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINITION = re.compile(r"^[ \t]*(?:def|class)\s+(\w+)", re.MULTILINE)


class Broken(NamedTuple):
    """Lines that are not Python."""

    error: SyntaxError
    text: str

    @property
    def defines(self) -> list[str]:
        return function_names(self.text)


class Source(NamedTuple):
    statements: list[ast.stmt]
    broken: list[Broken]


def function_names(text: str) -> list[str]:
    """At any depth, and whether or not the text can be parsed."""
    return _DEFINITION.findall(text)


@contextmanager
def room_to_recurse() -> Iterator[None]:
    """For walking or compiling a tree: a long sum or a chain of elifs nests deeper than calls may."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, DEEPEST_WALK))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


@lru_cache(32)
def parse(text: str) -> Source:
    whole, lines = _parse(text), text.split("\n")
    cells = [number for number, line in enumerate(lines) if line.startswith(CELL)]
    if isinstance(whole, list) and not any(_spans(node, cells) for node in whole):
        return Source(whole, [])
    if not cells:
        return _in_pieces(lines, 0)
    return _joined([_in_pieces(lines[start:end], start) for start, end in pairwise([0, *cells, len(lines)])])


def _spans(node: ast.stmt, lines: list[int]) -> bool:
    """Whether a statement runs on into another cell, as an unclosed string may."""
    return bisect(lines, node.lineno - 1) != bisect(lines, (node.end_lineno or 0) - 1)


def _joined(cells: list[Source]) -> Source:
    """IPython runs nothing of a cell that it cannot read. We save what no sound cell defines too."""
    sound = {
        getattr(node, "name", None)
        for cell in cells
        if not cell.broken
        for node in cell.statements
        if not _is_stub(node)
    } - {None}
    statements = [
        node
        for cell in cells
        for node in cell.statements
        if not cell.broken or getattr(node, "name", None) not in sound
    ]
    return Source(statements, [block for cell in cells for block in cell.broken])


def _is_stub(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef) and isinstance(node.body[-1], ast.Raise | ast.Pass)


def _in_pieces(lines: list[str], offset: int) -> Source:
    starts = [number for number, line in enumerate(lines) if number == 0 or _STARTS_STATEMENT.match(line)]
    blocks = ["\n".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]
    source, first = Source([], []), 0
    while first < len(blocks):
        last, found = _shortest_statement(blocks, first)
        if isinstance(found, list):
            source.statements.extend(ast.increment_lineno(node, offset + starts[first]) for node in found)
        else:
            last = last if len(source.broken) < MOST_ERRORS else len(blocks)
            source.broken.append(
                Broken(_moved(found, offset + starts[first]), "\n".join(blocks[first : last + 1]))
            )
        first = last + 1
    return source


def _moved(error: SyntaxError, lines: int) -> SyntaxError:
    message = re.sub(r"(?<=line )\d+", lambda number: str(int(number[0]) + lines), error.msg)
    return type(error)(message, ("", (error.lineno or 1) + lines, 0, ""))


def _shortest_statement(blocks: list[str], first: int) -> tuple[int, list[ast.stmt] | SyntaxError]:
    """Parse a block, with as few of the next as it takes. Returns the last block used."""
    text = blocks[first]
    alone = latest = _parse(text)
    for last in range(first + 1, min(first + LONGEST_STATEMENT, len(blocks))):
        text += "\n" + blocks[last]
        if isinstance(latest, list) or len(text) > LARGEST_JOIN:
            break
        if isinstance(latest := _parse(text), list):
            return last, latest
    return first, alone


def _parse(text: str) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:  # null bytes, or nested too deeply
        return SyntaxError(str(error) or "too deeply nested")
