"""Import a course's own modules. They stay private, as exercises reuse names, the library's among them."""

import builtins
import sys
from importlib.machinery import SourceFileLoader
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.course.scaffold import COMMON

_numbers = count()


class Importer:
    def __init__(self, course: Path) -> None:
        self._course = course
        self._modules: dict[Path, ModuleType] = {}
        self._builtins = vars(builtins) | {"__import__": self._import}

    def module(self, path: Path) -> ModuleType:
        """`path` is a module's without its suffix, or a package's."""
        if path not in self._modules:
            file = path / "__init__.py" if path.is_dir() and not _file_of(path).is_file() else _file_of(path)
            module = self._modules[path] = ModuleType(f"{path.name}_of_course_{next(_numbers)}")
            vars(module).update(__file__=str(file), __builtins__=self._builtins)
            sys.modules[module.__name__] = module  # dataclasses look a class's module up there
            try:
                if file.is_file():
                    SourceFileLoader(module.__name__, str(file)).exec_module(module)
            except BaseException:
                del self._modules[path]
                raise
        return self._modules[path]

    def _import(self, name: str, scope: Any = None, _: Any = None, wanted: Any = (), level: int = 0) -> Any:
        here, steps = Path((scope or {}).get("__file__", "")), name.split(".") if name else []
        path = here.parents[level - 1] if level else self._home_of(steps[0], here)
        if not path:
            return builtins.__import__(name, scope, None, wanted, 0)
        chain = [] if steps else [self.module(path)]
        for step in steps:
            path = path / step
            if not exists(path):
                raise ModuleNotFoundError(f"No module named {name!r}")
            chain.append(self.module(path))
            if len(chain) > 1:
                vars(chain[-2]).setdefault(step, chain[-1])
        for inner in (each for each in wanted or () if not hasattr(chain[-1], each) and exists(path / each)):
            setattr(chain[-1], inner, self.module(path / inner))
        return chain[-1] if wanted else chain[0]

    def _home_of(self, name: str, importer: Path) -> Path | None:
        """References come before the stubs of the same name, and then come the provided files."""
        solutions, exercises = self._course / "solutions", self._course / "exercises"
        exercise = (
            importer.relative_to(self._course).parts[1] if importer.is_relative_to(self._course) else ""
        )
        homes = solutions / exercise, exercises / exercise, exercises / COMMON, solutions
        return next(
            (home for home in homes if exists(home / name) and _file_of(home / name) != importer), None
        )


def exists(path: Path) -> bool:
    return _file_of(path).is_file() or (path.is_dir() and any(path.glob("*.py")))


def _file_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.py")
