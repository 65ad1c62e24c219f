"""The classes with which an instructor writes an exercise. See docs/writing-exercises.md."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np

TOLERANCE = 1e-8

Case = tuple[Any, ...]  # the arguments of one call
Function = TypeVar("Function", bound=Callable[..., Any])


class Plot(NamedTuple):
    """What a part must draw. `points` maps its arguments to groups of points, each of shape (k, 2).

    Every group must be drawn as markers, in a style of its own. `across` and `up` are words that
    show what an axis label means, the plainest first; an axis that has some must be labelled.
    """

    points: Callable[..., Sequence[np.ndarray]] | None
    across: Sequence[str] = ()
    up: Sequence[str] = ()
    marker: str = ""  # another marker or colour earns only a note
    color: str = ""  # red, green or blue


@dataclass(frozen=True, repr=False, eq=False)
class Part:
    """One function to write. Its reference solution is the function `name` in the file `name`.py."""

    name: str
    returns: Sequence[str] = ()  # the names of its outputs
    example: Case = ()  # small enough to work by hand
    cases: "Callable[[np.random.Generator], Iterable[Case]] | None" = None  # more inputs, smallest first
    points: float = 0  # none makes the part optional
    hints: Sequence[str] = ()  # gentlest first
    needs: Mapping[str, Sequence[str]] = field(
        default_factory=dict
    )  # earlier part -> outputs that rest on it
    plot: Plot | None = None
    tolerance: float = TOLERANCE  # relative to the largest number in each output

    def __post_init__(self) -> None:
        _require(
            isinstance(self.name, str) and self.name.isidentifier(),
            "a part's name is its function's, as text",
        )
        for label in ("returns", "hints"):
            _require(_is_list_of(str, getattr(self, label)), f"{label} must be a list of strings")
        _require(
            bool(self.returns) != bool(self.plot), f"{self.name} needs either returns=[...] or plot=Plot(...)"
        )
        _require(isinstance(self.example, tuple), "example must be a tuple of arguments, such as (x,)")
        _require(
            self.cases is None or callable(self.cases), "cases must be a function that takes a generator"
        )
        _require(
            isinstance(self.points, int | float) and self.points >= 0, "points must be a number, 0 or more"
        )
        _require(0 <= self.tolerance < 1, "tolerance must be a small number, such as 1e-6")
        _require(isinstance(self.needs, Mapping), "needs must map a part's name to a list of outputs")
        for outputs in self.needs.values():
            _require(set(outputs) <= set(self.returns), f"needs names outputs that are not in {self.returns}")


@dataclass(frozen=True, repr=False, eq=False)
class Exercise:
    title: str
    parts: Sequence[Part]
    walkthroughs: Sequence[str] = ()  # scripts in the exercise's folder, for `grade run`

    def __post_init__(self) -> None:
        _require(_is_list_of(Part, self.parts), "parts must be a list of Part(...)")
        _require(_is_list_of(str, self.walkthroughs), "walkthroughs must be a list of file names")
        _require(any(part.points for part in self.parts), "at least one part must have points")
        names = [part.name for part in self.parts]
        _require(len(set(names)) == len(names), "two parts have the same name")
        for position, part in enumerate(self.parts):
            for need in part.needs:
                _require(need in names[:position], f"{part.name} needs {need}, which is not an earlier part")


class Trial(NamedTuple):
    """One call of a student's function, as a mistake's test sees it."""

    arguments: Case
    expected: tuple[np.ndarray, ...]
    got: tuple[np.ndarray, ...]  # in the expected shapes where they fit; empty after an error
    error: str  # such as "IndexError: list index out of range", or empty


class Mistake(NamedTuple):
    name: str
    explanation: str
    hint: str
    forms: list[Callable[..., Any]]
    test: Callable[[Trial], bool] | None


class Mistakes:
    """The known mistakes of some parts. Each is a small wrong implementation.

    A submission that behaves like one on every input, in results or in the error raised, is told its
    name. A wrong implementation may return `...` for an output that the mistake is not about.
    """

    def __init__(self, *parts: str) -> None:
        _require(bool(parts) and _is_list_of(str, parts), "Mistakes(...) takes the names of parts")
        self.parts = parts
        self.known: dict[str, Mistake] = {}

    def add(
        self, name: str, explanation: str, hint: str, test: Callable[[Trial], bool] | None = None
    ) -> Callable[[Function], Function]:
        """Decorate a wrong implementation.

        `test` widens the mistake to any work that passes it on every input.
        """
        _require(name not in self.known, f"{name} is here already; give its other forms with also()")
        self.known[name] = Mistake(name, explanation, hint, [], test)
        return self.also(name)

    def also(self, name: str) -> Callable[[Function], Function]:
        """Decorate another form of a mistake."""
        _require(name in self.known, f"{name} must be given to add() first")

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


def _is_list_of(kind: type, things: object) -> bool:
    return isinstance(things, list | tuple) and all(isinstance(thing, kind) for thing in things)


def _require(condition: bool, rule: str) -> None:
    if not condition:
        raise ValueError(rule)
