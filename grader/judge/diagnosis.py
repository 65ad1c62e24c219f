"""Name the mistake behind wrong results, by behaviour alone. When nothing matches, name nothing."""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np

from grader.course.exercise import Case, Trial
from grader.course.key import Key, Known, Outcome
from grader.judge.numbers import agree, fitted
from grader.run.attempt import Attempt, Call

LIKENESS = 1e-6  # looser than the verdict, as a wrong descent may magnify rounding
OVERFLOW = 1e100


class Finding(NamedTuple):
    mistake: str | None
    message: str
    hint: str = ""


def known_mistake(key: Key, attempt: Attempt) -> Finding | None:
    """The exercise's own mistake that behaves like this on every input."""
    known, likeness = key.known(), max(LIKENESS, key.part.tolerance)
    by_form = (
        k
        for k in known
        for form in k.forms
        if all(_alike(call, form(n), likeness) for n, call in enumerate(attempt.calls))
    )
    by_test = (k for k in known if _passes_test(k, key, attempt))
    found = next(by_form, None) or next(by_test, None)
    return found and Finding(found.name, found.explanation, found.hint)


def _alike(call: Call, outcome: Outcome, likeness: float) -> bool:
    if call.error or isinstance(outcome, str):
        return outcome == str(call.error)
    if len(call.values) != len(outcome):
        return False
    return all(
        wrong is None or agree([got], [wrong], likeness) or (_has_overflowed(got) and _has_overflowed(wrong))
        for got, wrong in zip(call.values, outcome, strict=True)
    )


def _has_overflowed(value: object) -> bool:
    return isinstance(value, np.ndarray) and not (abs(value) < OVERFLOW).all()


def _passes_test(known: Known, key: Key, attempt: Attempt) -> bool:
    if not known.test or any(len(c.values) != len(key.part.returns) for c in attempt.calls if not c.error):
        return False
    try:
        with np.errstate(all="ignore"):
            return all(map(known.test, _trials(key, attempt)))
    except Exception:  # a test need not guard against every shape that can come back
        return False


def _trials(key: Key, attempt: Attempt) -> Iterator[Trial]:
    for case, expected, call in zip(key.cases, key.expected, attempt.calls, strict=True):
        got = [np.asarray(value, float) for value in call.values]
        for position, (value, wanted) in enumerate(zip(got, expected, strict=False)):
            got[position] = value if fitted(value, wanted) is None else value.reshape(wanted.shape)
        yield Trial(case, expected, tuple(got), str(call.error or ""))


def wrong_outputs(key: Key, attempt: Attempt) -> Finding | None:
    """Mistakes in what is returned, which any function can make."""
    calls, names = attempt.calls, key.part.returns
    wanted = " and ".join(names) if len(names) < 3 else ", ".join(names)
    pairs = list(zip(calls, key.expected, strict=True))
    if attempt.error:
        return None
    if not any(call.values for call in calls):
        printed = " Printing a value does not return it." if attempt.printed else ""
        return Finding(
            "no-return", f"It returns nothing.{printed}", f"End the function by returning {wanted}."
        )
    if len(names) > 1 and all(
        len(call.values) < len(names) or _is_first_output(call, right) for call, right in pairs
    ):
        return Finding(
            "missing-output",
            f"It returns fewer than its {len(names)} results.",
            f"Return {wanted}, in that order.",
        )
    if all(len(call.values) > len(names) for call in calls):
        return Finding(
            "extra-output", f"It returns more than its {len(names)} results.", f"Return just {wanted}."
        )
    for order in list(permutations(range(min(len(names), 5))))[1:]:
        if all(
            agree(call.values, [right[place] for place in order], key.part.tolerance) for call, right in pairs
        ):
            return Finding(
                "outputs-reversed",
                "The results are right, but in another order.",
                f"Return {wanted}, in that order.",
            )
    first = [call.values[0] for call in calls if call.values and isinstance(call.values[0], np.ndarray)]
    varies = not all(agree(right[:1], key.expected[0][:1]) for right in key.expected)
    if varies and len(first) == len(calls) and all(np.array_equal(value, first[0]) for value in first):
        return Finding(
            "hard-coded",
            f"It returns the same {names[0]} whatever it is given.",
            "Work the result out from the arguments: the inputs are new on every run."
            if first[0].any()
            else "Is the result ever assigned? In Python, note too that 1 // m is 0.",
        )
    return None


