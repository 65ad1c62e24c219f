"""An exercise ready for grading, and the answer key that it gives for a part and a seed."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from grader.child.protocol import plain_name
from grader.course.exercise import Case, Exercise, Part, Trial
from grader.errors import GraderError

# What a known mistake does on one case: its outputs (None where it has no say), or the error it raises.
Outcome = tuple[np.ndarray | None, ...] | str


class Known(NamedTuple):
    name: str
    explanation: str
    hint: str
    forms: list[Callable[[int], Outcome]]  # by the number of the case, worked out only when asked
    test: Callable[[Trial], bool] | None = None


class Key(NamedTuple):
    part: Part
    parameters: tuple[str, ...]
    cases: list[Case]
    expected: list[tuple[np.ndarray, ...]]  # for a plot, the groups of points
    known: Callable[[], list[Known]]  # loaded only for a failure


class Definition(ABC):
    """An exercise in a course: `Live` with its solutions at hand, `Frozen` in a handout."""

    exercise: Exercise
    fixed_seed: int | None = None

    def __init__(self, course: Path, name: str) -> None:
        self.course, self.name = course, name

    @abstractmethod
    def key(self, part: Part, seed: int) -> Key: ...

    @abstractmethod
    def fingerprint(self) -> str:
        """Changes whenever a verdict could."""

    def part(self, name: str) -> Part:
        parts = {plain_name(part.name): part for part in self.exercise.parts}
        if part := parts.get(plain_name(name.removesuffix(".py"))):
            return part
        names = ", ".join(part.name for part in self.exercise.parts)
        raise GraderError(f"{self.name} has no part called {name}. Its parts are {names}.")
