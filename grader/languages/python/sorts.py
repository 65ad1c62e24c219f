"""What the search notes about a variable's value. grader_sorts.m does the same in Octave."""

from types import FunctionType, ModuleType
from typing import Any

import numpy as np

SORTS = {
    "truth": bool | np.bool_,
    "whole": int | np.integer,
    "real": float | np.ndarray,
    "text": str,
    "set": set,
    "dict": dict,
    "function": FunctionType | ModuleType | type,
}


def sort_of(value: Any, depth: int = 3) -> list[str]:
    """The sort of the value, then of its items, and so on."""
    if isinstance(value, np.ndarray) and value.ndim:
        return [*["matrix"][: value.ndim - 1], "vector", "whole" if value.dtype.kind in "iu" else "real"]
    if isinstance(value, list | tuple):
        items = [sort_of(item, depth - 1) for item in value[:2]] if depth else []
        return ["list", *(items[0] if items and items[0][:1] == items[-1][:1] else [])]
    return [name for name, kind in SORTS.items() if isinstance(value, kind)][:1]


def checksum(value: Any) -> float:
    """Equal for the same numbers in any shape. It is 0 for anything else, and for zeros."""
    if sort_of(value)[-1:] not in (["whole"], ["real"]):
        return 0
    try:
        numbers = np.asarray(value).real.astype(float)
    except (ValueError, TypeError, OverflowError):
        return 0
    total = float((numbers + numbers**2 / 3).sum())
    return total if np.isfinite(total) else 0
