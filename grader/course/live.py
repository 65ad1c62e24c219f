"""An exercise with its solutions at hand: fresh inputs for every seed, and answers from the references."""

import inspect
import io
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from grader.checks.base import require
from grader.course import inputs, noise
from grader.course.exercise import Exercise, Part
from grader.course.importing import Importer, exists
from grader.course.key import NO_SAY, REPEATS, Answers, Definition, Key, Known, Outcome
from grader.course.scaffold import COMMON
from grader.errors import GraderError
from grader.files import read_tree, write_new
from grader.languages.python import calling
from grader.values.encoding import normal
from grader.values.kinds import Case, Raised, Value

if TYPE_CHECKING:
    from grader.course.mistakes import Mistakes

Function = Callable[..., Any]
T = TypeVar("T")


class Live(Definition):
    def __init__(self, course: Path, name: str) -> None:
        super().__init__(course, name)
        self.folder = course / "solutions" / name
        self._importer = Importer(course)
        self._keys: dict[tuple[str, int], Key] = {}
        exercise = getattr(self._import(self.folder / "exercise"), "exercise", None)
        if not isinstance(exercise, Exercise):
            raise GraderError(f"{self.folder / 'exercise.py'} must set `exercise = Exercise(...)`.")
        self.exercise = exercise

    def key(self, part: Part, seed: int) -> Key:
        if (part.name, seed) not in self._keys:
            self._keys[part.name, seed] = self.unanswered_key(part, self.draw(part, seed))
        return self._keys[part.name, seed]

    def draw(self, part: Part, seed: int, count: int | None = None) -> list[Case]:
        """The example and one round of drawn cases, or as many rounds as make `count` cases."""
        with self.blaming(part):
            cases = [inputs.as_case(part.example, part.arrays)]
        with self.blaming(part, part.cases):
            rng = np.random.default_rng([seed, zlib.crc32(part.name.encode())])
            while part.cases and (drawn := list(part.cases(rng))):
                cases += [inputs.as_case(case, part.arrays) for case in drawn]
                if len(cases) >= (count or 0):
                    break
        cases = cases[:count]
        return cases + cases[-1:] * (REPEATS - 1) if part.random else cases

    def key_for(self, part: Part, cases: list[Case]) -> Key:
        key = self.unanswered_key(part, cases)
        key.answers()
        return key

    def check(self) -> None:
        """Raise now if the exercise's definition has a mistake that any grading would come to."""
        for key in (self.key(part, 0) for part in self.exercise.parts):
            key.answers()
            key.known()

    def unanswered_key(self, part: Part, cases: list[Case]) -> Key:
        parameters = self.parameters(part.function)
        with self.blaming(part):
            for name in [*part.conventions, *part.either_shape]:
                require(name in (*parameters, *part.checks), f"{name} is not a parameter or an output")
        answers, known = partial(self._answers, part, cases), cache(partial(self._known, part, cases))
        return Key(part, parameters, cases, answers, known)

    def _answers(self, part: Part, cases: list[Case]) -> Answers:
        expected = [self.expected(part, case) for case in cases]
        rerun = partial(self.expected, part)
        noises = [noise.measure(part, *pair, rerun) for pair in zip(cases, expected, strict=True)]
        return Answers(expected, noises)

    def expected(self, part: Part, case: Case) -> tuple[Value, ...]:
        """What each output is judged against on this case."""
        outputs: dict[str, Value] = {}
        if part.returned:
            reference = part.answer or self.reference(part.function)
            with self.blaming(part, reference):
                try:
                    outputs = inputs.sound_outputs(part, self._call(reference, part, case))
                except part.exceptions as error:
                    kind = next(kind for kind in part.exceptions if isinstance(error, kind))
                    return (Raised(kind.__name__),) * len(part.checks)
        with self.blaming(part):
            for name, convention in part.conventions.items():  # tried here, where a mistake has its line
                convention.to_octave(outputs.get(name), case)
            return tuple(
                check and check.expect(outputs.get(name), case) for name, check in part.checks.items()
            )

    def parameters(self, function: str) -> tuple[str, ...]:
        """Read from the file, so that a reference's imports cost nothing until it is needed."""
        if found := inputs.parameters_in(self.folder / f"{function}.py", function):
            return found
        is_drawn = not any(part.returned for part in self.exercise.parts_of(function))
        if found is not None or (is_drawn and not exists(self.folder / function)):
            return ()
        with self.blaming(self.part(function)):
            return tuple(inspect.signature(self.reference(function)).parameters)

    def reference(self, name: str) -> Function:
        """A part's function, or a provided one."""
        path = self.folder / name
        if not self.exercise.parts_of(name):
            homes = (self.course / "exercises" / folder for folder in (self.name, COMMON))
            files = (file for home in homes for file in sorted(home.glob("*.py")))
            provided = (f for f in files if f.name in self.provided.files and inputs.defines(f, name))
            if not (file := next(provided, None)):
                raise ValueError(f'Uses("{name}") names no part, and no function in exercises/{self.name}')
            path = file.with_suffix("")
        if not exists(path) or not callable(function := getattr(self._import(path), name, None)):
            raise GraderError(f"The part {name} has no reference. Define {name}() in {path}.py.")
        return function

    def mistakes(self) -> "list[Mistakes]":
        from grader.course.mistakes import Mistakes

        if not exists(self.folder / "mistakes"):
            return []
        module = self._import(self.folder / "mistakes")
        return [value for value in vars(module).values() if isinstance(value, Mistakes)]

    def _known(self, part: Part, cases: list[Case]) -> list[Known]:
        def outcome(form: Function, number: int) -> Outcome:
            try:
                outputs = self._call(form, part, cases[number])
            except Exception as error:
                return f"{type(error).__name__}: {error}"
            unjudged = [n for n, check in enumerate(part.checks.values()) if not check]
            return tuple(
                NO_SAY if out is ... or n in unjudged else normal(out) for n, out in enumerate(outputs)
            )

        return [
            Known(name, explanation, hint, [cache(partial(outcome, form)) for form in forms], test)
            for mistakes in self.mistakes()
            if part.name in mistakes.parts or part.function in mistakes.parts
            for name, explanation, hint, forms, test in mistakes.known.values()
        ]

    def _call(self, function: Function, part: Part, case: Case) -> list[Value]:
        result = self._at_home(lambda: calling.call(function, calling.fresh_arguments(case, self.reference)))
        if isinstance(result, tuple) and part.observed == ("numbers",) and len(result) > 1:
            return list(result)  # several outputs, which `returns` fails to name
        return calling.outputs_in(result, part.observed)

    def _import(self, path: Path) -> ModuleType:
        with self.blaming(None):
            return self._at_home(lambda: self._importer.module(path))

    def _at_home(self, action: Callable[[], T]) -> T:
        """Run the course's code quietly, and where it finds the provided or data files that it names."""
        with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
            try:
                return action()
            except FileNotFoundError:
                with self._home() as home, chdir(home):
                    return action()

    @contextmanager
    def _home(self) -> Iterator[Path]:
        """A folder that has the provided and data files, by each path that code may use."""
        from tempfile import TemporaryDirectory

        data = f"data/{self.name}"
        files = read_tree(self.course / data) | read_tree(self.course / "exercises" / self.name)
        files |= read_tree(self.course, data) | read_tree(self.course, f"exercises/{self.name}")
        with TemporaryDirectory() as scratch:
            write_new(Path(scratch), read_tree(self.course, data))
            write_new(Path(scratch, "exercises", self.name), files)
            yield Path(scratch, "exercises", self.name)

    @contextmanager
    def blaming(self, part: Part | None, function: Function | None = None) -> Iterator[None]:
        """Report an error in the course's code by its file and line, or else the function's or the part's."""
        try:
            yield
        except GraderError:
            raise
        except (Exception, SystemExit) as error:
            import traceback

            places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
            places += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
            homes = tuple(str(self.course / folder) for folder in ("solutions", "exercises"))
            theirs = [f"{file}, line {line}" for file, line in places if file.startswith(homes)]
            place = theirs[-1] if theirs else _place_of(function) or self._place_of_part(part)
            text = error.msg if isinstance(error, SyntaxError) else error
            raise GraderError(
                f"{place}: {type(error).__name__}: {str(text).rstrip('.')}. Fix the exercise's definition."
            ) from error

    def _place_of_part(self, part: Part | None) -> str:
        file = self.folder / "exercise.py"
        lines = file.read_text("utf-8", "replace").split("\n")
        names = (f'"{part.name}"', f"'{part.name}'") if part else ()
        return (
            f"{file}, line {next((n for n, line in enumerate(lines, 1) if any(s in line for s in names)), 1)}"
        )


def _place_of(function: Function | None) -> str:
    code = getattr(function, "__code__", None)
    return f"{code.co_filename}, line {code.co_firstlineno}" if code else ""
