"""Treat a result as an array of numbers, whatever holds it."""

import numbers
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from grader.values.encoding import SIZE_LIMIT
from grader.values.kinds import Value

MOST_DIMENSIONS = 4


def as_numbers(value: Value) -> Value:
    """`value` as an array if it is numbers, and otherwise as it is."""
    if isinstance(value, Iterator | deque):
        value = list(islice(value, SIZE_LIMIT + 1))
    try:
        return _as_array(value, 0)
    except (TypeError, ValueError, OverflowError):
        return value


def _as_array(value: Value, depth: int) -> np.ndarray:
    if hasattr(value, "toarray"):  # sparse
        value = value.toarray()
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.tolist()
    if isinstance(value, list | tuple):
        return _stacked(value, depth)
    if isinstance(value, numbers.Number) and not isinstance(value, int | complex | np.generic):
        value = float(value)  # type: ignore[arg-type]  # a Fraction or Decimal
    array = np.asarray(value)
    if array.dtype.kind not in "biufc":
        raise TypeError("not numbers")
    return array


def _stacked(items: list[Value] | tuple[Value, ...], depth: int) -> np.ndarray:
    if depth >= MOST_DIMENSIONS or len(items) > SIZE_LIMIT:
        raise ValueError("too deep or too long")
    with suppress(ValueError):
        if (array := np.asarray(items)).dtype.kind in "biufc":
            return array
    # Squeezed, because a history may mix plain numbers with 1x1 arrays.
    return np.array([_as_array(item, depth + 1).squeeze() for item in items])


def fitted(got: Value, expected: np.ndarray) -> np.ndarray | None:
    """`got` in the expected shape, if the two differ only as flat, row and column do."""
    got = as_numbers(got)
    if not isinstance(got, np.ndarray):
        return None
    is_alike = got.squeeze().shape == expected.squeeze().shape or got.size == expected.size == 0
    return got.reshape(expected.shape) if is_alike else None


def inexact(array: np.ndarray) -> np.ndarray:
    """As floats or complex numbers, which can always be subtracted."""
    return array if array.dtype.kind in "fc" else array.astype(float)


def largest(array: np.ndarray) -> float:
    """The size of the largest finite number."""
    sizes = abs(inexact(array))
    return float(sizes.max(initial=0, where=np.isfinite(sizes)))


def difference(got: Value, expected: Value) -> float:
    """The largest difference, relative to the largest expected number. Infinite if there is no such thing."""
    expected = as_numbers(expected)
    if not isinstance(expected, np.ndarray) or (array := fitted(got, expected)) is None:
        return np.inf
    with np.errstate(all="ignore"):
        gaps = abs(inexact(array) - expected)
        gap = float(gaps.max(initial=0, where=array != expected)) / (largest(expected) or 1)
    return np.inf if np.isnan(gap) else gap
