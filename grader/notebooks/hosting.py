"""Make an exercise at home in a running notebook: its provided files, its data and its walk-through."""

import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.course.key import Definition
from grader.course.scaffold import COMMON
from grader.errors import GraderError
from grader.notebooks.history import Shell
from grader.notebooks.stubs import folder_of, stub_files

MAGIC = "walkthrough"


class Host:
    """Each walk-through has variables of its own, so that it can neither spoil nor prop up an answer."""

    current: "Host | None" = None

    def __init__(self, shell: Shell, definition: Definition, data: Path | None) -> None:
        self._shell, self._definition, self._data = shell, definition, data
        self.folders = [str(folder_of(definition).with_name(name)) for name in (definition.name, COMMON)]
        self._scopes: dict[str, dict[str, Any]] = {}

    def move_in(self) -> None:
        if Host.current:
            Host.current._move_out()
        Host.current = self
        own = sys.path.index("") + 1 if "" in sys.path else 0  # the student's files come first, as in grading
        sys.path[own:own] = self.folders
        for file in (f for f in stub_files(self._definition) if f.stem not in sys.stdlib_module_names):
            sys.modules[file.stem] = Mirror(file.stem, self._shell.user_ns)
        self._shell.register_magic_function(self._run_cell, "cell", MAGIC)

    def _move_out(self) -> None:
        """Exercises reuse the names of their files."""
        sys.path[:] = [folder for folder in sys.path if folder not in self.folders]
        for name in {file.stem for folder in self.folders for file in Path(folder).glob("*.py")}:
            module = sys.modules.get(name)
            if (
                isinstance(module, Mirror)
                or str(Path(getattr(module, "__file__", "")).parent) in self.folders
            ):
                del sys.modules[name]

    def _run_cell(self, script: str, cell: str) -> None:
        """Run this cell as part of a walk-through: %%walkthrough SCRIPT"""
        script, code = script.strip(), "\n" + cell  # the magic's own line counts
        if script not in self._scopes:
            self._scopes[script] = self._new_scope(script)
        name = self._shell.compile.cache(code, self._shell.execution_count)  # so that errors show the code
        exec(compile(code, name, "exec"), self._scopes[script])

    def _new_scope(self, script: str) -> dict[str, Any]:
        from grader.notebooks.showing import lesson_with

        if script not in (scripts := self._definition.exercise.walkthroughs):
            raise GraderError(f"Start the cell with %%{MAGIC} and one of: {', '.join(scripts)}.")
        file = folder_of(self._definition) / script
        return {"__name__": "__main__", "__file__": str(file), "Lesson": lesson_with(self._data)}


class Mirror(ModuleType):
    """Takes a stub's place, so that code that imports the function gets the notebook's."""

    def __init__(self, name: str, scope: dict[str, Any]) -> None:
        super().__init__(name)
        self._scope = scope

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        value = self._scope.get(name)
        return _latest(name, self._scope) if value is None or callable(value) else value


def _latest(name: str, scope: dict[str, Any]) -> Callable[..., Any]:
    """A function that calls whatever has this name at the time."""
    first = scope.get(name)

    def call(*arguments: Any, **options: Any) -> Any:
        function = scope.get(name)
        if function is call:  # the notebook has imported its own function
            function = first
        if function is None:
            from grader.child.python.loader import NotWritten

            raise NotWritten(name)
        return function(*arguments, **options)

    return call
