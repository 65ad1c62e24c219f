"""The values that the reference works out on its way. A variable that takes one of them is probably right."""

import ast
import inspect
import io
import math
import textwrap
from bisect import bisect_left
from contextlib import redirect_stdout, suppress
from typing import Any

import numpy as np

from grader.course.live import Live
from grader.languages.python import calling
from grader.languages.python.sorts import checksum
from grader.values.kinds import Case

NOTE = "_note_value"
MOST_VALUES, MOST_ITEMS = 2_000, 30


class Milestones:
    def __init__(self, values: list[Any]) -> None:
        items = [item for each in values if _is_short(each) for item in each.ravel().tolist()]
        self._checksums = sorted(filter(None, map(checksum, values + items[:MOST_VALUES])))

    def __contains__(self, found: float) -> bool:
        near = bisect_left(self._checksums, found)
        return any(math.isclose(found, each) for each in self._checksums[max(near - 1, 0) : near + 1])


def of_reference(definition: Live, function: str, case: Case) -> Milestones:
    values: list[Any] = []

    def note(value: Any) -> Any:
        if len(values) < MOST_VALUES:
            values.append(value.copy() if isinstance(value, np.ndarray) else value)
        return value

    # Without them the search is only slower, so a reference that cannot be run this way is no fault.
    with suppress(Exception), redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
        reference = definition.reference(function)
        tree = _Noting().visit(ast.parse(textwrap.dedent(inspect.getsource(reference))))
        scope = reference.__globals__ | {NOTE: note}
        exec(compile(ast.fix_missing_locations(tree), "<reference>", "exec"), scope)
        result = calling.call(scope[function], calling.fresh_arguments(case, definition.reference))
        values += result if isinstance(result, tuple) else [result]
    return Milestones(values)


class _Noting(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        is_read = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load)
        if isinstance(node, ast.expr) and (is_read or isinstance(node, ast.BinOp | ast.Call | ast.UnaryOp)):
            return ast.Call(ast.Name(NOTE, ast.Load()), [node], [])
        return node


def _is_short(value: Any) -> bool:
    """A student's loop may work its items out one by one."""
    return isinstance(value, np.ndarray) and value.dtype.kind == "f" and 1 < value.size <= MOST_ITEMS
