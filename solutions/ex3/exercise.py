"""Exercise 3: its parts, points, inputs and hints. The known mistakes are in mistakes.py."""

from collections.abc import Iterator

import numpy as np
from ex2.exercise import ROOM_FOR_A_GUARD, problems
from numpy.random import Generator

from grader import Close, Exercise, Indices, OneBased, Part

ROOM_FOR_ANY_OPTIMISER = 0.05
X = [[-3], [0], [2], [3]]
THETA1, THETA2 = [[-2, 2], [-2, -2]], [[-1, 0, 2], [0, 0, 0], [-1, 2, 0]]


def with_ones(X: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(X)), X])


def overlapping_classes(rng: Generator) -> Iterator[tuple]:
    """Small, well-scaled problems, on which any optimiser gets close to the one best answer.

    With a third feature, Nelder-Mead would stall on some seeds.
    """
    for m, n, num_labels, lambda_ in ((29, 2, 4, 3.0), (32, 2, 3, 0.5), (41, 2, 10, 2.0)):
        y = rng.permutation(m) % num_labels
        centres = np.sin(np.outer(np.arange(num_labels), np.arange(1, n + 1)) + rng.uniform(0, 6, n))
        yield 0.8 * centres[y] + rng.normal(0, 0.6, (m, n)), y, num_labels, lambda_ * rng.uniform(1, 1.1)


def best_thetas(X: np.ndarray, y: np.ndarray, num_labels: int, lambda_: float) -> np.ndarray:
    """The true optimum, by Newton's method. It is also quicker than importing SciPy."""
    X = with_ones(X)
    penalty = np.diag([0] + [lambda_] * (X.shape[1] - 1))
    all_theta = np.zeros((num_labels, X.shape[1]))
    for _ in range(10):
        h = 1 / (1 + np.exp(-all_theta @ X.T))
        slopes = (h - np.equal.outer(np.arange(num_labels), y)) @ X + all_theta @ penalty
        bends = np.einsum("km,mi,mj->kij", h * (1 - h), X, X) + penalty
        all_theta -= np.linalg.solve(bends, slopes[..., None])[..., 0]
    return all_theta.round(10)  # so that a report shows 0, not 5e-17


def winner_last(Theta: np.ndarray, inputs: np.ndarray) -> np.ndarray:
    """Reorder the labels so that the last wins on these inputs. Work that loses it then fails on any seed."""
    return np.roll(Theta, -1 - np.argmax(Theta @ np.append(1, inputs)), axis=0)


def classifiers(rng: Generator) -> Iterator[tuple]:
    """The intercepts leave some examples with no positive score, and others with several."""
    for m, n, num_labels in ((7, 2, 4), (60, 5, 3), (150, 4, 10)):
        all_theta = np.column_stack([rng.uniform(-2, 0, num_labels), rng.normal(0, 0.7, (num_labels, n))])
        X = rng.uniform(-2, 2, (m, n))
        yield winner_last(all_theta, X[0]), X


def networks(rng: Generator) -> Iterator[tuple]:
    """Each output's bias about cancels its other weights, so that many labels can win."""
    for m, n, hidden, num_labels in ((8, 2, 4, 6), (80, 3, 7, 5), (150, 4, 6, 10)):
        weights = rng.normal(0, 1.2, (num_labels, hidden))
        bias = rng.uniform(-2, 0, num_labels) - weights.sum(axis=1) / 2
        Theta1, X = rng.normal(0, 1, (hidden, n + 1)), rng.uniform(-2, 2, (m, n))
        activations = 1 / (1 + np.exp(-Theta1 @ np.append(1, X[0])))
        yield Theta1, winner_last(np.column_stack([bias, weights]), activations), X


POSITION_OF_MAX = {
    "python": "argmax gives the position of the largest value. Tell it which axis to search.",
    "octave": "The second output of max is the position of the largest value. Tell it the dimension.",
}

exercise = Exercise(
    "One-vs-all and a neural network's forward pass",
    walkthroughs=["ex3.py"],
    parts=[
        Part(
            "lrCostFunction",
            returns={"J": Close(ROOM_FOR_A_GUARD), "grad": Close()},
            points=30,
            example=([-2, 1], [[1, 1], [1, 2], [1, 6]], [0, 1, 1], 3.0),
            cases=lambda rng: [(*problem, rng.uniform(2, 5)) for problem in problems(rng)],
            hints=[
                "This is exercise 2's regularised cost. Work out the vector h once, for both results.",
                "The transpose of X times the vector of errors gives every sum in the gradient at once.",
                "A copy of theta with its first entry set to 0 gives both penalties.",
            ],
        ),
        Part(
            "oneVsAll",
            returns=["all_theta"],
            points=20,
            tolerance=ROOM_FOR_ANY_OPTIMISER,
            example=([[-2], [-1], [0], [1], [2]], np.array([0, 0, 1, 2, 2]), 3, 1.0),
            cases=overlapping_classes,
            answer=best_thetas,
            conventions={"y": OneBased()},
            needs={"lrCostFunction": ["all_theta"]},
            timeout=20,
            hints=[
                "Add the column of ones once. Then loop over the labels.",
                "For each label, make a new y that is 1 for its examples and 0 for all the others.",
                "Start each search from zeros, pass lambda on, and store the result in that label's row.",
            ],
        ),
        Part(
            "predictOneVsAll",
            returns={"p": Indices()},
            points=20,
            example=([[-1, -1], [0, 0], [-1, 1]], X),
            cases=classifiers,
            hints=[
                "Add the column of ones, as in training.",
                "One matrix product gives all the scores: a row for each example, a column for each label.",
                POSITION_OF_MAX,
            ],
        ),
        Part(
            "predict",
            returns={"p": Indices()},
            points=30,
            example=(THETA1, THETA2, X),
            cases=networks,
            hints=[
                "Each layer does the same three things: put ones in front, multiply, and apply the sigmoid.",
                "Keep one example in each row. The tables are then m by n, m by h, and m by num_labels.",
                POSITION_OF_MAX,
            ],
        ),
    ],
)
