"""Checks for an output that has one right value."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from grader.checks.base import Check, Flaw, Target, require
from grader.languages.conventions import OneBased
from grader.values.kinds import Value
from grader.values.numbers import as_numbers, fitted, inexact, largest
from grader.values.showing import describe, show

TOLERANCE = 1e-8
NUMBER = int | float | complex


class Close(Check):
    """Numbers may differ by `tolerance` times the largest expected one. All else must be equal."""

    def __init__(self, tolerance: float = TOLERANCE) -> None:
        is_small = isinstance(tolerance, int | float) and 0 <= tolerance < 1
        require(is_small, "tolerance must be a small number, such as 1e-6")
        self.tolerance = tolerance

    def flaw(self, got: Value, target: Target) -> Flaw | None:
        return self._flaw(got, target.value, target.noise if self.tolerance else 0)

    def _flaw(self, got: Value, expected: Value, noise: float) -> Flaw | None:
        if isinstance(expected, np.ndarray):
            return self._in_array(got, expected, noise)
        if isinstance(got, np.ndarray) and got.ndim == 0:
            got = got.item()
        if isinstance(expected, NUMBER) and isinstance(got, NUMBER):
            return None if self._is_close(got, expected, noise) else Flaw("", (), got, expected)
        if type(got) is not type(expected) or isinstance(got, list | tuple) and len(got) != len(expected):
            return _unlike(got, expected)
        if isinstance(expected, list | tuple):
            return self._in_items(range(len(expected)), got, expected, noise)
        if isinstance(expected, dict):
            return _in_keys(got, expected) or self._in_items(expected, got, expected, noise)
        if isinstance(expected, set) and got != expected and len(got) == len(expected):  # perhaps by rounding
            flaw = self._flaw(sorted(got, key=show), sorted(expected, key=show), noise)
            return flaw and Flaw("", (), got, expected)
        return None if got == expected else Flaw("", (), got, expected)

    def _is_close(self, got: Any, expected: Any, noise: float) -> bool:
        if got == expected or (got != got and expected != expected):  # or both are NaN
            return True
        if isinstance(got, bool) or isinstance(got, int) and isinstance(expected, int):
            return False
        try:
            gap = abs(got - expected)
            room = max(self.tolerance * abs(expected), noise)
        except OverflowError:
            return False
        return gap < np.inf and gap <= (min(room, 1e-3) if isinstance(expected, int) else room)

    def _in_array(self, got: Value, expected: np.ndarray, noise: float) -> Flaw | None:
        array = fitted(got, expected)
        if array is None:
            numbers = as_numbers(got)
            wanted = describe(expected) if isinstance(numbers, np.ndarray) else "numbers"
            return Flaw(f"should be {wanted}, but it is {describe(numbers)}")
        wrong = array != expected
        if self.tolerance and wrong.any():
            room = max(self.tolerance * largest(expected), noise)
            with np.errstate(all="ignore"):
                wrong = wrong & ~(abs(inexact(array) - expected) <= room)
            wrong = wrong & ~(np.isnan(array) & np.isnan(expected))
        if not wrong.any():
            return None
        index = tuple(np.argwhere(wrong)[0].tolist())
        return Flaw(_not_finite(array, expected), index, array[index].item(), expected[index].item())

    def _in_items(self, keys: Iterable[Value], got: Value, expected: Value, noise: float) -> Flaw | None:
        for key in keys:
            if flaw := self._flaw(got[key], expected[key], noise):
                if flaw.message and not flaw.path:
                    flaw = flaw._replace(got=got[key], expected=expected[key])
                return flaw._replace(path=(key, *flaw.path))
        return None


class Exact(Close):
    """Whole numbers, labels or text: no tolerance."""

    def __init__(self) -> None:
        super().__init__(0)

    def settings(self) -> dict[str, Any]:
        return {}


class Indices(Exact):
    """Positions, which count from 0 in Python and from 1 in Octave."""

    convention = OneBased()


def _unlike(got: Value, expected: Value) -> Flaw:
    return Flaw(f"should be {describe(expected)}, but it is {describe(got)}")


def _in_keys(got: dict[Value, Value], expected: dict[Value, Value]) -> Flaw | None:
    for key in (key for key in expected if key not in got):
        return Flaw(f"lacks the key {show(key)}")
    for key in (key for key in got if key not in expected):
        return Flaw(f"should not have the key {show(key)}")
    return None


def _not_finite(got: np.ndarray, expected: np.ndarray) -> str:
    if np.isfinite(got).all() or not np.isfinite(expected).all():
        return ""
    return f"is not a finite number: it holds {'NaN' if np.isnan(got).any() else 'infinity'}"
