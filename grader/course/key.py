"""An exercise ready for grading, and the answer key that it gives for a part and a seed."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader.checks.base import Target
from grader.course.exercise import Exercise, Part
from grader.course.provided import Provided
from grader.errors import GraderError
from grader.files import digest, shared_stamps
from grader.languages.base import Advice
from grader.protocol import plain_name
from grader.submission.finding import Code, Layout, find_functions
from grader.submission.reading import Submission
from grader.values.kinds import Case, Other, Raised, Value

if TYPE_CHECKING:
    from grader.course.mistakes import Trial
    from grader.run.runner import Runner

NO_SAY = Other("...")  # in place of an output that a known mistake is not about
REPEATS = 4  # of the last case, for a part that draws random numbers

# What a known mistake does on one case: its outputs, its error as text, or None if that is not known.
Outcome = tuple[Value, ...] | str | None


class Known(NamedTuple):
    name: str
    explanation: Advice
    hint: Advice
    forms: list[Callable[[int], Outcome]]  # by the number of the case, worked out only when asked
    test: "Callable[[Trial], bool] | None" = None


class Answers(NamedTuple):
    """For each case and output."""

    expected: list[tuple[Value, ...]]  # None if it is not judged; a `Raised` if the call must raise
    noise: list[tuple[float, ...]]  # how far rounding alone can move it


class Key:
    """The answers may be left to work out, so that a child can be busy with the cases meanwhile."""

    def __init__(
        self,
        part: Part,
        parameters: tuple[str, ...],
        cases: list[Case],
        answers: Answers | Callable[[], Answers],
        known: Callable[[], list[Known]],  # loaded only for a failure
    ) -> None:
        self.part, self.parameters, self.cases, self.known = part, parameters, cases, known
        self._answers = answers

    @property
    def is_worked_out(self) -> bool:
        return isinstance(self._answers, Answers)

    def answers(self) -> Answers:
        if not isinstance(self._answers, Answers):
            self._answers = self._answers()
        return self._answers

    @property
    def expected(self) -> list[tuple[Value, ...]]:
        return self.answers().expected

    def target(self, number: int, output: int) -> Target:
        (expected, noise), case = self.answers(), self.cases[number]
        return Target(expected[number][output], case, noise[number][output], case is self.cases[-1])

    def only(self, number: int) -> "Key":
        """For just this case."""
        expected, noise = self.answers()
        answers = Answers([expected[number]], [noise[number]])
        return Key(self.part, self.parameters, [self.cases[number]], answers, self.known)

    def raised(self, number: int) -> Raised | None:
        """The exception that the reference raises on this case."""
        first = self.expected[number][0]
        return first if isinstance(first, Raised) else None


class Definition(ABC):
    """An exercise in a course: `Live` with its solutions at hand, `Frozen` in a handout."""

    exercise: Exercise
    fixed_seed: int | None = None

    def __init__(self, course: Path, name: str) -> None:
        self.course, self.name = course, name

    @abstractmethod
    def key(self, part: Part, seed: int) -> Key: ...

    @abstractmethod
    def parameters(self, function: str) -> tuple[str, ...]: ...

    def lend(self, runner: "Runner") -> None:  # noqa: B027
        """Give it the means to run any code of its own that is not to be trusted."""

    @cached_property
    def signatures(self) -> dict[str, tuple[str, ...]]:
        """The parameters of each function that students write."""
        return {part.function: self.parameters(part.function) for part in self.exercise.parts}

    @cached_property
    def provided(self) -> Provided:
        return Provided(self.course, self.name, self.exercise)

    def layout_of(self, submission: Submission) -> Layout:
        return find_functions(submission, self.name, self.signatures, self._strayness)

    def _strayness(self, file: str, code: Code) -> tuple[bool, ...]:
        from grader.course.others import strayness  # most work has only one definition of each function

        return strayness(self, file, code)

    def fingerprint(self) -> str:
        """Changes whenever a verdict could. It covers other exercises too, as they may share code or data."""
        return digest([*shared_stamps(self.course), *self.provided.files.items()])

    def parts_called(self, name: str) -> list[Part]:
        """The part, or all the parts of the function, that a user means by this name."""
        wanted = plain_name(name.removesuffix(".py").removesuffix(".m"))
        parts = self.exercise.parts
        if found := [part for part in parts if wanted in (plain_name(part.name), plain_name(part.function))]:
            return found
        names = ", ".join(part.name for part in parts)
        raise GraderError(f"{self.name} has no part called {name}. Its parts are {names}.")

    def part(self, name: str) -> Part:
        return min(self.parts_called(name), key=lambda part: part.name != name)
