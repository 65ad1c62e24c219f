"""Make one call, in the same way for a student's function and for a reference."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from grader.protocol import Observed
from grader.values.kinds import Case, Method, Uses, Value
from grader.values.numbers import as_numbers

MOST_OUTPUTS = 8


def fresh_arguments(case: Case, function_called: Callable[[str], Any]) -> list[Any]:
    """Deep copies, with a function in the place of each `Uses`."""
    return [function_called(each.part) if isinstance(each, Uses) else deepcopy(each) for each in case]


def call(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    """For a script of `Method` steps, makes the object and returns a list with each step's result."""
    result = function(*(each for each in arguments if not isinstance(each, Method)))
    steps = [each for each in arguments if isinstance(each, Method)]
    return [deepcopy(_take(step, result)) for step in steps] if steps else result


def _take(step: Method, instance: object) -> Any:
    member = getattr(instance, step.name)
    return member(*step.arguments) if callable(member) or step.arguments else member


def outputs_in(result: Any, outputs: Sequence[Observed]) -> list[Value]:
    """The separate outputs in what a function returned. There may be more or fewer than were asked for."""
    returned = [kind for kind in outputs if kind != "drawing"]
    if not returned:
        return []
    values = _split(result, len(returned))
    return list(map(as_numbers, values)) if "numbers" in returned else values


def _split(result: Any, count: int) -> list[Any]:
    if count > 1 and isinstance(result, tuple | list) and len(result) <= MOST_OUTPUTS:
        return list(result)
    if count > 1 and isinstance(result, np.ndarray) and result.shape[:1] == (count,):
        return list(result)
    return [result]
