"""Find out by trying whether the code would be right if its arguments came in another form."""

from collections.abc import Callable, Mapping
from itertools import permutations

import numpy as np

from grader.diagnosers import known
from grader.diagnosers.base import Failure, Finding
from grader.diagnosers.errors import signature_finding
from grader.languages.known import LANGUAGES, PYTHON
from grader.run.attempt import Call
from grader.values.kinds import Case, Value

MOST_PERMUTED = 3
Change = Callable[[np.ndarray], Value]


def wrong_order(failure: Failure) -> Finding | None:
    """For parameters with the student's own names. With the stub's names, any order is fine."""
    key, place = failure.key, failure.exam.place
    functions = failure.language.functions(failure.submission.text(place.file))
    theirs = next((each.parameters for each in reversed(functions) if each.name == place.function), ())
    count = min(len(key.parameters), MOST_PERMUTED)
    same_names = [a.lower() for a in theirs[:count]] == [b.lower() for b in key.parameters[:count]]
    if place.order or len(theirs) != len(key.parameters) or same_names:
        return None
    for order in list(permutations(range(count)))[1:]:
        if failure.is_right_for([(*(case[n] for n in order), *case[count:]) for case in key.cases]):
            return signature_finding(
                key, "Its parameters are in another order than the one in which it is called."
            )
    return None


def other_convention(failure: Failure) -> Finding | None:
    part = failure.key.part
    conventions = filter(None, map(part.convention_of, [*failure.key.parameters, *part.checks]))
    meaning = " ".join(dict.fromkeys(convention.meaning for convention in conventions)).strip()
    for other in (other for other in LANGUAGES if meaning and other.name != failure.language.name):
        if failure.is_right_for(failure.key.cases, conventions=other):
            return Finding(
                "other-convention", f"It would be right in {other.title}'s way of writing things.", meaning
            )
    return None


def expects_columns(failure: Failure) -> Finding | None:
    flat = _arrays(failure, dimensions=1) if failure.language is PYTHON else []
    for chosen in filter(None, [flat, *([n] for n in flat if len(flat) > 1)]):
        if failure.is_right_for(changed(failure.key.cases, dict.fromkeys(chosen, as_column))):
            names = [failure.key.parameters[n] for n in chosen]
            reshaping = "; ".join(f"{name} = {name}.reshape(-1, 1)" for name in names)
            return Finding(
                "expects-columns",
                f"It would be right for {' and '.join(names)} as columns, (m, 1), "
                "but they arrive flat, (m,).",
                f"Work with flat vectors, or begin with {reshaping}.",
            )
    return None


def expects_matrix(failure: Failure) -> Finding | None:
    """With all the vectors as columns, or one of them as a row."""
    if failure.language is not PYTHON or not _arrays(failure):
        return None
    columns: dict[int, Change] = dict.fromkeys(
        _arrays(failure), lambda array: as_column(array).view(np.matrix)
    )
    rows = [columns | {n: lambda array: np.atleast_2d(array).view(np.matrix)} for n in _arrays(failure, 1)]
    for changes in [columns, *rows]:
        if failure.is_right_for(changed(failure.key.cases, changes)):
            if changes is columns and (named := known.by_error(failure)):
                return named._replace(
                    message=f"{named.message} It would be right only for np.matrix arguments."
                )
            return Finding(
                "expects-matrix",
                "It would be right for np.matrix arguments, but it is given plain arrays, with flat vectors.",
                "On arrays, * works element by element. Write @ for a matrix product, with no .T on vectors.",
            )
    return None


def expects_lists(failure: Failure) -> Finding | None:
    flat = _arrays(failure, dimensions=1) if failure.language is PYTHON and failure.error else []
    if flat and failure.is_right_for(changed(failure.key.cases, dict.fromkeys(flat, np.ndarray.tolist))):
        names = [failure.key.parameters[n] for n in flat]
        return Finding(
            "expects-list",
            f"It would be right for {' and '.join(names)} as a list, but it is given a NumPy array.",
            f"Begin with {'; '.join(f'{name} = list({name})' for name in names)}.",
        )
    return None


def expects_booleans(failure: Failure) -> Finding | None:
    """As a mask, zeros and ones pick the first two items, or are refused."""
    if failure.language is not PYTHON:
        return None
    for n in _arrays(failure):
        is_binary = all(np.isin(case[n], (0, 1)).all() for case in failure.key.cases)
        if is_binary and failure.is_right_for(changed(failure.key.cases, {n: lambda array: array == 1})):
            name = failure.key.parameters[n]
            return Finding(
                "expects-booleans",
                f"It would be right if {name} held True and False, but it holds the numbers 1 and 0.",
                f"Numbers do not work as a mask, or with ~. Make a mask with {name} == 1.",
            )
    return None


def wrong_axis(failure: Failure) -> Finding | None:
    """Work that goes along the rows for the columns is right on a transposed table."""
    tables = _arrays(failure, dimensions=2)
    if not tables or "drawing" in failure.key.part.observed:
        return None
    probe = failure.probe(changed(failure.key.cases, dict.fromkeys(tables, np.transpose)))
    turned = [
        Call(tuple(getattr(value, "T", value) for value in call.values), call.error) for call in probe.calls
    ]
    if any(failure.exam.first_miss(probe._replace(calls=calls)) is None for calls in (probe.calls, turned)):
        message = "It works along the wrong axis: it would be right if rows were columns."
        return Finding(
            "wrong-axis", message, "Check which way each sum, mean or loop runs through the table."
        )
    return None


def _arrays(failure: Failure, dimensions: int | None = None) -> list[int]:
    """The positions of the arguments that are arrays."""
    arguments = enumerate(failure.key.cases[0][: len(failure.key.parameters)])
    return [n for n, value in arguments if isinstance(value, np.ndarray) and dimensions in (None, value.ndim)]


def changed(cases: list[Case], changes: Mapping[int, Change]) -> list[Case]:
    return [
        tuple(
            changes[n](value) if n in changes and isinstance(value, np.ndarray) else value
            for n, value in enumerate(case)
        )
        for case in cases
    ]


def as_column(array: np.ndarray) -> np.ndarray:
    return array.reshape(-1, 1) if array.ndim == 1 else array
