"""An exercise with its solutions at hand: fresh inputs for every seed, and answers from the references."""

import importlib
import inspect
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from grader.child.protocol import Uses
from grader.child.values import as_array, split
from grader.course.exercise import Case, Exercise, Mistakes, Part
from grader.course.key import Definition, Key, Known, Outcome
from grader.errors import GraderError
from grader.files import digest, read_tree


class Live(Definition):
    def __init__(self, course: Path, name: str) -> None:
        super().__init__(course, name)
        self.folder = course / "solutions" / name
        self._modules: dict[str, ModuleType] = {}
        self._keys: dict[tuple[str, int], Key] = {}
        exercise = getattr(self._import("exercise"), "exercise", None)
        if not isinstance(exercise, Exercise):
            raise GraderError(f"{self.folder / 'exercise.py'} must set `exercise = Exercise(...)`.")
        self.exercise = exercise

    def key(self, part: Part, seed: int) -> Key:
        if (part.name, seed) not in self._keys:
            self._keys[part.name, seed] = self.key_for(part, self.draw(part, seed))
        return self._keys[part.name, seed]

    def draw(self, part: Part, seed: int, count: int | None = None) -> list[Case]:
        """The example and one round of drawn cases, or as many rounds as make `count` cases."""
        cases = [part.example]
        with self._slips():
            rng = np.random.default_rng([seed, zlib.crc32(part.name.encode())])
            while part.cases and (drawn := list(part.cases(rng))):
                if not all(isinstance(case, tuple) for case in drawn):
                    raise GraderError(
                        f"{_place(part.cases)}: each case must be a tuple of arguments, such as (x,)."
                    )
                cases += drawn
                if len(cases) >= (count or 0):
                    break
        return [tuple(map(_as_argument, case)) for case in cases[:count]]

    def key_for(self, part: Part, cases: list[Case]) -> Key:
        reference = part.plot.points if part.plot and part.plot.points else self.reference(part.name)
        with self._slips(reference):
            expected = [tuple(map(as_array, self._call(reference, part, case))) for case in cases]
            if not part.plot and any(len(outputs) != len(part.returns) for outputs in expected):
                raise ValueError(f"it must return {', '.join(part.returns)}")
            if not all(np.isfinite(output).all() for outputs in expected for output in outputs):
                raise ValueError("it gives NaN or infinity on one of the cases")
        parameters = tuple(inspect.signature(reference).parameters)
        return Key(part, parameters, cases, expected, cache(partial(self._known, part, cases)))

    def reference(self, name: str) -> Callable[..., Any]:
        if not (self.folder / f"{name}.py").is_file() or not hasattr(self._import(name), name):
            raise GraderError(
                f"The part {name} has no reference. Define {name}() in {self.folder / name}.py."
            )
        return getattr(self._import(name), name)

    def fingerprint(self) -> str:
        """Covers the whole course's solutions, because exercises may share code."""
        return digest(thing for file in read_tree(self.course, "solutions").items() for thing in file)

    def _call(self, function: Callable[..., Any], part: Part, case: Case) -> list[Any]:
        arguments = [
            self.reference(a.part) if isinstance(a, Uses) else a.copy() if isinstance(a, np.ndarray) else a
            for a in case
        ]
        with warnings.catch_warnings(action="ignore"):
            result = function(*arguments)
        if isinstance(result, tuple) and len(part.returns) == 1:
            return list(result)  # several outputs, which `returns` fails to name
        return list(result) if part.plot else split(result, len(part.returns))

    def _known(self, part: Part, cases: list[Case]) -> list[Known]:
        def outcome(form: Callable[..., Any], number: int) -> Outcome:
            try:
                outputs = self._call(form, part, cases[number])
                return tuple(None if output is ... else as_array(output) for output in outputs)
            except Exception as error:
                return f"{type(error).__name__}: {error}"

        return [
            Known(name, explanation, hint, [cache(partial(outcome, form)) for form in forms], test)
            for mistakes in self.mistakes()
            if part.name in mistakes.parts
            for name, explanation, hint, forms, test in mistakes.known.values()
        ]

    def mistakes(self) -> list[Mistakes]:
        if not (self.folder / "mistakes.py").is_file() and not (self.folder / "mistakes").is_dir():
            return []
        return [value for value in vars(self._import("mistakes")).values() if isinstance(value, Mistakes)]

    def _import(self, name: str) -> ModuleType:
        """Import from this exercise's folder.

        Its modules stay private, as other exercises reuse the names.
        """
        if name not in self._modules:
            folders = [str(self.folder), str(self.folder.parent)]
            names = {path.stem for folder in folders for path in Path(folder).iterdir()}
            names -= sys.stdlib_module_names
            theirs = _take_modules(names)  # such as a student's own computeCost, in a notebook
            sys.modules.update(self._modules)
            sys.path[:0] = folders
            try:
                with self._slips():
                    importlib.import_module(name)
            finally:
                del sys.path[:2]
                self._modules |= _take_modules(names)
                sys.modules.update(theirs)
        return self._modules[name]

    @contextmanager
    def _slips(self, function: Callable[..., Any] | None = None) -> Iterator[None]:
        """Report an error in the instructor's code by its file and line."""
        try:
            yield
        except GraderError:
            raise
        except Exception as error:
            import traceback

            places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
            places += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
            theirs = [
                f"{file}, line {line}" for file, line in places if file.startswith(str(self.folder.parent))
            ]
            place = theirs[-1] if theirs else _place(function) if function else self.folder
            text = error.msg if isinstance(error, SyntaxError) else error
            raise GraderError(
                f"{place}: {type(error).__name__}: {text}. Mend the exercise's definition."
            ) from error


def _take_modules(names: set[str]) -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in names}


def _place(function: Callable[..., Any]) -> str:
    code = getattr(function, "__code__", None)
    return f"{code.co_filename}, line {code.co_firstlineno}" if code else repr(function)


def _as_argument(value: Any) -> Any:
    """Students get plain Python numbers, and arrays of float64 unless an integer array was made."""
    if isinstance(value, np.generic):
        return value.item()
    is_whole = isinstance(value, np.ndarray) and value.dtype.kind in "biu"  # such as class labels
    return np.array(value, int if is_whole else float) if isinstance(value, list | np.ndarray) else value
