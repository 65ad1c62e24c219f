"""When no cause is known, say what can be seen in the results."""

import numpy as np

from grader.checks import Close
from grader.diagnosers.base import Failure, Finding
from grader.values.kinds import Value
from grader.values.numbers import difference, fitted

NEARLY_RIGHT = 1e-4


def named_by_the_check(failure: Failure) -> Finding | None:
    flaw = failure.miss.flaw
    return Finding(flaw.mistake, flaw.message, flaw.hint) if flaw.hint else None


def still_zero(failure: Failure) -> Finding | None:
    """An output that keeps its placeholder, though the function has been worked on."""
    output, results = failure.miss.output, failure.results.values()
    if output is None or not results or not all(_is_zeros(values, output) for values in results):
        return None
    name = list(failure.key.part.checks)[output]
    zeros = "all zeros" if np.size(failure.call.values[output]) > 1 else "0"
    hint = f"Work it out, and check that the result is stored in {name}, spelt just so."
    return Finding(None, f"{name} is still {zeros}, on every input.", hint)


def symptom(failure: Failure) -> Finding:
    return Finding(None, _message(failure), "Work through the call shown by hand.")


def _message(failure: Failure) -> str:
    number, output, flaw = failure.miss
    if output is None:
        count = len(failure.key.part.checks)
        return f"It returns {len(failure.call.values)} results where {count} are expected."
    name = list(failure.key.part.checks)[output]
    if flaw.message:
        is_array = isinstance(failure.key.expected[number][output], np.ndarray)
        return f"{name}{'' if is_array else failure.language.show_path(flaw.path)} {flaw.message}."
    gap = difference(failure.call.values[output], failure.key.expected[number][output])
    if 0 < gap < NEARLY_RIGHT and 2 * len(failure.failed) > len(failure.key.cases):
        return f"{name} is close, but not exact. Is something rounded, or is a small number added?"
    earlier = f" It is right on {number} smaller {'input' if number == 1 else 'inputs'}." if number else ""
    return f"{name} is not the right value.{_trend(failure)}{earlier}"


def _is_zeros(values: tuple[Value, ...], output: int) -> bool:
    return any(isinstance(value, np.ndarray) and not value.any() for value in values[output : output + 1])


def _trend(failure: Failure) -> str:
    """For a history of the steps of a run: where it goes wrong, and whether it climbs."""
    number, names = failure.miss.case, list(failure.key.part.checks)
    for _, output, flaw in failure.exam.misses(number, failure.call):
        if output is None or not names[output].endswith("history") or len(flaw.path) != 1:
            continue
        right = failure.key.expected[number][output]
        got = fitted(failure.call.values[output], right) if isinstance(right, np.ndarray) else None
        if got is not None and isinstance(failure.exam.judged[output], Close):
            rises = right[-1] < right[0] and got[-1] > got[0]
            ending = ", and it rises where it should fall." if rises else "."
            return f" {names[output]} first goes wrong at step {flaw.path[0] + 1}{ending}"
    return ""
