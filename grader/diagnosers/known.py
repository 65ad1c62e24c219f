"""Name one of the exercise's own mistakes, by behaviour alone."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy, deepcopy

import numpy as np

from grader.checks import Check, Close, Target
from grader.course.key import Key, Known, Outcome
from grader.course.mistakes import Trial
from grader.diagnosers.base import Failure, Finding
from grader.run.attempt import Call
from grader.values.kinds import Other, Value
from grader.values.numbers import fitted, inexact

LIKENESS = 1e-6  # looser than the verdict, as a wrong descent may magnify rounding
OVERFLOW = 1e100


def by_results(failure: Failure) -> Finding | None:
    return None if failure.error else by_error(failure)


def by_error(failure: Failure) -> Finding | None:
    known = matching(failure.key, failure.attempt.calls)
    advice = failure.language.advice
    return known and Finding(known.name, advice(known.explanation), advice(known.hint))


def matching(key: Key, calls: Sequence[Call]) -> Known | None:
    """The first mistake that behaves like this on every input."""
    by_form = (known for known in key.known() for form in known.forms if behaves_like(key, calls, form))
    by_test = (known for known in key.known() if _passes_test(known, key, calls))
    return next(by_form, None) or next(by_test, None)


def behaves_like(key: Key, calls: Sequence[Call], form: Callable[[int], Outcome]) -> bool:
    return all(_alike(key, number, calls[number], form(number)) for number in range(len(calls)))


def _alike(key: Key, number: int, call: Call, outcome: Outcome) -> bool:
    if outcome is None:
        return True
    if call.error or isinstance(outcome, str):
        return outcome == str(call.error)
    said = [n for n, wrong in enumerate(outcome) if not isinstance(wrong, Other)]
    checks = list(key.part.checks.values())
    if not said or max(said) >= len(call.values) or len(call.values) > len(outcome):
        return False
    return all(
        _has_overflowed(call.values[n])
        and _has_overflowed(outcome[n])
        or not _loosened(checks[n] if n < len(checks) else None).flaw(
            call.values[n], Target(outcome[n], (), 1e-10)
        )
        for n in said
    )


def _loosened(check: Check | None) -> Check:
    """The part's own way to compare, such as up to the sign, if it has one."""
    if isinstance(check, Close) and check.tolerance:
        check = copy(check)
        check.tolerance = max(check.tolerance, LIKENESS)
        return check
    return Close(LIKENESS)


def _has_overflowed(value: Value) -> bool:
    return isinstance(value, np.ndarray) and not (abs(inexact(value)) < OVERFLOW).all()


def _passes_test(known: Known, key: Key, calls: Sequence[Call]) -> bool:
    checks = list(key.part.checks.values())
    counts = (len(call.values) for call in calls if not call.error)
    if not known.test or any(count > len(checks) or any(checks[count:]) for count in counts):
        return False
    try:
        with np.errstate(all="ignore"):
            return all(map(known.test, _trials(key, calls)))
    except Exception:  # a test need not guard against every shape that can come back
        return False


def _trials(key: Key, calls: Sequence[Call]) -> Iterator[Trial]:
    for case, expected, call in zip(key.cases, key.expected, calls, strict=True):
        got = tuple(_in_shape(*pair) for pair in zip(call.values, expected, strict=False))
        yield Trial(
            deepcopy(case), tuple(_in_shape(each, each) for each in expected), got, str(call.error or "")
        )


def _in_shape(value: Value, expected: Value) -> Value:
    if not isinstance(value, np.ndarray):
        return deepcopy(value)
    array = fitted(value, expected) if isinstance(expected, np.ndarray) else None
    return inexact(value if array is None else array).copy()
