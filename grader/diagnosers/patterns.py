"""Mistakes that any function can make, told by one simple change that makes the wrong results right."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from grader.checks import Close, Target
from grader.diagnosers.base import Failure, Finding
from grader.values.kinds import Value
from grader.values.numbers import as_numbers, fitted, inexact

NEARLY_ONE = 1e-3  # such a factor is more likely rounding


class Pattern(NamedTuple):
    mistake: str
    message: str  # about the output
    hint: str
    undo: Callable[[Value, Value], Value]  # from what came back and what was expected


def simple_change(failure: Failure) -> Finding | None:
    number, output, _ = failure.miss
    if output is None or not isinstance(check := failure.exam.judged[output], Close):
        return None
    results = {n: values[output] for n, values in failure.results.items() if len(values) > output}
    wrong = {n: value for n, value in results.items() if check.flaw(value, failure.key.target(n, output))}
    if number not in wrong:
        return None
    for pattern in _patterns(results[number], failure.key.expected[number][output]):
        if all(
            _is_undone(pattern, value, check, failure.key.target(n, output)) for n, value in wrong.items()
        ):
            if not _is_enough(pattern, list(wrong.values()), len(results)):
                continue
            how_often = "" if len(wrong) == len(results) else " That happens on some inputs only."
            name = list(failure.key.part.checks)[output]
            return Finding(pattern.mistake, f"{name} {pattern.message}.{how_often}", pattern.hint)
    return None


def _is_undone(pattern: Pattern, got: Value, check: Close, target: Target) -> bool:
    with (
        suppress(TypeError, ValueError, AttributeError, LookupError, OverflowError),
        np.errstate(all="ignore"),
    ):
        return check.flaw(pattern.undo(got, target.value), target) is None
    return False


def _is_enough(pattern: Pattern, wrong: list[Value], cases: int) -> bool:
    """Whether the pattern is more than chance."""
    if pattern.mistake == "constant-factor":  # which fits any one number
        numbers = np.concatenate([np.ravel(as_numbers(value)) for value in wrong])
        return len(set(numbers.tolist()) - {0}) > 1 and 2 * len(wrong) > cases
    if len(wrong) == 1 < cases and isinstance(number := as_numbers(wrong[0]), np.ndarray) and not number.ndim:
        return False
    return pattern.mistake == "tuple-for-list" or 2 * len(wrong) >= cases


def _patterns(got: Value, expected: Value) -> Iterator[Pattern]:
    for theirs, ours in (("tuple", "list"), ("list", "tuple")):
        message = f"has the right items, but in a {theirs} where a {ours} is asked for"
        undo = _retyper(tuple, list) if theirs == "tuple" else _retyper(list, tuple)
        yield Pattern(
            f"{theirs}-for-{ours}", message, f"To Python, a {theirs} is never equal to a {ours}.", undo
        )
    hint = "Check the order of each product, and where the transposes are."
    yield Pattern("transposed", "has its rows and columns swapped", hint, lambda got, _: np.transpose(got))
    hint = "Check the direction in which you sort, loop or add items."
    yield Pattern("reversed-order", "is in reverse order", hint, lambda got, right: _like(got, right)[::-1])
    yield Pattern("reversed-order", "has its columns in reverse order", hint, lambda got, _: got[:, ::-1])
    hint = "Check the order of each subtraction, and each minus sign."
    yield Pattern("wrong-sign", "has the wrong sign", hint, lambda got, _: _mapped(got, lambda x: -x))
    hint = "Check where each count and range starts, and where it ends."
    yield Pattern("off-by-one", "is 1 too large", hint, lambda got, _: _mapped(got, lambda x: x - 1))
    yield Pattern("off-by-one", "is 1 too small", hint, lambda got, _: _mapped(got, lambda x: x + 1))
    yield Pattern(
        "off-by-one", "has one item too many, at its end", hint, lambda got, right: _like(got, right)[:-1]
    )
    yield Pattern(
        "off-by-one", "has one item too many, at its start", hint, lambda got, right: _like(got, right)[1:]
    )
    yield Pattern(
        "off-by-one", "lacks its last item", hint, lambda got, right: _joined(_like(got, right), right[-1:])
    )
    yield Pattern(
        "off-by-one", "lacks its first item", hint, lambda got, right: _joined(right[:1], _like(got, right))
    )
    if factor := _factor(got, expected):
        message = f"is {factor:.9g} times the right value"
        hint = "Compare each number that you multiply or divide by with the formula."
        yield Pattern("constant-factor", message, hint, lambda got, _: _mapped(got, lambda x: x / factor))


def _retyper(old: type, new: type) -> Callable[[Value, Value], Value]:
    def retyped(got: Value, expected: Value) -> Value:
        if isinstance(got, dict):
            return {key: retyped(item, expected[key]) for key, item in got.items()}
        if not isinstance(got, list | tuple):
            return got
        kind = new if isinstance(got, old) and isinstance(expected, new) else type(got)
        return kind(retyped(*pair) for pair in zip(got, expected, strict=True))

    return retyped


def _like(got: Value, expected: Value) -> Value:
    """Flat, if it is a number, row or column and a vector is expected."""
    if isinstance(expected, np.ndarray) and not expected.ndim:
        raise TypeError("one number has no items")
    is_vector = isinstance(got, np.ndarray) and got.squeeze().ndim <= 1
    return got.ravel() if is_vector and getattr(expected, "ndim", 1) == 1 else got


def _joined(start: Value, end: Value) -> Value:
    return np.concatenate([start, end]) if isinstance(start, np.ndarray) else start + end


def _mapped(value: Value, change: Callable[[Value], Value]) -> Value:
    if isinstance(value, list | tuple):
        return type(value)(_mapped(item, change) for item in value)
    if isinstance(value, bool):
        raise TypeError("not a number")
    return change(inexact(value) if isinstance(value, np.ndarray) else value)


def _factor(got: Value, expected: Value) -> float:
    expected = as_numbers(expected)
    if not isinstance(expected, np.ndarray) or (array := fitted(got, expected)) is None or not expected.any():
        return 0
    place = np.argmax(abs(inexact(expected)))
    factor = complex(array.flat[place]) / complex(expected.flat[place])
    is_plain = np.isfinite(factor) and abs(factor.imag) <= 1e-9 * abs(factor) and abs(factor - 1) > NEARLY_ONE
    return factor.real if is_plain else 0
