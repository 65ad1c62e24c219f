"""Exercise 8: its parts, points, inputs and hints. The known mistakes are in mistakes.py."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from grader import Close, Exercise, Logical, Part, Satisfies, Unrolled


def measurements(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    for m, n in ((5, 3), (12, 2), (60, 7)):
        yield (rng.normal(rng.uniform(2, 9, n), rng.uniform(0.5, 3, n), (m, n)),)


# The labels in order of density, with a bar at the one best threshold. Precision and recall differ there.
# The first is the worked example. In the third, F1 falls and rises again, and accuracy peaks elsewhere.
RANKINGS = [
    "1011|000",
    "11011|00001010",
    "110001011|000000000000000",
    "1111011|000000100000000000000000000000001",
]


def validation_sets(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The densities are over 1% of their range apart, so that any fine grid of thresholds does as well."""
    for ranking, size in zip(RANKINGS[1:], (0.1, 1e-3, 1e-15), strict=True):
        yval = np.array([int(label) for label in ranking.replace("|", "")])
        pval = size * np.cumsum(rng.uniform(1, 2, len(yval))) / len(yval)
        order = rng.permutation(len(yval))
        yield yval[order], pval[order]


def is_at_the_bar(epsilon: float, yval: np.ndarray, pval: np.ndarray) -> bool:
    """It goes into handouts, so it looks the answer up and does not show how to work it out."""
    (ranking,) = [ranking for ranking in RANKINGS if len(ranking) == len(yval) + 1]
    return np.size(epsilon) == 1 and bool(np.sum(pval < epsilon) == ranking.index("|"))


def ratings(rng: np.random.Generator, penalised: bool) -> Iterator[tuple[Any, ...]]:
    """The first movie has one rating. In the last case, one movie and one user have none."""
    for movies, users, features in ((5, 4, 3), (4, 7, 2), (12, 9, 5)):
        R = rng.permuted(np.tile(np.arange(users) % 3 > 0, (movies, 1)), axis=1)
        R[:, 0] = True
        R[0, 1:] = False
        R[1, 1:] = True
        Y = rng.integers(1, 6, R.shape).astype(float)
        if movies == 12:  # as after normalizeRatings, where 0 is a rating like any other
            Y -= Y[0, 0]
            R[-1] = R[:, -1] = False
        params = rng.normal(size=(movies + users) * features)
        yield params, np.where(R, Y, 0), R, users, movies, features, rng.uniform(1.2, 4) if penalised else 0.0


def matrices(
    params: np.ndarray, Y: np.ndarray, R: np.ndarray, users: int, movies: int, features: int, lambda_: float
) -> list[tuple[int, int]]:
    return [(movies, features), (users, features)]


def cofi_part(aspect: str, output: str, lambda_: float, **details: Any) -> Part:
    """One of the four ways in which cofiCostFunc is scored. Each judges one output."""
    Y, R = [[5, 2], [0, 1], [3, 0]], np.array([[1, 1], [0, 1], [1, 0]])
    return Part(
        f"cofiCostFunc.{aspect}",
        returns={"J": None, "grad": None} | {output: Close()},
        example=([1, 2, 0, 1, 2, 0, 1, 1, 3, -1], Y, R, 2, 3, 2, lambda_),
        cases=partial(ratings, penalised=lambda_ > 0),
        conventions={"params": Unrolled(matrices), "grad": Unrolled(matrices), "R": Logical()},
        **details,
    )


exercise = Exercise(
    "Anomaly detection and a recommender",
    walkthroughs=["ex8.py", "ex8_cofi.py"],
    parts=[
        Part(
            "estimateGaussian",
            returns=["mu", "sigma2"],
            points=15,
            example=([[1, 10], [2, 40], [6, 10]],),
            cases=measurements,
            hints=[
                "Each feature is a column of X, so both results are means down the columns.",
                "The variance is the mean of the squared differences from mu. It takes no square root.",
            ],
        ),
        Part(
            "selectThreshold",
            returns={
                "bestEpsilon": Satisfies(
                    is_at_the_bar, "flagging pval < epsilon gives the best F1 score", public=True
                ),
                "bestF1": Close(2e-5),  # careful answers add a little to each denominator
            },
            points=15,
            example=(np.array([0, 1, 1, 0, 1, 0, 0]), [0.9, 0.02, 0.2, 0.5, 0.15, 0.1, 0.3]),
            cases=validation_sets,
            timeout=30,  # 1,000 calls of a library's F1 function take a second or two
            hints=[
                "For each epsilon, pval < epsilon says which examples are flagged.",
                "Count three things: flagged anomalies, flagged normal examples, and anomalies not flagged.",
                "The first epsilon flags nothing. Take care that 0 / 0 does not spoil the search.",
            ],
        ),
        cofi_part(
            "cost",
            "J",
            0.0,
            points=20,
            hints=[
                "One matrix product of X and Theta gives every predicted rating, in the shape of Y.",
                "Multiply the errors by R, element by element. That removes the ones with no rating.",
            ],
        ),
        cofi_part(
            "gradient",
            "grad",
            0.0,
            points=30,
            hints=[
                "Use the same matrix of errors as the cost does, with zeros where R is 0.",
                "Each gradient is one matrix product. X_grad has the shape of X, and uses Theta.",
            ],
        ),
        cofi_part(
            "regularizedCost",
            "J",
            3.0,
            points=10,
            needs={"cofiCostFunc.cost": ["J"]},
            hints=["Every entry of X and Theta is penalised. There is no intercept, and no division by m."],
        ),
        cofi_part(
            "regularizedGradient",
            "grad",
            3.0,
            points=10,
            needs={"cofiCostFunc.gradient": ["grad"]},
            hints=["Each parameter adds lambda times itself to its own gradient."],
        ),
    ],
)
