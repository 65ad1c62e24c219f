"""Read a Python file as separate top-level statements, so that a bad one costs only itself."""

import ast
import re
import warnings
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

MOST_ERRORS = 50  # past these, the rest of the file counts as one more
LONGEST_STATEMENT = 60  # in lines that start in the first column, as within a string or brackets

_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINITION = re.compile(r"^[ \t]*def\s+(\w+)", re.MULTILINE)


class Broken(NamedTuple):
    """Lines that are not Python."""

    error: SyntaxError
    defines: list[str]


class Source(NamedTuple):
    statements: list[ast.stmt]
    broken: list[Broken]


@lru_cache(32)
def parse(text: str) -> Source:
    whole = _parse(text, 0)
    if isinstance(whole, list):
        return Source(whole, [])
    lines = text.split("\n")
    starts = [number for number, line in enumerate(lines) if number == 0 or _STARTS_STATEMENT.match(line)]
    blocks = ["\n".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]
    source = Source([], [])
    first = 0
    while first < len(blocks):
        last, found = _shortest_statement(blocks, first, starts[first])
        if isinstance(found, list):
            source.statements.extend(found)
        else:
            last = last if len(source.broken) < MOST_ERRORS else len(blocks)
            source.broken.append(Broken(found, _DEFINITION.findall("\n".join(blocks[first : last + 1]))))
        first = last + 1
    return source


def _shortest_statement(
    blocks: list[str], first: int, offset: int
) -> tuple[int, list[ast.stmt] | SyntaxError]:
    """Parse a block, with as few of the next as it takes. Returns the last block used."""
    alone = _parse(blocks[first], offset)
    if isinstance(alone, SyntaxError):
        for last in range(first + 1, min(first + LONGEST_STATEMENT, len(blocks))):
            joined = _parse("\n".join(blocks[first : last + 1]), offset)
            if isinstance(joined, list):
                return last, joined
    return first, alone


def _parse(text: str, offset: int) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n" * offset + text).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:  # null bytes, or nested too deeply
        return SyntaxError(str(error) or "too deeply nested", ("", offset + 1, 0, ""))
