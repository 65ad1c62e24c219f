"""When two results count as the same, and how to show them."""

from collections.abc import Sequence

import numpy as np

from grader.child.protocol import Uses
from grader.course.exercise import TOLERANCE, Case
from grader.run.attempt import Value

SMALLEST_SCALE = 1e-4  # rounding noise around an expected zero is not an error


def fitted(got: Value, expected: np.ndarray) -> np.ndarray | None:
    """`got` in the expected shape, if the two differ only as flat, row and column do."""
    if isinstance(got, str) or got.squeeze().shape != expected.squeeze().shape:
        return None
    return got.reshape(expected.shape)


def difference(got: Value, expected: np.ndarray) -> float:
    """The largest difference, relative to the largest expected number. Infinite for NaN or another shape."""
    numbers = fitted(got, expected)
    if numbers is None:
        return np.inf
    with np.errstate(all="ignore"):
        gap = float(abs(numbers - expected).max(initial=0) / abs(expected).max(initial=SMALLEST_SCALE))
    return np.inf if np.isnan(gap) else gap


def agree(got: Sequence[Value], expected: Sequence[np.ndarray | None], tolerance: float = TOLERANCE) -> bool:
    """Whether there are as many outputs as expected, and each that has an expected value matches it."""
    return len(got) == len(expected) and all(
        wanted is None or difference(value, wanted) <= tolerance
        for value, wanted in zip(got, expected, strict=True)
    )


def first_difference(got: np.ndarray, expected: np.ndarray, tolerance: float) -> tuple[int, ...]:
    close = abs(got - expected) <= tolerance * abs(expected).max(initial=SMALLEST_SCALE)
    return tuple(np.argwhere(~close)[0].tolist())


def show(value: object, digits: int = 6) -> str:
    if isinstance(value, Uses):
        return value.part
    if isinstance(value, str):
        return value
    array = np.asarray(value)
    if array.ndim == 0:
        return f"{array.item():.{digits}g}"
    if array.ndim > 1 and (array.size > 25 or max(array.shape) > 5):
        return f"<{' x '.join(map(str, array.shape))} array>"
    if array.size > 12 and array.ndim == 1:
        return f"[{show(array[0], digits)}, {show(array[1], digits)}, ... {array.size} numbers]"
    return f"[{', '.join(show(item, digits) for item in array)}]"


def show_call(name: str, parameters: Sequence[str], case: Case) -> str:
    arguments = (f"{parameter}={show(value)}" for parameter, value in zip(parameters, case, strict=False))
    return f"{name}({', '.join(arguments)})"


def show_outputs(names: Sequence[str], values: Sequence[Value], digits: int = 6) -> str:
    shown = [show(value if isinstance(value, str) else value.squeeze(), digits) for value in values]
    if len(names) == len(values):
        shown = [f"{name} = {text}" for name, text in zip(names, shown, strict=True)]
    return ", ".join(shown) or "nothing"
