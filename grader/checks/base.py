"""What every check can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from grader.languages.conventions import Convention
from grader.protocol import Observed
from grader.values.kinds import Case, Value
from grader.values.numbers import difference


class Target(NamedTuple):
    """What one output of one call is judged against."""

    value: Value
    arguments: Case = ()
    noise: float = 0  # how far rounding alone can move the value
    is_typical: bool = False  # the last case, which is the most like real data


class Flaw(NamedTuple):
    """Why an output is not right."""

    message: str = ""  # about "it", the output; empty if its content just differs
    path: tuple[Value, ...] = ()  # the indices or keys that lead to the first difference
    got: Value = None  # what is there
    expected: Value = None
    mistake: str | None = None  # with a hint, if the check can say by itself what went wrong
    hint: str = ""
    is_certain: bool = True


class Check(ABC):
    """Judges one output against the reference's, and says where they first differ."""

    observes: Observed = "numbers"  # what the child must record
    convention: Convention | None = None
    tolerance: float = 0  # relative

    @abstractmethod
    def flaw(self, got: Value, target: Target) -> Flaw | None:
        """None if `got` is right."""

    def expect(self, output: Value, arguments: Case) -> Value:
        """The value to keep in the answer key, given the reference's output."""
        return output

    def notes(self, got: Value, target: Target) -> Iterable[str]:
        """What could be better in an output that passed."""
        return ()

    def compare(self, ours: Value, theirs: Value, target: Target) -> tuple[bool, float]:
        """Whether two programs' outputs amount to the same, and their relative difference."""
        agree = self.flaw(theirs, target._replace(value=ours)) is None
        gap = difference(theirs, ours)
        return agree, 0 if agree and gap > 1 else gap

    def describe(self, got: Value, target: Target, show: Callable[[Value], str]) -> str:
        return show(got)

    def describe_target(self, target: Target, show: Callable[[Value], str]) -> str:
        return show(target.value)

    def chart(self, got: Value, target: Target) -> dict[str, Any] | None:
        """A picture of the output for the report, if it has one."""
        return None

    def settings(self) -> dict[str, Any]:
        """The arguments that make this check again, as plain data for a handout."""
        return vars(self)


def require(condition: object, rule: str) -> None:
    """For a mistake in an exercise's definition. The course adds the file and line."""
    if not condition:
        raise ValueError(rule)
