"""Import a student's functions without running their script code.

A module starts empty. When a name is asked of it, just the statements that the name depends on are
run. So loading data, `input()` or an endless loop beside a right function costs no marks and no time.
"""

import __future__

import ast
import builtins
import os
import re
import sys
from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import numpy as np

from grader.child import figures
from grader.child.protocol import Place, plain_name
from grader.child.slicing import DECLARATIONS, Statement, analyse, needed_for, without_defaults_from
from grader.child.source import parse


class Loader:
    """The modules of one submission. They have their own `import`, so they never shadow a library's."""

    def __init__(self, root: str, stand_ins: Sequence[str] = (), shielded: Sequence[str] = ()) -> None:
        self.root = root
        self.script_code: dict[str, int] = {}  # file -> its first line of script code
        self.stood_in = False
        self._stand_ins = {plain_name(name) for name in stand_ins}
        self._shielded = {plain_name(name) for name in shielded}
        self._modules: dict[Path, ModuleType] = {}
        self._wanted: set[str] = set()
        self._done: set[tuple[Path, ast.stmt]] = set()
        self._running: set[tuple[Path, ast.stmt]] = set()
        self._failures: dict[str, BaseException] = {}  # name -> why it was never defined
        self._builtins = vars(builtins) | {"__import__": self._import}

    def __enter__(self) -> None:
        self._before = os.getcwd(), sys.path.copy()

    def __exit__(self, *_: object) -> None:
        os.chdir(self._before[0])
        sys.path[:] = self._before[1]
        for module in self._modules.values():
            if sys.modules.get(module.__name__) is module:
                del sys.modules[module.__name__]

    def function(self, place: Place) -> Callable[..., Any]:
        path = Path(self.root, place.file)
        if not self._modules:
            os.chdir(path.parent)
            sys.path.append(str(path.parent))  # for importlib.import_module
        module = self._module(path)
        try:
            return getattr(module, place.function)
        except AttributeError:
            raise self._failures.get(place.function, NameError(f"{place.function} is not defined")) from None

    def part(self, name: str, place: Place | None) -> Callable[..., Any]:
        """Another part's function, to pass as an argument."""
        if plain_name(name) in self._stand_ins:
            return self._stand_in
        return self.function(place) if place else raiser(NotImplementedError(name))

    def cause_of(self, error: BaseException) -> BaseException:
        """For a name that is missing because the line that defines it failed, that line's error."""
        if isinstance(error, NameError) and error.name:
            return self._failures.get(error.name) or self._failures.get("*", error)
        return error

    def _stand_in(self, *_: object, **__: object) -> np.float64:
        self.stood_in = True
        return np.float64(1)

    def _import(self, name: str, scope: Any = None, _: Any = None, wanted: Any = (), level: int = 0) -> Any:
        steps = name.split(".") if name else []
        here = Path((scope or {}).get("__file__", self.root + "/_"))
        home = here.parents[level - 1] if level else here.parent
        found = _module_path(home.joinpath(*steps[:1]))
        if not level and found in (None, here):
            try:
                return self._import_library(name, scope, wanted)
            except ModuleNotFoundError:  # perhaps the student put another of their folders on sys.path
                elsewhere = (_module_path(Path(folder, steps[0])) for folder, _, _ in os.walk(self.root))
                found = next(filter(None, elsewhere), None)
                if not found and plain_name(steps[0]) not in self._stand_ins:
                    raise
                home = found.parent if found else home
        path = home.joinpath(*(steps if wanted else steps[:1]))
        if not _module_path(path) and plain_name(path.name) not in self._stand_ins:
            raise ModuleNotFoundError(f"No module named {name!r}")
        return self._module(_module_path(path) or path)

    @staticmethod
    def _import_library(name: str, scope: Any, wanted: Any) -> ModuleType:
        if figures.is_plotter(name):
            figures.import_pyplot()
        return builtins.__import__(name, scope, None, wanted, 0)

    def _module(self, path: Path) -> ModuleType:
        if path not in self._modules:
            module = self._modules[path] = ModuleType(path.stem)
            file = path if path.is_file() else path / "__init__.py"
            text = file.read_text("utf-8") if file.is_file() else ""
            vars(module).update(
                __file__=str(file),
                __builtins__=self._builtins,
                __getattr__=lambda name: self._define(name, module, file, text),
            )
            sys.modules.setdefault(path.stem, module)  # dataclasses look a class's module up there
        return self._modules[path]

    def _define(self, name: str, module: ModuleType, file: Path, text: str) -> Any:
        """Give `module` the attribute `name`, which it lacks so far."""
        scope, statements = vars(module), analyse(text)
        broken = {defined: block.error for block in parse(text).broken for defined in block.defines}
        bound = {name for statement in statements for name in statement.binds} | broken.keys()
        if name == "__all__":  # a star import gets just what the importer will use
            return [
                name
                for name in sorted(self._wanted)
                if (name in bound or "*" in bound) and hasattr(module, name)
            ]
        if name.startswith("__"):
            raise AttributeError(name)
        names, needed = needed_for(name, statements)
        self._wanted |= names
        for statement in needed:
            is_new = (file, statement.node) not in self._done
            self._done.add((file, statement.node))
            if "*" in statement.binds:
                self._run_star_import(statement, scope, file, is_new, bound - names)
            elif is_new:
                self._run(statement, scope, file)
        for each in names:
            if plain_name(each) in self._stand_ins and (callable(scope.get(each)) or each == name):
                scope[each] = self._stand_in
            elif plain_name(each) in self._shielded and callable(scope.get(each)):
                scope[each] = _on_copies(scope[each])
            elif each in broken and not (each in scope and any(each in s.binds for s in statements)):
                scope[each] = raiser(_placed(broken[each], file))
        for block in parse(text).broken:  # such as an import with a slip in it
            for each in names.intersection(re.findall(r"\w+", block.text)) - scope.keys():
                self._failures.setdefault(each, _placed(block.error, file))
        self._note_script_code(file, text)
        if name in scope:
            return scope[name]
        if file.name == "__init__.py" and (inner := _module_path(file.parent / name)):
            return self._module(inner)
        if plain_name(name) == plain_name(file.stem) and parse(text).broken:  # even its `def` is misspelt
            return raiser(_placed(parse(text).broken[0].error, file))
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    def _run_star_import(
        self, statement: Statement, scope: dict[str, Any], file: Path, is_new: bool, later: set[str]
    ) -> None:
        """It runs again for the names that are wanted only now, and leaves alone those defined `later`."""
        if (file, statement.node) not in self._running:
            imported = {name: scope[name] for name in ("__file__", "__builtins__")}
            self._running.add((file, statement.node))
            self._run(statement, imported, file)
            self._running.remove((file, statement.node))
            scope.update(
                {name: imported[name] for name in imported.keys() - later if is_new or name not in scope}
            )

    def _run(self, statement: Statement, scope: dict[str, Any], file: Path) -> None:
        before = {name: scope[name] for name in statement.binds if name in scope}
        try:
            # A default may be the script's data, which could not be loaded. Our calls give every argument.
            tree = ast.Module(
                [without_defaults_from(self._failures.keys() - scope.keys(), statement.node)], []
            )
            exec(compile(tree, file, "exec", __future__.annotations.compiler_flag, dont_inherit=True), scope)
        except (Exception, SystemExit) as error:
            self._failures.update(dict.fromkeys(statement.binds, self.cause_of(error)))
        # Undo the likes of `cost = cost(X, y, theta)` and `sum = 0`: the functions were used before that.
        for name in () if isinstance(statement.node, DECLARATIONS) else statement.binds:
            if name in scope and not callable(scope[name]):
                if callable(before.get(name)) or isinstance(before.get(name), ModuleType):
                    scope[name] = before[name]
                elif hasattr(builtins, name) and re.search(rf"(?<![\w.]){name}\(", file.read_text("utf-8")):
                    del scope[name]

    def _note_script_code(self, file: Path, text: str) -> None:
        lines = [block.error.lineno or 1 for block in parse(text).broken if not block.defines]
        lines += [
            statement.node.lineno
            for statement in analyse(text)
            if not isinstance(statement.node, DECLARATIONS)
            and ((file, statement.node) not in self._done or statement.binds & self._failures.keys())
            and any(
                isinstance(node, ast.Call | ast.While | ast.Raise | ast.Return)
                for node in ast.walk(statement.node)
            )
        ]
        if lines:
            self.script_code[file.relative_to(self.root).as_posix()] = min(lines)


def _module_path(path: Path) -> Path | None:
    """The file or package that an import of `path` means."""
    if (file := path.with_name(path.name + ".py")).is_file():
        return file
    return path if path.is_dir() and any(path.rglob("*.py")) else None


def _placed(error: SyntaxError, file: Path) -> SyntaxError:
    return type(error)(error.msg, (str(file), error.lineno, error.offset, None))


def _on_copies(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments, **options: function(*deepcopy(arguments), **deepcopy(options))


def raiser(error: Exception) -> Callable[..., NoReturn]:
    def unavailable(*_: object, **__: object) -> NoReturn:
        raise error

    return unavailable
