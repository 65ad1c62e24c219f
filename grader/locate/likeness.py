"""How near a wrong output is to the right one. It tells the search which edits are worth building on."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from grader.values.kinds import Value

RUNS, RETURNS, RIGHT_TYPE, RIGHT_SIZE, NEARLY = 0.1, 0.2, 0.3, 0.4, 0.7  # an error is 0, and a right output 1
SIMPLE_FACTORS = 200


def likeness(got: Value, expected: Value) -> float:
    if got is None:
        return RUNS
    if isinstance(expected, np.ndarray) and isinstance(got, np.ndarray):
        return _of_arrays(got, expected)
    if isinstance(expected, list | tuple) and isinstance(got, list | tuple):
        return _of_sequences(got, expected) - (RIGHT_TYPE - RETURNS) * (type(got) is not type(expected))
    if isinstance(expected, float) and isinstance(got, float):
        return _of_arrays(np.array(got), np.array(expected))
    return RIGHT_TYPE if type(got) is type(expected) else RETURNS


def _of_sequences(got: Sequence[Value], expected: Sequence[Value]) -> float:
    ours, theirs = [repr(item) for item in expected], [repr(item) for item in got]
    longer = max(len(ours), len(theirs), 1)
    shared = (Counter(ours) & Counter(theirs)).total() / longer
    in_place = (
        max(sum(a == b for a, b in zip(ours, order, strict=False)) for order in (theirs, theirs[::-1]))
        / longer
    )
    return RIGHT_TYPE + (NEARLY - RIGHT_TYPE) * (shared + in_place) / 2


def _of_arrays(got: np.ndarray, expected: np.ndarray) -> float:
    if got.size != expected.size or not got.size:
        return RIGHT_TYPE
    ours, theirs = expected.real.astype(float).ravel(), got.real.astype(float).ravel()
    with np.errstate(all="ignore"):
        scale = abs(ours).max() or 1
        gaps = abs(theirs - ours) / scale
        if not (worst := gaps.max()) < np.inf:
            return RIGHT_TYPE
        if _is_multiple(theirs, ours):
            return NEARLY
        right = np.count_nonzero((gaps < 1e-7) & (ours != 0)) / len(ours)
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
