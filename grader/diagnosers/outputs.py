"""Mistakes in what is returned, which any function can make."""

from itertools import permutations

import numpy as np

from grader.diagnosers.base import Failure, Finding
from grader.run.attempt import Call
from grader.values.encoding import encode
from grader.values.kinds import Value
from grader.values.numbers import as_numbers

MOST_PERMUTED = 5


def no_return(failure: Failure) -> Finding | None:
    results = failure.results.values()
    if not results or any(value is not None for values in results for value in values):
        return None
    hint = f"End the function by returning {_listed(failure)}."
    if failure.attempt.printed:
        return Finding(
            "no-return", "It prints, but it returns nothing. Printing a value does not return it.", hint
        )
    return Finding("no-return", "It returns nothing.", hint)


def wrong_count(failure: Failure) -> Finding | None:
    results, count = failure.results, len(failure.key.part.checks)
    if not results:
        return None
    if all(len(values) > count for values in results.values()):
        return Finding(
            "extra-output", f"It returns more than its {count} results.", f"Return just {_listed(failure)}."
        )
    if all(
        len(values) < failure.exam.needed or _is_first_output(failure, n) for n, values in results.items()
    ):
        hint = f"Return {_listed(failure)}, in that order."
        return Finding("missing-output", f"It returns fewer than its {count} results.", hint)
    return None


def _is_first_output(failure: Failure, number: int) -> bool:
    """Whether the first output came back alone, and was taken apart as if its rows were the outputs."""
    values, first = failure.results[number], failure.key.expected[number][0]
    if len(values) < 2 or number not in failure.failed or not isinstance(first, np.ndarray):
        return False
    return {(len(values), *getattr(value, "shape", ())) for value in values} == {first.shape}


def wrong_order(failure: Failure) -> Finding | None:
    results, count = failure.results, len(failure.key.part.checks)
    if not results or count > MOST_PERMUTED or any(len(values) != count for values in results.values()):
        return None
    for order in list(permutations(range(count)))[1:]:
        if all(
            failure.exam.is_right(n, Call(tuple(values[k] for k in order))) for n, values in results.items()
        ):
            hint = f"Return {_listed(failure)}, in that order."
            return Finding("outputs-reversed", "The results are right, but in another order.", hint)
    return None


def hard_coded(failure: Failure) -> Finding | None:
    output = min(failure.exam.judged)
    results = {n: values[output] for n, values in failure.results.items() if len(values) > output}
    is_wrong = (
        failure.miss.output == output
        and not failure.miss.flaw.message
        and len(results) == len(failure.results)
    )
    if not is_wrong or not _all_equal([*results.values()]):
        return None
    if _all_equal([failure.key.expected[n][output] for n in results]):
        return None
    value = as_numbers(results[failure.miss.case])
    is_zero = isinstance(value, np.ndarray) and not value.any()
    return Finding(
        "hard-coded",
        f"It returns the same {list(failure.key.part.checks)[output]} whatever it is given.",
        "Is the result ever assigned? Does something in it always come to 0?"
        if is_zero
        else "Work the result out from the arguments: the inputs are new on every run.",
    )


def _all_equal(values: list[Value]) -> bool:
    return all(encode(value) == encode(values[0]) for value in values[1:])


def _listed(failure: Failure) -> str:
    names = failure.key.part.returned
    return " and ".join(names) if len(names) < 3 else ", ".join(names)