def _is_first_output(call: Call, expected: tuple[np.ndarray, ...]) -> bool:
    """Whether the first output came back alone, and was taken apart as if its rows were the outputs."""
    shapes = {(len(call.values), *np.shape(value)) for value in call.values}
    return shapes == {expected[0].shape} and not agree(call.values, expected)


def is_placeholder(key: Key, attempt: Attempt) -> bool:
    """Whether this is how the original course's Octave stubs behave: zeros, or an argument handed back."""

    def unworked(call: Call, case: Case) -> bool:
        if key.part.plot:
            return not call.axes
        if not call.values or any(isinstance(value, str) for value in call.values):
            return False
        first, *rest = map(np.asarray, call.values)
        handed_back = any(
            isinstance(argument, np.ndarray) and agree([first], [argument], 0) for argument in case
        )
        return (not first.any() or handed_back) and all((value == value.flat[:1]).all() for value in rest)

    return not attempt.error and all(map(unworked, attempt.calls, key.cases))


def reordered_parameters(
    key: Key, attempt: Attempt, is_right_for: Callable[[list[Case]], bool]
) -> Finding | None:
    """Told by the parameters' names or, if they are the student's own, by trying the first three in turn."""
    theirs, ours = ([name.lower() for name in names] for names in (attempt.parameters, key.parameters))
    finding = wrong_signature(key, "Its parameters are in another order than the one in which it is called.")
    if sorted(theirs) == sorted(ours):
        return finding if theirs != ours else None
    count = min(len(ours), 3)
    if len(theirs) != len(ours) or theirs[:count] == ours[:count]:
        return None
    orders = list(permutations(range(count)))[1:]
    reorderings = ([(*(case[n] for n in order), *case[count:]) for case in key.cases] for order in orders)
    return finding if any(map(is_right_for, reorderings)) else None


def wrong_signature(key: Key, message: str) -> Finding:
    return Finding("wrong-signature", message, f"Define it as {key.part.name}({', '.join(key.parameters)}).")


def expects_columns(key: Key, is_right_for: Callable[[list[Case]], bool]) -> Finding | None:
    """Find out by trying whether the code would be right if its flat arguments were columns."""
    flat = [n for n, value in enumerate(key.cases[0]) if isinstance(value, np.ndarray) and value.ndim == 1]
    choices = [flat, *([n] for n in flat if len(flat) > 1)]
    for chosen in filter(None, choices):
        if is_right_for([_changed(case, dict.fromkeys(chosen, _column)) for case in key.cases]):
            names = [key.parameters[n] for n in chosen]
            return Finding(
                "expects-columns",
                f"It would be right for {' and '.join(names)} as columns, like Octave's (m, 1), "
                "but they arrive flat, (m,).",
                "Work with flat vectors, or begin with "
                f"{'; '.join(f'{n} = {n}.reshape(-1, 1)' for n in names)}.",
            )
    return None


def expects_matrix(key: Key, is_right_for: Callable[[list[Case]], bool], with_row: bool) -> Finding | None:
    """The same for np.matrix arguments, with all the vectors as columns, or one of them as a row."""
    arrays = [n for n, value in enumerate(key.cases[0]) if isinstance(value, np.ndarray)]
    flat = [n for n in arrays if key.cases[0][n].ndim == 1]
    columns: dict[int, Callable[[np.ndarray], np.ndarray]] = dict.fromkeys(arrays, _column_matrix)
    for changes in filter(None, [columns | {n: _row_matrix} for n in flat] if with_row else [columns]):
        if is_right_for([_changed(case, changes) for case in key.cases]):
            return Finding(
                "expects-matrix",
                "It would be right for np.matrix arguments, but it is given plain arrays, with flat vectors.",
                "On arrays, * works element by element: write @ for a matrix product, "
                "and drop .T on vectors.",
            )
    return None


def _changed(case: Case, changes: dict[int, Callable[[np.ndarray], np.ndarray]]) -> Case:
    return tuple(
        changes[n](value) if n in changes and isinstance(value, np.ndarray) else value
        for n, value in enumerate(case)
    )


def _column(array: np.ndarray) -> np.ndarray:
    return array.reshape(-1, 1) if array.ndim == 1 else array


def _column_matrix(array: np.ndarray) -> np.ndarray:
    return _column(array).view(np.matrix)


def _row_matrix(array: np.ndarray) -> np.ndarray:
    return np.atleast_2d(array).view(np.matrix)
