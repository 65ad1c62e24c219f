"""One of a student's files as a module, without its script code.

The module starts empty. When a name is asked of it, just the statements that the name depends on are
run. So loading data, `input()` or an endless loop beside a right function costs no marks and no time.
No such analysis is complete, so the grader has the whole file run before it fails a function.
"""

import __future__

import ast
import builtins
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from grader.languages.python import slicing
from grader.languages.python.slicing import DECLARATIONS, Statement
from grader.languages.python.source import parse, room_to_recurse
from grader.protocol import plain_name

if TYPE_CHECKING:
    from grader.child.python.loader import Loader

LATE_STATEMENT_SECONDS = 0.1  # for each statement of a script that has used up its time


class TooSlow(BaseException):
    """Ends a statement of script code."""


class Module:
    def __init__(self, path: Path, loader: "Loader") -> None:
        self._loader = loader
        self._file = path if path.is_file() else path / "__init__.py"
        self._text = self._file.read_text("utf-8") if self._file.is_file() else ""
        self._done: set[ast.stmt] = set()
        self._running: set[ast.stmt] = set()
        self._has_run_whole = self._is_in_statement = False
        self.is_own = self._file.is_relative_to(loader.root)
        self.name = self._file.relative_to(loader.root).as_posix() if self.is_own else self._file.name
        self.module = ModuleType(path.stem)
        self._scope = vars(self.module)
        extras = _IPYTHON if path.suffix == ".ipynb" else {}
        self._scope.update(
            __file__=str(self._file), __builtins__=loader.builtins | extras, __getattr__=self._define
        )
        if path.stem not in sys.stdlib_module_names:
            sys.modules.setdefault(path.stem, self.module)  # dataclasses look a class's module up there

    def run_whole(self, is_main: bool) -> None:
        """Run every statement as Python would, but go on after one that fails, as a notebook does."""
        self._has_run_whole = True
        with self._time_limit(self._loader.script_seconds if is_main else 0):
            for statement in slicing.as_run(self._text, is_main):
                self._run(statement, self._scope)
        self._finish(set(self._scope), "")

    def script_line(self) -> int:
        """The first line of script code that was left out or that failed, if there is one."""
        lines = [block.error.lineno or 1 for block in parse(self._text).broken if not block.defines]
        lines += [
            statement.node.lineno
            for statement in slicing.analyse(self._text)
            if not isinstance(statement.node, DECLARATIONS)
            and (statement.node not in self._done or statement.binds & self._loader.failures.keys())
            and any(
                isinstance(n, ast.Call | ast.While | ast.Raise | ast.Return) for n in ast.walk(statement.node)
            )
        ]
        return 0 if self._has_run_whole else min(lines, default=0)

    def has_skipped(self) -> bool:
        left_out = [each.node for each in slicing.analyse(self._text) if each.node not in self._done]
        is_guarded = any(map(slicing.is_main_guard, parse(self._text).statements))
        return not self._has_run_whole and (is_guarded or any(map(self._may_have_effects, left_out)))

    def _may_have_effects(self, node: ast.stmt) -> bool:
        match node:
            case ast.Import([ast.alias(name)]):  # one of the student's own, for what it sets up
                return bool(module_path(self._file.parent / name))
            case ast.Expr(ast.Constant()):
                return False
        return not isinstance(node, DECLARATIONS)

    def _define(self, name: str) -> Any:
        """Give the module the attribute `name`, which it lacks so far."""
        if name == "__all__" and not self._has_run_whole:  # a star import gets what the importer will use
            bound = self._bound_names()
            return [n for n in sorted(self._loader.wanted) if bound & {n, "*"} and hasattr(self.module, n)]
        if name.startswith("__"):
            raise AttributeError(name)
        self._finish({name} if self._has_run_whole else self._run_needed(name), name)
        if name in self._scope:
            return self._scope[name]
        if self._file.name == "__init__.py" and (inner := module_path(self._file.parent / name)):
            return self._loader.module(inner)
        if plain_name(name) == plain_name(self._file.stem) and (broken := parse(self._text).broken):
            return raiser(self._placed(broken[0].error))  # even its `def` is misspelt
        raise AttributeError(f"module {self.module.__name__!r} has no attribute {name!r}")

    def _bound_names(self) -> set[str]:
        readable = {name for statement in slicing.analyse(self._text) for name in statement.binds}
        return readable | {name for block in parse(self._text).broken for name in block.defines}

    def _run_needed(self, name: str) -> set[str]:
        """Run the statements that `name` depends on, and return the names that they involve."""
        names, needed = slicing.needed_for(name, slicing.analyse(self._text))
        self._loader.wanted |= names
        for statement in needed:
            is_new = statement.node not in self._done
            self._done.add(statement.node)
            if "*" in statement.binds:
                self._run_star_import(statement, is_new, self._bound_names() - names)
            elif is_new:
                self._run(statement, self._scope)
        return names

    def _finish(self, names: set[str], asked_for: str) -> None:
        """Put in the dummies that the job wants, and the errors of the lines that could not be read."""
        for block in parse(self._text).broken:
            error = self._placed(block.error)
            for name in block.defines:
                if name not in self._scope or not self._is_defined_here(name):
                    self._scope[name] = raiser(error)
            for name in set(re.findall(r"\w+", block.text)) - self._scope.keys():  # as in a misspelt import
                if name in names or self._has_run_whole:
                    self._loader.failures.setdefault(name, error)
        for name in names:
            if other := self._loader.swapped(name, self._scope.get(name), name == asked_for):
                self._scope[name] = other

    def _is_defined_here(self, name: str) -> bool:
        return any(name in statement.binds for statement in slicing.analyse(self._text))

    def _run_star_import(self, statement: Statement, is_new: bool, later: set[str]) -> None:
        """It runs again for the names that are wanted only now, and leaves alone those defined `later`."""
        if statement.node not in self._running:
            imported = {name: self._scope[name] for name in ("__file__", "__builtins__")}
            self._running.add(statement.node)
            self._run(statement, imported)
            self._running.remove(statement.node)
            names = [name for name in imported.keys() - later if is_new or name not in self._scope]
            self._scope.update({name: imported[name] for name in names})

    def _run(self, statement: Statement, scope: dict[str, Any]) -> None:
        before = {name: scope[name] for name in statement.binds if name in scope}
        try:
            code = self._compiled(statement.node, scope)
            self._is_in_statement = True
            try:
                exec(code, scope)
            finally:
                self._is_in_statement = False
        except (KeyboardInterrupt, MemoryError):
            raise
        except BaseException as error:
            self._loader.failures.update(dict.fromkeys(statement.binds, self._loader.cause_of(error)))
        if not isinstance(statement.node, DECLARATIONS):
            self._keep_functions(statement.binds, before, scope)

    def _compiled(self, node: ast.stmt, scope: dict[str, Any]) -> Any:
        loader = self._loader
        with room_to_recurse():
            # A default may be the script's data, which could not be loaded. Our calls give every argument.
            node = slicing.without_defaults_from(loader.failures.keys() - scope.keys(), node)
            other_parts = [place.function for name, place in loader.places.items() if name != loader.graded]
            if loader.guard and self.is_own and getattr(node, "name", "") not in other_parts:
                node = loader.guard.rewritten(node, self.name)
            flags = __future__.annotations.compiler_flag
            return compile(ast.Module([node], []), self._file, "exec", flags, dont_inherit=True)

    def _keep_functions(self, names: set[str], before: dict[str, Any], scope: dict[str, Any]) -> None:
        """Undo the likes of `cost = cost(X, y, theta)` and `sum = 0`: the functions were used before that."""
        for name in (name for name in names if name in scope and not callable(scope[name])):
            if callable(before.get(name)) or isinstance(before.get(name), ModuleType):
                scope[name] = before[name]
            elif hasattr(builtins, name) and re.search(rf"(?<![\w.]){name}\(", self._text):
                del scope[name]

    @contextmanager
    def _time_limit(self, seconds: float) -> Iterator[None]:
        """After this time, end the statement that is running, and then each one that is slow."""
        if not seconds or not hasattr(signal, "setitimer"):
            yield
            return
        signal.signal(signal.SIGALRM, self._end_statement)
        signal.setitimer(signal.ITIMER_REAL, seconds, LATE_STATEMENT_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    def _end_statement(self, *_: object) -> None:
        if self._is_in_statement:
            raise TooSlow("this line of script code took too long")

    def _placed(self, error: SyntaxError) -> SyntaxError:
        return type(error)(error.msg, (str(self._file), error.lineno, error.offset, None))


class _Shell:
    """IPython's shell, as far as code calls it for magics: they do nothing."""

    def __getattr__(self, _: str) -> Callable[..., None]:
        return lambda *_, **__: None


_IPYTHON = {"display": lambda *things, **_: print(*things, sep="\n"), "get_ipython": _Shell}


def module_path(path: Path) -> Path | None:
    """The file or package that an import of `path` means."""
    if (file := path.with_name(path.name + ".py")).is_file():
        return file
    return path if path.is_dir() and any(path.rglob("*.py")) else None


def raiser(error: Exception) -> Callable[..., NoReturn]:
    def unavailable(*_: object, **__: object) -> NoReturn:
        raise error

    return unavailable
