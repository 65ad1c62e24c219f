"""Random regression problems, shared with lab1.

Every round has the same kinds of problem, and only the numbers are drawn, so that a verdict does
not depend on the seed. There are always more examples than parameters, so a transposed array shows.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np


class Kind(NamedTuple):
    examples: range
    features: int  # in the parts that take any number
    scale: float  # of the features
    steps: range
    pace: float  # the learning rate, as a share of the largest that never overshoots
    is_nearly_done: bool = False  # tiny numbers and tinier steps, which show up a descent that stops early


KINDS = [
    Kind(range(4, 7), 1, 1, range(2, 4), 0.5),
    Kind(range(8, 16), 2, 0.05, range(4, 10), 0.2),
    Kind(range(20, 41), 3, 20, range(10, 20), 0.1),
    Kind(range(100, 131), 5, 2, range(101, 111), 0.02),  # slow, so that the last steps still matter
    Kind(range(7, 9), 1, 1, range(5, 7), 0.3, is_nearly_done=True),  # late, as it is hard to read
]
# For descent alone. The first overshoots, so its cost rises. The second is as long as the walk-through's.
OVERSHOOTING = Kind(range(5, 7), 1, 1, range(6, 9), 6)
LONG = Kind(range(4, 6), 2, 1, range(1510, 1530), 0.001)


class Problem(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    theta: np.ndarray
    alpha: float
    num_iters: int


def descents(rng: np.random.Generator, one_feature: bool = False) -> Iterator[Problem]:
    return problems(rng, one_feature, [*KINDS, OVERSHOOTING, LONG])


def problems(
    rng: np.random.Generator, one_feature: bool = False, kinds: Sequence[Kind] = KINDS
) -> Iterator[Problem]:
    for kind in kinds:
        m = int(rng.integers(kind.examples.start, kind.examples.stop))
        n = 1 if one_feature else kind.features
        # Evenly spread and then shuffled, so that X is never close to singular.
        spread = rng.permuted(np.tile(np.linspace(-1, 2, m), (n, 1)), axis=1).T
        X = np.column_stack([np.ones(m), kind.scale * (spread + rng.uniform(-0.2, 0.2, (m, n)))])
        theta = rng.uniform(0.5, 3, n + 1) * rng.choice([-1, 1], n + 1)
        best = theta + rng.uniform(2, 5, n + 1) * rng.choice([-1, 1], n + 1)
        alpha = kind.pace * rng.uniform(0.7, 1) * m / float(np.sum(X**2))
        num_iters = int(rng.integers(kind.steps.start, kind.steps.stop))
        y = X @ best + rng.normal(size=m)
        if kind.is_nearly_done:
            y = y / 1000
            theta = np.linalg.pinv(X) @ y + abs(theta) * 1e-8
        yield Problem(X, y, theta, alpha, num_iters)
