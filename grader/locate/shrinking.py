"""Make a failing input small enough to work by hand, and keep it a valid input."""

import pickle
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations, islice
from operator import itemgetter

import numpy as np

from grader.locate.traits import Size, sizes, traits
from grader.values.kinds import Case, Value

MOST_ROUNDS, MOST_CANDIDATES = 14, 8
ROUND_NUMBERS = (1.0, 2.0, 0.5, 0.1, 3.0, 0.0)


def shrink(case: Case, valid: Sequence[Case], first_failing: Callable[[list[Case]], Case | None]) -> Case:
    """`valid` has the exercise's own inputs, the example first."""
    rules: set[Hashable] = set.intersection(*map(traits, valid))
    seen: set[bytes] = set()

    def is_new_and_valid(candidate: Case) -> bool:
        is_new = (key := pickle.dumps(candidate)) not in seen
        seen.add(key)
        return is_new and rules <= traits(candidate)

    for _ in range(MOST_ROUNDS):
        limit = effort(case)
        efforts = ((effort(each), each) for each in _candidates(case, valid[0], rules))
        simpler = (each for size, each in sorted(efforts, key=itemgetter(0)) if size < limit)
        if not (chosen := list(islice(filter(is_new_and_valid, simpler), MOST_CANDIDATES))):
            break
        case = first_failing(chosen) or case
    return case


def effort(value: Value) -> float:
    """How much work this is by hand: about 1 for each small whole number."""
    if isinstance(value, np.ndarray):
        real = value.real.astype(float)
        digits = 3 * (real.round(1) != real) + (real % 1 != 0) + (abs(real) > 12) + (abs(real) > 100)
        return float(value.size + digits.sum())
    if isinstance(value, float):
        return effort(np.array(value)) if round(value, 1) != value or abs(value) > 12 else 1
    if isinstance(value, int):
        return 1 + min(abs(value), 1000) / 4  # it may be a number of steps
    if isinstance(value, str):
        return 1 + len(value) / 5
    return sum(map(effort, value)) if type(value) in (list, tuple) else 0


def _candidates(case: Case, example: Case, rules: set[Hashable]) -> Iterator[Case]:
    if len(case) == len(example):
        yield from _near_example(case, example)
    measured = sizes(case)
    for size, length in measured.items():
        if size[1] is None:
            yield from (_with(case, size[0], each) for each in (0, 1, 2, 3, length // 2))
        tied = {other: 0 for other in measured if other == size or (size, "=", other) in rules}
        tied |= {other: 1 for other in measured if (size, "+1", other) in rules}
        yield from (_cut(case, tied, kept) for kept in _subsets(length))
    for position, value in enumerate(case):
        yield from (_with(case, position, each) for each in _rounder(value))


def _near_example(case: Case, example: Case) -> Iterator[Case]:
    for position, (value, usual) in enumerate(zip(case, example, strict=True)):
        if isinstance(value, float) or (isinstance(value, np.ndarray) and value.shape == np.shape(usual)):
            yield _with(case, position, usual)
            yield from (_with(example, position, each) for each in _rounder(value))
        elif type(usual) is int:
            yield from (_with(example, position, usual + more) for more in (1, 2))


def _with(case: Case, position: int, value: Value) -> Case:
    return (*case[:position], value, *case[position + 1 :])


def _subsets(length: int) -> Iterator[Sequence[int]]:
    for count in sorted({1, 2, 3, 4, length // 2}):
        if 0 < count < length <= 10_000:
            yield from (range(start, start + count) for start in {0, (length - count) // 2, length - count})
    if 0 < length <= 12:
        yield from combinations(range(length), length - 1)


def _cut(case: Case, tied: dict[Size, int], kept: Sequence[int]) -> Case:
    """Keep the same items along each axis that is tied. One that is 1 longer keeps its first item too."""
    for (position, axis), extra in tied.items():
        value, indices = case[position], [*range(extra), *(index + extra for index in kept)]
        if axis is None:
            value = len(indices)
        elif isinstance(value, np.ndarray):
            value = value.take(np.array(indices, int), axis)
        else:
            items = [value[index] for index in indices]
            value = "".join(items) if isinstance(value, str) else type(value)(items)
        case = _with(case, position, value)
    return case


def _rounder(value: Value) -> Iterator[Value]:
    if isinstance(value, float):
        yield from (*ROUND_NUMBERS, round(value, 0), round(value, 1), round(value, 2))
    elif isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.any():
        yield from (value.round(digits) + 0.0 for digits in (0, 1, 2))
        ones = (value == 1).all(axis=0) if value.ndim == 2 else False
        spread = np.where(value.any(axis=0), abs(value).max(axis=0), 1) if value.ndim else abs(value)
        yield from (np.where(ones, 1, (value / spread * top).round() + 0.0) for top in (3, 9))
        if value.ndim:
            yield np.where(ones, 1, value.argsort(axis=0).argsort(axis=0) + 1.0)
            yield (value - value.mean(axis=0)).round(9) + 0.0
    elif type(value) in (list, tuple) and all(type(item) is float for item in value):
        yield from (type(value)(round(item, digits) for item in value) for digits in (0, 1))
