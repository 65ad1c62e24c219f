"""Values as a student reads them: short, and in Python's notation."""

from collections.abc import Iterable, Sized

import numpy as np

from grader.values.kinds import Drawing, Method, Other, Raised, Uses, Value

MOST_ITEMS = 12
LONGEST_TEXT = 200
BRACKETS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}"}


def show(value: Value, digits: int = 6) -> str:
    def listed(items: Iterable[Value]) -> str:
        return _joined([show(item, digits) for item in items])

    match value:
        case np.ndarray():
            return _array(value, digits)
        case float() | complex() | np.inexact():
            return f"{value:.{digits}g}"
        case Uses(text) | Other(text):
            return text
        case Method():
            return f".{value.name}({listed(value.arguments)})"
        case Raised():
            return f"a {value.kind}"
        case Drawing():
            return "a drawing"
        case dict():
            pairs = [f"{show(key, digits)}: {show(item, digits)}" for key, item in value.items()]
            return "{" + _joined(pairs) + "}"
        case tuple([item]):
            return f"({show(item, digits)},)"
        case set() | frozenset():  # sorted, as the order in a set changes from run to run
            return "{" + _joined(sorted(show(item, digits) for item in value)) + "}" if value else "set()"
        case list() | tuple():
            return listed(value).join(BRACKETS[type(value)])
        case str() if len(value) > LONGEST_TEXT:
            return f"{value[:LONGEST_TEXT]!r}..."
        case int() if value.bit_length() > 3 * LONGEST_TEXT:
            return "a very long integer"
    return repr(value)


def is_large(array: np.ndarray) -> bool:
    """Whether an array has too many numbers to show."""
    if array.ndim > 1:
        return array.size > 25 or max(array.shape) > 6
    return array.size > MOST_ITEMS


def _array(array: np.ndarray, digits: int) -> str:
    if array.ndim == 0:
        return show(array.item(), digits)
    if array.ndim > 1 and is_large(array):
        return f"<{' x '.join(map(str, array.shape))} array>"
    if is_large(array):
        first, second = (show(number, digits) for number in array[:2].tolist())
        return f"[{first}, {second}, ... {array.size} numbers]"
    return f"[{', '.join(_array(np.asarray(item), digits) for item in array)}]"


def _joined(items: list[str]) -> str:
    more = [f"... {len(items)} items"] if len(items) > MOST_ITEMS else []
    return ", ".join([*items[:MOST_ITEMS], *more])


def describe(value: Value) -> str:
    """What kind of thing a value is, as in "a list of 3 items"."""
    match value:
        case np.ndarray() if value.size == 1:
            return "one number"
        case np.ndarray():
            return (
                f"{value.size} numbers" if value.squeeze().ndim == 1 else f"an array of shape {value.shape}"
            )
        case None | bool() | Other() | Drawing():
            return show(value)
        case str():
            return f"the text {value[:40]!r}"
        case Sized():
            return f"a {type(value).__name__} of {len(value)} {'item' if len(value) == 1 else 'items'}"
    return "a number"
