"""The classes with which an instructor describes known mistakes."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from grader.checks.base import require
from grader.course.exercise import is_advice, is_list_of
from grader.languages.base import Advice
from grader.values.kinds import Case, Value

ADD_RULE = "add() takes a name, an explanation and a hint, as text"

Function = TypeVar("Function", bound=Callable[..., Any])


class Trial(NamedTuple):
    """One call of a student's function, as a mistake's test sees it."""

    arguments: Case
    expected: tuple[Value, ...]
    got: tuple[Value, ...]  # in the expected shapes where they fit; empty after an error
    error: str  # such as "IndexError: list index out of range", or empty


class Mistake(NamedTuple):
    name: str
    explanation: Advice
    hint: Advice
    forms: list[Callable[..., Any]]
    test: Callable[[Trial], bool] | None


class Mistakes:
    """The known mistakes of some parts. Each is a small wrong implementation.

    A submission that behaves like one on every input, in results or in the error raised, is told its
    name. A wrong implementation may return `...` for an output that the mistake is not about.
    """

    def __init__(self, *parts: str) -> None:
        require(bool(parts) and is_list_of(str, parts), "Mistakes(...) takes the names of parts")
        self.parts = parts
        self.known: dict[str, Mistake] = {}

    def add(
        self, name: str, explanation: Advice, hint: Advice, test: Callable[[Trial], bool] | None = None
    ) -> Callable[[Function], Function]:
        """Decorate a wrong implementation.

        `test` widens the mistake to any work that passes it on every input.
        """
        require(name not in self.known, f"{name} is here already; give its other forms with also()")
        require(isinstance(name, str) and all(map(is_advice, (explanation, hint))), ADD_RULE)
        self.known[name] = Mistake(name, explanation, hint, [], test)
        return self.also(name)

    def also(self, name: str) -> Callable[[Function], Function]:
        """Decorate another form of a mistake."""
        require(name in self.known, f"{name} must be given to add() first")

        def register(form: Function) -> Function:
            self.known[name].forms.append(form)
            return form

        return register

    def adapted(
        self, part: str, names: Iterable[str], adapt: Callable[[Any], Callable[..., Any]]
    ) -> "Mistakes":
        """Some of these mistakes for a part with another signature.

        `adapt` wraps each wrong implementation.
        """
        other = Mistakes(part)
        for mistake in (self.known[name] for name in names):
            other.known[mistake.name] = mistake._replace(forms=list(map(adapt, mistake.forms)), test=None)
        return other
