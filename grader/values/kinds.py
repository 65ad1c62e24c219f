"""The kinds of value that Python does not have by itself."""

from typing import Any, NamedTuple

import numpy as np

# None, bool, int, float, complex, text, a list, tuple, set or dict of values, an array, or a class below.
Value = Any
Case = tuple[Value, ...]  # the arguments of one call

UNLIMITED = (-np.inf, np.inf)


class Uses(NamedTuple):
    """An argument that stands for a function: another part's (the student's own), or a provided one."""

    part: str


class Method:
    """One step of a script that tests a class: call this method, or read this attribute.

    >>> example = (10, Method("deposit", 5), Method("balance"))  # Account(10), then the two steps
    """

    def __init__(self, name: str, *arguments: Value) -> None:
        self.name, self.arguments = name, arguments


class Raised(NamedTuple):
    """An exception, placed at the last line of the student's own that it passed through."""

    kind: str  # the exception's name, an Octave error's identifier, or how the run was stopped
    text: str = ""
    file: str = ""
    line: int = 0
    bases: tuple[str, ...] = ()  # the names of the classes that it derives from

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"


class Other(NamedTuple):
    """Something that has no encoding, or is too large. It is equal to no expected value."""

    description: str


class Series(NamedTuple):
    """Points drawn in one style."""

    points: np.ndarray  # (k, 2)
    marker: str  # empty for none
    color: tuple[float, ...]  # red, green and blue
    joined: bool
    traits: tuple[str, ...] = ("", "", "")  # the marker's face, edge and size, only to tell it from another

    @property
    def style(self) -> tuple[object, ...]:
        return self.marker, self.color, *self.traits


class Axes(NamedTuple):
    xlabel: str
    ylabel: str
    series: list[Series]
    limits: tuple[tuple[float, ...], ...] = (UNLIMITED, UNLIMITED)  # across and up, where they were set
    bars: np.ndarray = np.empty((0, 3))  # the left edge, right edge and height of each


class Drawing(NamedTuple):
    """What could be seen on each set of axes, whenever it was shown or saved, and at the end."""

    axes: list[Axes]
