"""What is true of an input. What is true of all an exercise's own inputs is taken to be a rule."""

from collections.abc import Hashable, Iterator
from itertools import pairwise, permutations

import numpy as np

from grader.values.kinds import Case, Value

Size = tuple[int, int | None]  # an argument's position and one of its axes, or None if it is a whole number
FEW = 3


def sizes(case: Case) -> dict[Size, int]:
    found: dict[Size, int] = {}
    for position, value in enumerate(case):
        if isinstance(value, np.ndarray):
            found |= {(position, axis): length for axis, length in enumerate(value.shape)}
        elif type(value) in (list, tuple, str):
            found[position, 0] = len(value)
        elif type(value) is int:
            found[position, None] = value
    return found


def traits(case: Case) -> set[Hashable]:
    found: set[Hashable] = set()
    for position, value in enumerate(case):
        found |= {(position, trait) for trait, holds in _of_value(value).items() if holds}
    measured = sizes(case)
    for size, length in measured.items():
        found |= {(size, "is", length), *((size, "at least", least) for least in range(min(length, FEW) + 1))}
    for (one, a), (other, b) in permutations(measured.items(), 2):
        relations = {"=": a == b, "<=": a <= b, "<": a < b, "+1": a + 1 == b}
        found |= {(one, relation, other) for relation, holds in relations.items() if holds}
    for first, second in permutations(range(len(case)), 2):
        found |= {(first, relation, second) for relation in _between(case[first], case[second])}
    return found


def _of_value(value: Value) -> dict[Hashable, object]:
    if isinstance(value, np.ndarray) and value.size and value.dtype.kind in "iuf":
        return _of_numbers(value) | (
            _of_matrix(value) if value.ndim == 2 else _of_items(value.ravel().tolist())
        )
    if type(value) in (int, float):
        return _of_numbers(np.array(value))
    if type(value) in (list, tuple):
        return _of_items(value)
    return {("is", repr(value)): True, "reads both ways": isinstance(value, str) and value == value[::-1]}


def _of_numbers(array: np.ndarray) -> dict[Hashable, object]:
    low, high, kinds = array.min(), array.max(), np.unique(array)
    return {
        ("is", array.tobytes()): True,
        "whole": (array % 1 == 0).all(),
        "at least 0": low >= 0,
        "above 0": low > 0,
        "at least 1": low >= 1,
        "at most 1": high <= 1,
        "below 1": high < 1,
        "adds up to 1": np.isclose(array.sum(), 1),
        "varies": len(kinds) > 1,
        "has every label": np.array_equal(kinds, np.arange(len(kinds))),
    }


def _of_matrix(matrix: np.ndarray) -> dict[Hashable, object]:
    gram, is_square = matrix.T @ matrix, len(matrix) == matrix.shape[1]
    is_symmetric = is_square and np.allclose(matrix, matrix.T)
    return {
        "starts with ones": (matrix[:, 0] == 1).all(),
        "first column varies": np.ptp(matrix[:, 0]) > 0,
        "other columns vary": (np.ptp(matrix[:, 1:], axis=0) > 0).all(),
        "rows differ": len({row.tobytes() for row in matrix}) == len(matrix),
        "centred": np.allclose(matrix.mean(axis=0), 0),
        "rows add up to 1": np.allclose(matrix.sum(axis=1), 1),
        "full rank": np.linalg.matrix_rank(matrix) == min(matrix.shape),
        "orthonormal": np.allclose(gram, np.eye(len(gram))),
        "symmetric": is_symmetric,
        "positive definite": is_symmetric and np.linalg.eigvalsh(matrix).min() > 0,
        "heavy diagonal": is_square and (2 * abs(np.diag(matrix)) > abs(matrix).sum(axis=1)).all(),
    }


def _of_items(items: list[Value] | tuple[Value, ...]) -> dict[Hashable, object]:
    try:
        rises, falls = all(a <= b for a, b in pairwise(items)), all(a >= b for a, b in pairwise(items))
    except (TypeError, ValueError):
        rises = falls = False
    is_numbers = all(type(item) in (int, float) for item in items)
    return {
        "rises": rises,
        "falls": falls,
        "items differ": len(set(map(repr, items))) == len(items),
        "even steps": is_numbers and len({round(b - a, 9) for a, b in pairwise(items)}) < 2,
        "permutation": is_numbers and sorted(items) == list(range(len(items))),
    }


def _between(one: Value, other: Value) -> Iterator[str]:
    if type(one) is float and type(other) is float and one < other:
        yield "<"
    is_sequence = type(other) in (list, tuple) or type(one) is type(other) is str
    if (
        type(one) in (int, str)
        and is_sequence
        and any(type(item) is type(one) for item in other)
        and one in other
    ):
        yield "in"
    if not isinstance(one, np.ndarray) or not one.size or one.dtype.kind not in "iuf":
        return
    if type(other) is int:
        yield from ["indexes"] if one.max() < other else []
        yield from ["fills"] if one.max() + 1 == other else []
    if isinstance(other, np.ndarray) and other.ndim:
        yield from ["indexes"] if one.dtype.kind != "f" and one.max() < len(other) else []
        yield from ["is masked by"] if one.shape == other.shape and not one[other == 0].any() else []
