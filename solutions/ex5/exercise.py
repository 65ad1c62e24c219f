"""Exercise 5: its parts, points, inputs and hints. The known mistakes are in mistakes.py."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from grader import Close, Exercise, Part

ROOM_FOR_ANY_OPTIMISER = 0.01
CURVES = ["error_train", "error_val"]
COST_EXAMPLE = [[1, 1], [1, 2], [1, 3]], [3, 3, 6], [1, 3], 2.0
SETS = [[1, 0], [1, 2], [1, 4]], [1, 5, 3], [[1, 0], [1, 1], [1, 3], [1, 5]], [2, 3, 4, 5]


def costs(rng: Generator) -> Iterator[tuple]:
    """One case has a single row, as the first point of a learning curve does."""
    for m, n in ((5, 2), (1, 3), (9, 4), (30, 7)):
        X = np.column_stack([np.ones(m), rng.uniform(-3, 3, (m, n - 1))])
        theta = rng.uniform(0.5, 2, n) * rng.choice([-1, 1], n)
        yield X, rng.uniform(-5, 5, m), theta, rng.uniform(2.5, 5)


def two_sets(rng: Generator, m: int, m_val: int, features: int) -> tuple:
    """X, y, Xval and yval. They are well scaled, so that any optimiser gets close to the best theta."""
    rows = m + m_val
    X = np.column_stack(
        [np.ones(rows), *(rng.permutation(np.linspace(-1.5, 1.5, rows)) for _ in range(features))]
    )
    theta = rng.uniform(1, 2, features + 1) * rng.choice([-1, 1], features + 1)
    y = X @ theta + rng.normal(0, 0.7, rows)
    return X[:m], y[:m], X[m:], y[m:]


exercise = Exercise(
    "Bias and variance",
    walkthroughs=["ex5.py"],
    parts=[
        Part(
            "linearRegCostFunction.cost",
            returns={"J": Close(), "grad": None},
            points=25,
            example=COST_EXAMPLE,
            cases=costs,
            hints=[
                "Start from exercise 1's cost, and add the penalty to it.",
                "The penalty leaves out the first entry of theta. Both terms are divided by 2m.",
            ],
        ),
        Part(
            "linearRegCostFunction.gradient",
            returns={"J": None, "grad": Close()},
            points=25,
            example=COST_EXAMPLE,
            cases=costs,
            hints=[
                "The transpose of X times the vector of errors gives every sum at once, even for one row.",
                "A copy of theta with its first entry set to 0 gives the penalty. Divide by m, not 2m.",
            ],
        ),
        Part(
            "learningCurve",
            returns=CURVES,
            points=20,
            tolerance=ROOM_FOR_ANY_OPTIMISER,
            example=(*SETS, 2.0),
            # With lambda at 0, a fit to very few rows would not be unique.
            cases=lambda rng: [
                (*two_sets(rng, 6, 9, 1), rng.uniform(0.5, 0.7)),
                (*two_sets(rng, 10, 14, 2), rng.uniform(3, 5)),
            ],
            needs={"linearRegCostFunction": CURVES},
            timeout=20,
            hints=[
                "Loop over the sizes from 1 to m. Train a new theta for each.",
                "The training error uses only the rows that were trained on. The other uses all of Xval.",
                "Train with lambda, but measure with 0: linearRegCostFunction then gives the plain error.",
            ],
        ),
        Part(
            "polyFeatures",
            returns=["X_poly"],
            points=10,
            example=([2, -1, 3, 10], 3),
            cases=lambda rng: [(rng.uniform(-2, 2, m), p) for m, p in ((3, 1), (5, 2), (6, 8), (12, 5))],
            either_shape=["X"],
            hints=[
                "Fill in one column at a time. Each is all of X, raised to one power.",
                "The first column is X itself, and the last is X to the power p.",
            ],
        ),
        Part(
            "validationCurve",
            returns={"lambda_vec": Close(1e-6)} | dict.fromkeys(CURVES, Close(ROOM_FOR_ANY_OPTIMISER)),
            points=20,
            example=SETS,
            cases=lambda rng: [two_sets(rng, 15, 8, 2), two_sets(rng, 22, 31, 3)],
            needs={"linearRegCostFunction": ["lambda_vec", *CURVES]},
            timeout=20,
            hints=[
                "This is like learningCurve, but the loop is over lambda, and it always trains on all of X.",
                "Train with each lambda, but measure with 0.",
            ],
        ),
    ],
)
