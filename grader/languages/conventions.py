"""The ways in which Octave writes a value differently. An exercise names them in `Part(conventions=...)`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from grader.files import digest
from grader.values.encoding import encode
from grader.values.kinds import Case, Other, Value
from grader.values.numbers import as_numbers, inexact
from grader.values.showing import describe

Shapes = Sequence[tuple[int, ...]]


class Convention(ABC):
    """`from_octave` is given whatever a student returned, and leaves alone what it cannot translate."""

    meaning = ""  # how the two languages differ, for a student who has used the other's way

    @abstractmethod
    def to_octave(self, value: Value, arguments: Case) -> Value: ...

    @abstractmethod
    def from_octave(self, value: Value, arguments: Case) -> Value: ...

    def settings(self, cases: Sequence[Case]) -> dict[str, Any]:
        """The arguments that make it again for these cases, as plain data for a handout."""
        return {}


class OneBased(Convention):
    """Labels or indices."""

    meaning = "Labels and indices count from 0 in Python, and from 1 in Octave."

    def to_octave(self, value: Value, arguments: Case) -> Value:
        return _shifted(value, 1)

    def from_octave(self, value: Value, arguments: Case) -> Value:
        return _shifted(value, -1)


def _shifted(value: Value, step: int) -> Value:
    if type(value) in (list, tuple, set):
        return type(value)(_shifted(item, step) for item in value)
    return value + step if isinstance(value, int | float | np.ndarray) else value


class Unrolled(Convention):
    """Matrices laid end to end in one vector. `shapes` gives their shapes from the part's arguments."""

    meaning = "A matrix is unrolled row by row in Python, and column by column in Octave."

    def __init__(self, shapes: Callable[..., Shapes] | Mapping[str, Shapes]) -> None:
        self._shapes = shapes  # in a handout, a table with an entry for each case

    def to_octave(self, value: Value, arguments: Case) -> Value:
        return self._reordered(value, arguments, "C", "F")

    def from_octave(self, value: Value, arguments: Case) -> Value:
        return self._reordered(value, arguments, "F", "C")

    def _reordered(self, value: Value, arguments: Case, old: Any, new: Any) -> Value:
        shapes = self._shapes_for(arguments)
        ends = np.cumsum([np.prod(shape) for shape in shapes])
        if not isinstance(value, np.ndarray) or value.squeeze().shape != (ends[-1],):
            return value
        pieces = zip(np.split(value.ravel(), ends[:-1]), shapes, strict=True)
        return np.concatenate([piece.reshape(shape, order=old).ravel(new) for piece, shape in pieces])

    def _shapes_for(self, arguments: Case) -> Shapes:
        return self._shapes(*arguments) if callable(self._shapes) else self._shapes[_name_of(arguments)]

    def settings(self, cases: Sequence[Case]) -> dict[str, Any]:
        shapes = {
            _name_of(case): [list(map(int, shape)) for shape in self._shapes_for(case)] for case in cases
        }
        return {"shapes": shapes}


def _name_of(arguments: Case) -> str:
    return digest([encode(arguments, np.inf)])[:16]


class Diagonal(Convention):
    """A vector that Octave keeps as a diagonal matrix."""

    meaning = "These values are a flat vector in Python, and a diagonal matrix in Octave."

    def to_octave(self, value: Value, arguments: Case) -> Value:
        is_vector = isinstance(value, np.ndarray) and value.squeeze().ndim <= 1
        return np.diag(value.ravel()) if is_vector else value

    def from_octave(self, value: Value, arguments: Case) -> Value:
        if not isinstance(value, np.ndarray):
            return value
        if value.ndim == 2 and value.shape[0] == value.shape[1] and value.size:
            sizes = abs(inexact(value))
            if not (sizes - np.diag(sizes.diagonal()) > 1e-10 * sizes.max()).any():
                return value.diagonal()
        return Other(f"{describe(value)}, not a diagonal matrix")


class Logical(Convention):
    """Zeros and ones that Octave keeps as false and true."""

    def to_octave(self, value: Value, arguments: Case) -> Value:
        numbers = as_numbers(value)
        return numbers != 0 if isinstance(numbers, np.ndarray) else value

    def from_octave(self, value: Value, arguments: Case) -> Value:
        return value


CONVENTIONS: list[type[Convention]] = [Diagonal, Logical, OneBased, Unrolled]
