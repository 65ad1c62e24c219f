"""Import a student's functions. Their modules have their own `import`, so they never shadow a library's."""

import builtins
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np

from grader.child.python import figures, stand_ins
from grader.child.python.modules import Module, module_path, raiser
from grader.languages.python.notebook import WRITES
from grader.languages.python.slicing import is_plotter
from grader.protocol import PLOTTED, PROVIDED, WORK, Job, plain_name

if TYPE_CHECKING:
    from grader.child.python.guard import Guard


class NotWritten(NotImplementedError):
    def __init__(self, part: str) -> None:
        super().__init__(f"{part} is not written in Python")
        self.part = part


class Loader:
    """The modules of one submission, and the provided ones that it lacks."""

    def __init__(self, scratch: str, job: Job) -> None:
        self.root, self.provided = os.path.normpath(os.path.join(scratch, WORK)), Path(scratch, PROVIDED)
        self._plotted = Path(scratch, PLOTTED)
        self.places, self.script_seconds = job.places, job.script_seconds
        self._functions = {*job.places, *job.unwritten}
        self.stood_in = False
        self.wanted: set[str] = set()  # every global that the functions asked for so far may read
        self.failures: dict[str, BaseException] = {}  # name -> why it was never defined
        self.builtins = vars(builtins) | {"__import__": self._import, "print": stand_ins.print_while_wanted}
        self.guard: Guard | None = None
        self.graded = ""  # the first function that was asked for
        self._swaps = {plain_name(name): swap for name, swap in job.swaps.items()}
        self._modules: dict[Path, Module] = {}
        if job.forbids:
            from grader.child.python import guard

            self.guard = guard.Guard(job.forbids, self.root)
            self.builtins |= self.guard.builtins

    def __enter__(self) -> None:
        self._before = os.getcwd(), sys.path.copy()

    def __exit__(self, *_: object) -> None:
        os.chdir(self._before[0])
        sys.path[:] = self._before[1]
        for module in (each.module for each in self._modules.values()):
            if sys.modules.get(module.__name__) is module:
                del sys.modules[module.__name__]

    @property
    def script_code(self) -> dict[str, int]:
        """The first line of script code in each of the submission's files that has some."""
        return {each.name: line for each in self._own_modules() if (line := each.script_line())}

    @property
    def has_skipped(self) -> bool:
        """Whether Python would have run more."""
        return any(each.has_skipped() for each in self._own_modules())

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """What the part forbids counts inside a call, and not in the script around it."""
        if self.guard:
            self.guard.is_on = True
        try:
            yield
        finally:
            if self.guard:
                self.guard.is_on = False

    def function(self, name: str) -> Callable[..., Any]:
        """A part's function, which takes its arguments in the stub's order."""
        file, spelling, order = self.places[name]
        path, is_first = Path(self.root, file), not self.graded
        if is_first:
            self.graded = name
            os.chdir(path.parent)
            sys.path.append(str(path.parent))  # for importlib.import_module
        try:
            function = getattr(self.module(path, is_main=is_first), spelling)
        except AttributeError:
            raise self.failures.get(spelling, NameError(f"{spelling} is not defined")) from None
        return (
            (lambda *given: function(*(given[n] for n in order), *given[len(order) :])) if order else function
        )

    def argument(self, name: str) -> Callable[..., Any]:
        """Another part's function, or a provided one, to pass as an argument."""
        if self._swaps.get(plain_name(name)) == "dummy":
            return self._stand_in
        if name in self.places:
            return self.function(name)
        provided = [] if name in self._functions else self.provided.glob("*.py")
        for file in sorted(provided, key=lambda file: (file.stem != name, file)):
            if name in file.read_text("utf-8") and hasattr(self.module(file), name):
                return getattr(self.module(file), name)
        return raiser(NotWritten(name))

    def cause_of(self, error: BaseException) -> BaseException:
        """For a name that is missing because the line that defines it failed, that line's error."""
        if not (isinstance(error, NameError) and error.name):
            return error
        # A star import that failed could have had any name, but a plain variable is more likely misspelt.
        line = traceback.extract_tb(error.__traceback__)[-1].line if error.__traceback__ else ""
        is_like_an_import = re.search(rf"\b{error.name}\s*[(.]", line or "")
        return self.failures.get(error.name) or (
            self.failures.get("*", error) if is_like_an_import else error
        )

    def swapped(self, name: str, value: Any, is_asked_for: bool) -> Any:
        """What takes the place of a global, if anything does."""
        swap = self._swaps.get(plain_name(name))
        if swap == "dummy" and (callable(value) or is_asked_for):
            return self._stand_in
        if swap == "on copies" and callable(value):
            return lambda *arguments, **options: value(*deepcopy(arguments), **deepcopy(options))
        return None

    def module(self, path: Path, is_main: bool = False) -> ModuleType:
        if path not in self._modules:
            module = self._modules[path] = Module(path, self)
            if self.script_seconds and module.is_own:
                module.run_whole(is_main)
        return self._modules[path].module

    def _own_modules(self) -> list[Module]:
        return [module for module in self._modules.values() if module.is_own]

    def _stand_in(self, *_: object, **__: object) -> np.float64:
        self.stood_in = True
        return np.float64(1)

    def _import(self, name: str, scope: Any = None, _: Any = None, wanted: Any = (), level: int = 0) -> Any:
        steps = name.split(".") if name else []
        here = Path((scope or {}).get("__file__", self.root + "/_"))
        if name in self._functions and (
            not here.is_relative_to(self.root) or self._is_moved(name, wanted, here)
        ):
            return self._holder_of(name)
        home = here.parents[level - 1] if level else self._home_of(steps[0], here)
        if not home:
            try:
                return self._library(name, scope, wanted)
            except ModuleNotFoundError:
                if here.suffix == ".ipynb" and f"{WRITES}{name}.py" in here.read_text("utf-8"):
                    return self.module(here)
                if not (home := self._other_home_of(steps[0])):
                    raise
        path = home.joinpath(*(steps if wanted else steps[:1]))
        if not module_path(path) and plain_name(path.name) not in self._swaps:
            raise ModuleNotFoundError(f"No module named {name!r}")
        return self.module(module_path(path) or path)

    def _is_moved(self, name: str, wanted: Any, importer: Path) -> bool:
        """Whether a function is imported from its stub's file, though it is written in a notebook."""
        file = self.places[name].file if name in self.places else ""
        return (
            tuple(wanted or ()) == (name,) and file.endswith(".ipynb") and importer != Path(self.root, file)
        )

    def _library(self, name: str, scope: Any, wanted: Any) -> ModuleType:
        if is_plotter(name):
            self._plotted.mkdir(exist_ok=True)
            figures.import_pyplot()
        elif name.partition(".")[0] in ("multiprocessing", "concurrent"):
            stand_ins.use_threads_for_pools()
        return builtins.__import__(name, scope, None, wanted, 0)

    def _home_of(self, name: str, importer: Path) -> Path | None:
        """The folder beside the importer or of provided files that has this module."""
        if module_path(importer.parent / name) not in (None, importer):
            return importer.parent
        if module_path(self.provided / name) in (None, importer):
            return None
        return (importer.is_relative_to(self.root) and self._other_home_of(name)) or self.provided

    def _other_home_of(self, name: str) -> Path | None:
        """The student may have put another of their folders on sys.path."""
        folders = (Path(folder) for folder, _, _ in os.walk(self.root))
        found = next((folder for folder in folders if module_path(folder / name)), None)
        return found or (Path(self.root) if plain_name(name) in self._swaps else None)

    def _holder_of(self, name: str) -> ModuleType:
        """For provided code, which cannot know where the student keeps a function."""
        holder = ModuleType(name)
        try:
            setattr(holder, name, self.argument(name))
        except Exception as error:  # it matters only if the function is called
            setattr(holder, name, raiser(error))
        return holder
