"""The cells that a kernel has run, as statements."""

import ast
import sys
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from grader.languages.python import notebook, slicing
from grader.languages.python.source import parse

Shell = Any  # IPython's, which we never import


class Step(NamedTuple):
    """A top-level statement, or lines that are not Python."""

    cell: int  # the number shown beside the cell
    node: ast.stmt | None
    binds: set[str]
    reads: set[str]
    alters: set[str]

    @property
    def lines(self) -> range:
        return lines_of(self.node) if self.node else range(0)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)


class Cell(NamedTuple):
    text: str  # as Python, line for line
    steps: list[Step]


def running_shell() -> Shell | None:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def cells_run(shell: Shell) -> list[Cell]:
    """Each at its number. A cell that was run twice is there twice."""
    return [_cell(number, typed) for number, typed in enumerate(shell.history_manager.input_hist_raw)]


def lines_of(node: ast.stmt) -> range:
    """Counted from 0, and with any decorators."""
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return range(first - 1, node.end_lineno or first)


def steps_in(text: str, cell: int = 0) -> Iterator[Step]:
    statements, broken = parse(text)
    inner = slicing.as_run(text, is_main=True)
    for node in statements:
        step = Step(cell, node, set(), set(), set())
        for each in (each for each in inner if each.node.lineno - 1 in step.lines):
            step.binds.update(each.binds)
            step.reads.update(each.reads)
            step.alters.update(each.alters)
        yield step
    yield from (Step(cell, None, set(block.defines), set(), set()) for block in broken)


@lru_cache(10_000)
def _cell(number: int, typed: str) -> Cell:
    text = notebook.from_cells([("code", typed)]).partition("\n")[2]
    return Cell(text, [] if text.lstrip().startswith(notebook.WRITES) else list(steps_in(text, number)))
