"""Turn whatever a function returned into plain numbers, or into a description of what it is instead."""

import numbers
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from grader.child.protocol import NUMBER_LIMIT, Json

MOST_OUTPUTS = 8


def split(result: Any, count: int) -> list[Any]:
    """The separate outputs in `result`, for a function that should return `count` of them."""
    if result is None:
        return []
    if count > 1 and isinstance(result, tuple | list) and len(result) <= MOST_OUTPUTS:
        return list(result)
    if count > 1 and isinstance(result, np.ndarray) and result.shape[:1] == (count,):
        return list(result)
    return [result]


def as_array(value: Any, depth: int = 0) -> np.ndarray:
    """`value` as float64, whatever holds it. Raises ValueError or TypeError if it is not numbers."""
    if isinstance(value, Iterator | deque):
        value = list(islice(value, NUMBER_LIMIT + 1))
    if hasattr(value, "toarray"):  # sparse
        value = value.toarray()
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.tolist()
    if isinstance(value, list | tuple) and not all(isinstance(item, float) for item in value):
        if depth > 3 or len(value) > NUMBER_LIMIT:
            raise ValueError("too deep or too long")
        # Squeezed, because a history may mix plain numbers with 1x1 arrays.
        value = [as_array(item, depth + 1).squeeze() for item in value]
    array = np.asarray(value)
    if array.dtype.kind == "c" and not array.imag.any():
        array = array.real
    is_exact_number = array.dtype == object and isinstance(value, numbers.Number)  # Fraction, Decimal
    if array.dtype.kind not in "biuf" and not is_exact_number:
        raise TypeError("not real numbers")
    if array.size > NUMBER_LIMIT:
        raise ValueError("too long")
    return array.astype(">f8")


def encode(value: Any) -> Json:
    try:
        array = as_array(value)
    except (TypeError, ValueError, OverflowError):
        return {"other": _describe(value)}
    return {"shape": array.shape, "hex": array.tobytes().hex()}


def _describe(value: Any) -> str:
    if value is None:
        return "None"
    if isinstance(value, str):
        return f"the text {value[:40]!r}"
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype.name} with shape {value.shape}"
    if isinstance(value, list | tuple):
        return f"a {type(value).__name__} of {len(value)} things that do not form one array of numbers"
    return f"a {type(value).__name__}"
