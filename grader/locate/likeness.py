"""How near an output is to the right one. It tells the search which edits are worth building on."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from grader.checks import Check, Close, Target
from grader.values.kinds import Value

RUNS, RETURNS, RIGHT_TYPE, RIGHT_SIZE, NEARLY = 0.1, 0.2, 0.3, 0.4, 0.7  # an error is 0, and a right output 1
SIMPLE_FACTORS = 200


def likeness(got: Value, target: Target, check: Check) -> float:
    expected = target.value
    if isinstance(expected, np.ndarray) and isinstance(got, np.ndarray) and got.size == expected.size > 0:
        return _of_arrays(got, target, check)
    if not check.flaw(got, target):
        return 1
    if isinstance(expected, list | tuple) and isinstance(got, list | tuple):
        return _of_sequences(got, expected) - (0 if type(got) is type(expected) else RIGHT_TYPE - RETURNS)
    if isinstance(expected, float) and isinstance(got, float):
        return _of_arrays(np.array(got), target._replace(value=np.array(expected)), check)
    return RUNS if got is None else RIGHT_TYPE if type(got) is type(expected) else RETURNS


def _of_sequences(got: Sequence[Value], expected: Sequence[Value]) -> float:
    ours, theirs = [repr(item) for item in expected], [repr(item) for item in got]
    shared = (Counter(ours) & Counter(theirs)).total()
    in_place = max(sum(map(str.__eq__, ours, order)) for order in (theirs, theirs[::-1]))
    return RIGHT_TYPE + (NEARLY - RIGHT_TYPE) * (shared + in_place) / (2 * max(len(ours), len(theirs), 1))


def _of_arrays(got: np.ndarray, target: Target, check: Check) -> float:
    ours, theirs = target.value.real.ravel() * 1.0, got.real.ravel() * 1.0
    with np.errstate(all="ignore"):
        scale = abs(ours).max() or 1
        gaps = abs(theirs - ours) / scale
        worst = gaps.max()
        is_far = type(check) is Close and worst > 2 * (check.tolerance + target.noise / scale)
        if not is_far and not check.flaw(got, target):  # judging is half of a try's work, and most are far
            return 1
        if not worst < np.inf:
            return RIGHT_TYPE
        if _is_multiple(theirs, ours):
            return NEARLY
        right = np.count_nonzero(gaps[ours != 0] < 1e-7) / len(ours)
        return RIGHT_SIZE + 0.04 / (1 + worst) + (0.1 + 0.15 * right if right else 0)


def _is_multiple(got: np.ndarray, expected: np.ndarray) -> bool:
    """Any one number is a multiple of another, so there the factor has to be a simple one."""
    factor = (got @ expected) / (expected @ expected)
    if not 0 < abs(factor) < np.inf:
        return False
    if len(got) > 1:
        return bool(abs(got - factor * expected).max() < 1e-7 * abs(got).max())
    size = 2 * max(abs(factor), 1 / abs(factor))
    return bool(size < SIMPLE_FACTORS and abs(size - round(size)) < 1e-7)
