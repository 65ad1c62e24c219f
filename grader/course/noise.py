"""Tell a result that is truly tiny from one that is zero but for rounding.

Machine epsilon and the mean of centred data may both be 2e-16. A student's 0 is wrong for the first and
right for the second. The difference shows when the arguments are moved by their last bits.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from grader.course.exercise import Part
from grader.errors import GraderError
from grader.values.kinds import Case, Value
from grader.values.numbers import largest

SMALL = 1e-4  # a result's rounding is never taken to be more than this times its tolerance
NUDGE = 1e-15
TRIES = 4
MARGIN = 30


def measure(
    part: Part, case: Case, outputs: tuple[Value, ...], rerun: Callable[[Case], tuple[Value, ...]]
) -> tuple[float, ...]:
    """How far rounding alone can move each output."""
    most = [SMALL * check.tolerance if check else 0 for check in part.checks.values()]
    tiny = [n for n, output in enumerate(outputs) if most[n] and 0 < largest(_floats(output)) < SMALL]
    if not tiny:
        return tuple(most)
    moves = dict.fromkeys(tiny, 0.0)
    rng = np.random.default_rng(0)
    for _ in range(TRIES):
        with suppress(GraderError, ValueError):  # the nudge broke a rule of the input, or changed a shape
            moved = rerun(tuple(_nudged(argument, rng) for argument in case))
            for n in tiny:
                moves[n] = max(moves[n], largest(_floats(moved[n]) - _floats(outputs[n])))
    return tuple(min(limit, MARGIN * moves[n]) if n in tiny else limit for n, limit in enumerate(most))


def _floats(value: Value) -> np.ndarray:
    return np.concatenate([np.empty(0), *_leaves(value)])


def _leaves(value: Value) -> Iterator[np.ndarray]:
    if isinstance(value, float | complex | np.ndarray):
        yield np.ravel(value)
    elif type(value) in (list, tuple, dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)


def _nudged(value: Value, rng: "np.random.Generator") -> Value:  # quoted, so that it is imported later
    if isinstance(value, np.ndarray) and value.dtype.kind in "fc":
        return value * (1 + rng.uniform(-NUDGE, NUDGE, value.shape))
    if type(value) in (list, tuple):
        return type(value)(_nudged(item, rng) for item in value)
    return value * (1 + rng.uniform(-NUDGE, NUDGE)) if isinstance(value, float | complex) else value
