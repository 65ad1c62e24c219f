"""Carry a running notebook's variables to the child, which imports them from this module."""

import io
import pickle
import sys
from pathlib import Path
from types import FunctionType
from typing import Any

SUFFIX = ".variable"
LARGEST = 10 << 20
LIBRARIES = {*sys.stdlib_module_names, "numpy", "pandas", "scipy", "sklearn"} - {"__main__"}


class _OfLibrariesOnly(pickle.Pickler):
    """A pickle names classes and functions, and the child could not import the notebook's own."""

    def reducer_override(self, thing: object) -> Any:
        if isinstance(thing, type | FunctionType) and thing.__module__.partition(".")[0] not in LIBRARIES:
            raise pickle.PicklingError
        return NotImplemented


def packed(value: object) -> bytes | None:
    """None if the value cannot be carried."""
    content = io.BytesIO()
    try:
        _OfLibrariesOnly(content).dump(value)
    except Exception:  # each class decides what it raises
        return None
    return content.getvalue() if content.tell() <= LARGEST else None


def __getattr__(name: str) -> Any:
    """The child runs in the submission's folder."""
    try:
        return pickle.loads(Path(name + SUFFIX).read_bytes())
    except FileNotFoundError:
        raise AttributeError(name) from None
