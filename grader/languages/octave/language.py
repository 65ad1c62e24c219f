import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from grader.languages.base import Function, Language
from grader.languages.conventions import Convention
from grader.values import showing
from grader.values.kinds import Case, Raised, Uses, Value


class Octave(Language):
    name, title = "octave", "Octave"
    suffixes = (".m",)
    folder = "octave"
    runtime = "grader.child.octave.direct"
    loads_plots_late = False
    errors = Path(__file__).with_name("errors.toml")

    def functions(self, text: str, own_name: str = "") -> list[Function]:
        from grader.languages.octave.definitions import functions  # work in Python has no need of it

        return functions(text, own_name)

    def function_names(self, text: str) -> list[str]:
        from grader.languages.octave.mfiles import function_names

        return function_names(text)

    def is_stub_error(self, error: Raised) -> bool:
        from grader.languages.octave.definitions import STUB_ERROR

        return error.kind == STUB_ERROR

    def is_raised_as(self, error: Raised, wanted: Raised) -> bool:
        """Octave has no classes of error, so any that the code raises on purpose will do."""
        return "OnPurpose" in error.bases and not self.is_stub_error(error)

    def name_of_error(self, wanted: Raised) -> str:
        return "an error"

    def name_of_rule(self, forbidden: str) -> str:
        return forbidden.rpartition(".")[2]

    def native(self, value: Value, convention: Convention, arguments: Case) -> Value:
        return convention.to_octave(value, arguments)

    def canonical(self, value: Value, convention: Convention, arguments: Case) -> Value:
        return convention.from_octave(value, arguments)

    def like(self, value: Value, expected: Value) -> Value:
        """Octave has matrices and cells for Python's numbers, None, lists, tuples and sets."""
        if isinstance(expected, dict) and isinstance(value, dict):
            return {key: self.like(item, expected.get(key)) for key, item in value.items()}
        is_empty = isinstance(value, np.ndarray) and not value.size
        if is_empty and (expected is None or isinstance(expected, str)):
            return None if expected is None else ""
        if isinstance(expected, int | float | complex) and isinstance(value, np.ndarray) and value.size == 1:
            return value.item()
        if isinstance(expected, list | tuple | set) and isinstance(value, np.ndarray | tuple):
            return self._collection(_items(value, expected), expected)
        return value

    def _collection(self, items: list[Value], expected: Value) -> Value:
        models = list(expected) or [0]
        items = [self.like(item, models[min(n, len(models) - 1)]) for n, item in enumerate(items)]
        try:
            return type(expected)(items)
        except TypeError:  # not fit for a set
            return items

    def show(self, value: Value, digits: int = 6) -> str:
        if isinstance(value, Uses):
            return f"@{value.part}"
        if isinstance(value, np.ndarray) and value.ndim in (1, 2) and not showing.is_large(value):
            rows = value.reshape(len(value), -1).tolist() if value.size else []
            matrix = "; ".join(" ".join(self.show(number, digits) for number in row) for row in rows)
            return f"[{matrix}]"
        return re.sub(r"^(True|False)$", lambda word: word[0].lower(), showing.show(value, digits))

    def show_path(self, path: Sequence[Value]) -> str:
        if all(isinstance(step, int) for step in path):
            return f"({', '.join(str(step + 1) for step in path)})" if path else ""
        return "".join(f"({step + 1})" if isinstance(step, int) else f".{step}" for step in path)


class OctaveThroughOct2py(Octave):
    """The same language, started as instructors start it to compare a port with its original."""

    runtime = "grader.child.octave.bridged"


def _items(value: np.ndarray | tuple[Value, ...], expected: Value) -> list[Value]:
    """A cell's items, a vector's numbers or a matrix's rows."""
    if isinstance(value, tuple):
        return list(value)
    wants_rows = any(isinstance(item, list | tuple | np.ndarray) for item in expected)
    is_vector = value.squeeze().ndim <= 1 and not wants_rows
    return value.ravel().tolist() if is_vector or not value.size else list(np.atleast_2d(value))
