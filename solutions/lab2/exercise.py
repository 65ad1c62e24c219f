"""Lab 2: exercise 2's model, written with w and b. It draws its inputs from the same problems."""

from dataclasses import replace

from ex2 import exercise as ex2
from numpy.random import Generator

from grader import Exercise, Part

EXAMPLE = [[1, 2], [3, 1], [0, 4]], [0, 1, 1], [2, 1], -4.0
SLOPES = ["dj_db", "dj_dw"]


def plain(rng: Generator) -> list[tuple]:
    """Problems as X, y, w and b."""
    return [(X[:, 1:], y, theta[1:], theta[0]) for theta, X, y in ex2.problems(rng)]


def penalised(rng: Generator) -> list[tuple]:
    return [(*problem, rng.uniform(2, 5)) for problem in plain(rng)] + [(*EXAMPLE, 0.0)]


def predictions(rng: Generator) -> list[tuple]:
    near_the_boundary = [[-1e-3, 0], [1e-3, 0], [0.2, 0.2]], [1, 1], 0.0
    return [(X, w, b) for X, _, w, b in plain(rng)] + [near_the_boundary]


exercise = Exercise(
    "Logistic regression with w and b",
    walkthroughs=["lab2.py"],
    parts=[
        replace(next(part for part in ex2.exercise.parts if part.name == "sigmoid"), points=10),
        Part(
            "compute_cost",
            returns=["J"],
            points=20,
            tolerance=ex2.ROOM_FOR_A_GUARD,
            example=EXAMPLE,
            cases=plain,
            needs={"sigmoid": ["J"]},
            hints=[
                "Go in three stages: the probabilities, their losses, and then one number.",
                "One matrix product gives every score. Add b once to each example, not to each feature.",
                "For each example only one of the two terms counts, because y is 0 or 1.",
            ],
        ),
        Part(
            "compute_gradient",
            returns=SLOPES,
            points=20,
            example=EXAMPLE,
            cases=plain,
            needs={"sigmoid": SLOPES},
            hints=[
                "Both results start from the same errors: each probability minus its y.",
                "dj_db is their mean. Each entry of dj_dw first weighs them by one column of X.",
            ],
        ),
        Part(
            "predict",
            returns=["p"],
            points=10,
            example=([[1, 1], [3, 1], [0, 4]], [2, 1], -4.0),
            cases=predictions,
            needs={"sigmoid": ["p"]},
            hints=[
                "Start from the probabilities, as in the cost.",
                "Comparing an array with a number gives an array of answers. Exactly 0.5 counts as 1.",
            ],
        ),
        Part(
            "compute_cost_reg",
            returns=["J"],
            points=20,
            tolerance=ex2.ROOM_FOR_A_GUARD,
            example=(*EXAMPLE, 3.0),
            cases=penalised,
            needs={"sigmoid": ["J"], "compute_cost": ["J"]},
            hints=[
                "Call compute_cost, and add to what it returns.",
                "Every entry of w is in the penalty, and b is not. Mind the brackets when you divide by 2m.",
            ],
        ),
        Part(
            "compute_gradient_reg",
            returns=SLOPES,
            points=20,
            example=(*EXAMPLE, 3.0),
            cases=penalised,
            needs={"sigmoid": SLOPES, "compute_gradient": SLOPES},
            hints=[
                "Call compute_gradient, and change only dj_dw.",
                "Each entry gains lambda / m times its own weight. Nothing is squared or summed.",
            ],
        ),
    ],
)
