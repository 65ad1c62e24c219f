"""Say what can be seen in wrong results, on the smallest input that shows it."""

from collections.abc import Sequence

import numpy as np

from grader.course.key import Key
from grader.judge.numbers import agree, difference, first_difference, fitted, show, show_call, show_outputs
from grader.result import Row
from grader.run.attempt import Call, Value

Expected = Sequence[np.ndarray | None]  # None for an output that is not being judged


def evidence(key: Key, number: int, call: Call, expected: Expected, octave: bool) -> tuple[Row, ...]:
    """The call, what was expected, what came back, and where they first differ."""
    names = key.part.returns
    wrong = _first_wrong(key, call, expected)
    digits, where = 6, []
    if (
        wrong is not None
        and (got := fitted(call.values[wrong], right := key.expected[number][wrong])) is not None
    ):
        digits = 6 if difference(got, right) > 1e-4 else 12
        index = first_difference(got, right, key.part.tolerance)
        if index:
            place = (
                f"({', '.join(str(i + 1) for i in index)})" if octave else f"[{', '.join(map(str, index))}]"
            )
            where = [
                (
                    "differs",
                    f"first at {names[wrong]}{place}: {show(got[index], digits)}, "
                    f"not {show(right[index], digits)}",
                )
            ]
    return (
        ("call", show_call(key.part.name, key.parameters, key.cases[number])),
        ("expected", show_outputs(names, key.expected[number], digits)),
        ("got", show_outputs(names, call.values, digits)),
        *where,
    )


def symptom(key: Key, calls: Sequence[Call], expected: Sequence[Expected], number: int) -> str:
    output = _first_wrong(key, calls[number], expected[number])
    if output is None:
        return f"It returns {len(calls[number].values)} results where {len(key.part.returns)} are expected."
    name, value, right = key.part.returns[output], calls[number].values[output], key.expected[number][output]
    if isinstance(value, str):
        return f"{name} should be numbers, but it is {value}."
    got = fitted(value, right)
    if got is None:
        return f"{name} should be {_shape(right)}, but it is {_shape(value)}."
    if not np.isfinite(got).all():
        return f"{name} is not a finite number: it holds {'NaN' if np.isnan(got).any() else 'infinity'}."
    pairs = [
        (call.values[output : output + 1], right[output])
        for call, right in zip(calls, key.expected, strict=True)
    ]
    if len(pairs) > 1 and (factor := _common_factor(pairs, got, right)):
        return f"{name} is {show(factor, 9)} times the right value on every input."
    if (
        sum(not agree(values, [wanted]) for values, wanted in pairs) > len(pairs) / 2
        and difference(got, right) < 1e-4
    ):
        return f"{name} is close, but not exact. Is something rounded, or is a small number added?"
    earlier = f" It is right on {number} smaller input{'s' * (number > 1)}." if number else ""
    return f"{name} is not the right value.{_trend(key, calls[number], number)}{earlier}"


def _first_wrong(key: Key, call: Call, expected: Expected) -> int | None:
    if len(call.values) != len(expected):
        return None
    return next(
        (n for n, right in enumerate(expected) if not agree([call.values[n]], [right], key.part.tolerance)),
        None,
    )


def _common_factor(
    pairs: list[tuple[tuple[Value, ...], np.ndarray]], got: np.ndarray, right: np.ndarray
) -> float:
    largest = np.argmax(abs(right))
    factor = float(got.flat[largest] / right.flat[largest]) if right.any() else 0
    return factor if all(agree(values, [factor * wanted]) for values, wanted in pairs) else 0


def _trend(key: Key, call: Call, number: int) -> str:
    """For a history of the steps of a run: where it goes astray, and whether it climbs."""
    for name, value, right in zip(key.part.returns, call.values, key.expected[number], strict=True):
        got = fitted(value, right)
        if (
            name.endswith("history")
            and got is not None
            and right.ndim == 1
            and not agree([got], [right], key.part.tolerance)
        ):
            rises = right.size > 1 and right[-1] < right[0] and got[-1] > got[0]
            return (
                f" {name} first goes astray at step {first_difference(got, right, key.part.tolerance)[0] + 1}"
                + (", and it rises where it should fall." if rises else ".")
            )
    return ""


def _shape(array: np.ndarray) -> str:
    if array.size == 1:
        return "one number"
    return f"{array.size} numbers" if array.squeeze().ndim == 1 else f"an array of shape {array.shape}"
