"""Notice when a student's code uses something that the part forbids, under whatever name.

The code is rewritten so that each value that it looks up, or gets from a call, is shown to the guard.
"""

import ast
import copy
import pkgutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any

LOOPS = "loops"


class Guard:
    def __init__(self, forbids: Sequence[str], root: str) -> None:
        self.is_on = False
        self.first_use: tuple[str, str, int] | None = None  # the rule, the file and the line
        self._rules, self._root = forbids, root
        self._objects = {id(thing): (thing, rule) for rule in forbids for thing in _named_by(rule)}
        self.builtins = {"__guard_value__": self._value, "__guard_loop__": self._loop}

    def _value(self, value: Any, file: str, line: int) -> Any:
        if self.is_on and not self.first_use and (rule := self._rule_against(value)):
            self.first_use = rule, file, line
        return value

    def _loop(self, value: Any, file: str, line: int) -> Any:
        if self.is_on and not self.first_use and LOOPS in self._rules:
            self.first_use = LOOPS, file, line
        return value

    def rewritten(self, node: ast.stmt, file: str) -> ast.stmt:
        return ast.fix_missing_locations(_Rewriter(file).visit(copy.deepcopy(node)))

    def _rule_against(self, value: Any) -> str:
        value = value.func if isinstance(value, partial) else value
        if not callable(value) and not isinstance(value, ModuleType):
            return ""
        if id(value) in self._objects:
            return self._objects[id(value)][1]
        if getattr(getattr(value, "__code__", None), "co_filename", "").startswith(self._root):
            return ""  # the student's own, whatever it is called
        return next((rule for rule in self._rules if _is_known_as(value, rule)), "")


def _named_by(rule: str) -> Iterable[object]:
    """The thing with this dotted name and, if it is a module, its own functions."""
    with suppress(ImportError, AttributeError, ValueError):
        yield (thing := pkgutil.resolve_name(rule))
        if isinstance(thing, ModuleType):
            members = [member for member in vars(thing).values() if callable(member)]
            yield from (member for member in members if _module_of(member).lstrip("_") == rule)


def _is_known_as(value: Any, rule: str) -> bool:
    module, name = _module_of(value), getattr(value, "__name__", "")
    if f"{module}.".startswith(f"{rule}."):
        return True
    method = str(getattr(value, "__qualname__", ""))
    # An array's method is NumPy's function of that name, written another way.
    names = name, method, f"numpy.{method}", method.replace("ndarray.", "numpy.")
    return not isinstance(value, ModuleType) and rule in (names if "." in method else names[:1])


def _module_of(value: Any) -> str:
    return str(value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", ""))


class _Rewriter(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self._file = file

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):  # which may hold no call
            return node
        self.generic_visit(node)
        match node:
            case ast.Name(id="super"):
                pass
            case (
                ast.Name(ctx=ast.Load())
                | ast.Attribute(ctx=ast.Load())
                | ast.Subscript(ctx=ast.Load())
                | ast.Call()
            ):
                return self._shown(node, "__guard_value__")
            case ast.For() | ast.comprehension():
                node.iter = self._shown(node.iter, "__guard_loop__")
            case ast.While():
                node.test = self._shown(node.test, "__guard_loop__")
        return node

    def _shown(self, node: ast.expr, to: str) -> ast.expr:
        place: list[ast.expr] = [ast.Constant(self._file), ast.Constant(node.lineno)]
        return ast.copy_location(ast.Call(ast.Name(to, ast.Load()), [node, *place], []), node)
