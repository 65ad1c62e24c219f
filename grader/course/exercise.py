"""The classes with which an instructor writes an exercise. See docs/writing-exercises.md."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from grader.checks import Check, Close, Plot
from grader.checks.base import require
from grader.checks.close import TOLERANCE
from grader.languages.base import Advice
from grader.languages.conventions import Convention
from grader.languages.known import LANGUAGES
from grader.protocol import Observed
from grader.values.kinds import Case, Method


@dataclass(frozen=True, repr=False, eq=False)
class Part:
    """One thing to score: a function, or one aspect of it, as in "cost.gradient".

    Its reference solution is in the file named after the function.
    """

    name: str
    returns: Sequence[str] | Mapping[str, Check | None] = ()  # its outputs, and how each is judged
    example: Case = ()  # small enough to work by hand
    cases: "Callable[[np.random.Generator], Iterable[Case]] | None" = None  # more inputs, smallest first
    points: float = 0  # none makes the part optional
    hints: Sequence[Advice] = ()  # gentlest first
    needs: Mapping[str, Sequence[str]] = field(default_factory=dict)  # earlier part -> outputs resting on it
    plot: Plot | None = None  # short for a last output called "plot"
    tolerance: float = TOLERANCE  # for outputs that are just named
    _: KW_ONLY
    arrays: bool = True  # whether lists of numbers arrive as arrays, and results count as numbers
    raises: type[Exception] | tuple[type[Exception], ...] = ()  # what the reference may raise
    forbids: Sequence[str] = ()
    timeout: float | None = None
    conventions: Mapping[str, Convention] = field(default_factory=dict)  # by parameter or output
    either_shape: Sequence[str] = ()  # flat parameters that work may take for columns
    random: bool = False  # the same call must give different results
    answer: Callable[..., Any] | None = None  # a quicker way to the results of a slow reference

    def __post_init__(self) -> None:
        is_name = isinstance(self.name, str) and all(map(str.isidentifier, self.name.split(".", 1)))
        require(is_name, 'a part\'s name is its function\'s, as text, such as "cost" or "cost.gradient"')
        self._check_outputs()
        require(isinstance(self.example, tuple), "example must be a tuple of arguments, such as (x,)")
        require(self.cases is None or callable(self.cases), "cases must be a function that takes a generator")
        require(self.answer is None or callable(self.answer), "answer must be a function of the arguments")
        require(_is_number(self.points) and self.points >= 0, "points must be a number, 0 or more")
        is_time = self.timeout is None or _is_number(self.timeout) and 0 < self.timeout <= 3600
        require(is_time, "timeout must be a number of seconds, up to 3600")
        are_hints = isinstance(self.hints, list | tuple) and all(map(is_advice, self.hints))
        require(are_hints, "hints must be a list of strings")
        for label in ("forbids", "either_shape"):
            require(is_list_of(str, getattr(self, label)), f"{label} must be a list of strings")
        are_errors = all(isinstance(kind, type) and issubclass(kind, Exception) for kind in self.exceptions)
        require(are_errors, "raises must be an exception's class, such as ValueError, or a tuple of them")
        is_table = isinstance(self.conventions, Mapping) and is_list_of(
            Convention, [*self.conventions.values()]
        )
        require(is_table, "conventions must map names to conventions, such as {'y': OneBased()}")

    def _check_outputs(self) -> None:
        if isinstance(self.returns, Mapping):
            is_sound = is_list_of(str, [*self.returns]) and is_list_of(Check | None, [*self.returns.values()])
            require(is_sound, "returns must map each output's name to a check, such as Close(), or to None")
        else:
            require(is_list_of(str, self.returns), "returns must be a list of strings, or a dict of checks")
        require(isinstance(self.plot, Plot | None), "plot must be a Plot(...)")
        require(any(self.checks.values()), f"{self.name} needs an output to judge: give returns or plot")
        require(isinstance(self.needs, Mapping), "needs must map a part's name to a list of outputs")
        for outputs in self.needs.values():
            is_known = is_list_of(str, outputs) and set(outputs) <= set(self.checks)
            require(is_known, f"needs must give lists of outputs, from {list(self.checks)}")

    @property
    def function(self) -> str:
        return self.name.partition(".")[0]

    @cached_property
    def checks(self) -> dict[str, Check | None]:
        """Each output's check, in the order of the outputs."""
        named = (
            self.returns
            if isinstance(self.returns, Mapping)
            else dict.fromkeys(self.returns, Close(self.tolerance))
        )
        return {**named, **({"plot": self.plot} if self.plot else {})}

    @cached_property
    def observed(self) -> tuple[Observed, ...]:
        """How a child is to record each output."""
        is_plain = not self.arrays or any(isinstance(each, Method) for each in self.example)
        kinds = (check.observes if check else "numbers" for check in self.checks.values())
        return tuple("value" if is_plain and kind == "numbers" else kind for kind in kinds)

    @property
    def returned(self) -> list[str]:
        """The names of the outputs that come back from the call, rather than being drawn."""
        return [name for name, kind in zip(self.checks, self.observed, strict=True) if kind != "drawing"]

    @property
    def exceptions(self) -> tuple[type[Exception], ...]:
        return self.raises if isinstance(self.raises, tuple) else (self.raises,)

    def convention_of(self, name: str) -> Convention | None:
        check = self.checks.get(name)
        return self.conventions.get(name) or (check.convention if check else None)


@dataclass(frozen=True, repr=False, eq=False)
class Exercise:
    title: str
    parts: Sequence[Part]
    walkthroughs: Sequence[str] = ()  # scripts in the exercise's folder, for `grade run`
    replaces: Sequence[str] = ()  # provided or data files that take the place of a submission's own

    def __post_init__(self) -> None:
        require(isinstance(self.title, str), "the title comes first, as text")
        require(is_list_of(Part, self.parts), "parts must be a list of Part(...)")
        for label in ("walkthroughs", "replaces"):
            require(is_list_of(str, getattr(self, label)), f"{label} must be a list of file names")
        require(any(part.points for part in self.parts), "at least one part must have points")
        require(len({part.name for part in self.parts}) == len(self.parts), "two parts have the same name")
        for position, part in enumerate(self.parts):
            for need in part.needs:
                is_earlier = self.parts_of(need) and set(self.parts_of(need)) <= set(self.parts[:position])
                require(is_earlier, f"{part.name} needs {need}, which is not an earlier part")

    def parts_of(self, name: str) -> list[Part]:
        """The part with this name, or all the parts of the function with this name."""
        return [part for part in self.parts if name in (part.name, part.function)]


def is_list_of(kind: Any, things: object) -> bool:
    return isinstance(things, list | tuple) and all(isinstance(thing, kind) for thing in things)


def is_advice(advice: object) -> bool:
    names = {language.name for language in LANGUAGES}
    by_language = (
        isinstance(advice, Mapping) and advice.keys() <= names and is_list_of(str, [*advice.values()])
    )
    return isinstance(advice, str) or by_language


def _is_number(thing: object) -> bool:
    return isinstance(thing, int | float) and np.isfinite(thing)
