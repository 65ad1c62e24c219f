"""Exercise 2: its parts, points, inputs and hints. The known mistakes are in mistakes.py."""

from collections.abc import Iterator

import numpy as np

from grader import Exercise, Part, Plot

X, y = [[1, 1], [1, 2], [1, 6]], [0, 1, 1]
BOTH = ["J", "grad"]
ROOM_FOR_A_GUARD = 2.5e-4  # careful answers often take log(h + 1e-5) or the like


def problems(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """theta, X and y. No |X theta| is above 3, where the plain formula and a guarded one agree."""
    for fewest, features, scale in ((4, 1, 1), (8, 2, 0.05), (20, 3, 20), (100, 6, 2)):
        m = int(rng.integers(fewest, fewest * 3 // 2))
        X = np.column_stack([np.ones(m), scale * rng.uniform(-1, 1, (m, features))])
        theta = rng.uniform(0.5, 1, features + 1) * rng.choice([-1, 1], features + 1)
        theta[0] /= 4
        theta[1:] /= scale
        yield theta * 3 / abs(X @ theta).max(), X, rng.permutation(m) % 2.0


def two_classes(rng: np.random.Generator) -> list[tuple[np.ndarray, np.ndarray]]:
    return [(rng.permuted(np.linspace([30, 30], [100, 100], 30), axis=0), rng.permutation(30) % 2.0)]


exercise = Exercise(
    "Logistic regression",
    walkthroughs=["ex2.py", "ex2_reg.py"],
    parts=[
        Part(
            "plotData",
            plot=Plot(lambda X, y: [X[y == 1], X[y == 0]]),
            points=10,
            example=([[1, 2], [3, 4], [5, 1]], [1, 0, 1]),
            cases=two_classes,
            hints=[
                "Make one plotting call for each class, with a different marker or colour.",
                "Indexing by a mask keeps the rows where it is true, and comparing y makes such a mask.",
            ],
        ),
        Part(
            "sigmoid",
            returns=["g"],
            points=10,
            example=([-1, 0, 2],),
            cases=lambda rng: [
                (rng.uniform(1, 3),),
                (rng.uniform(-5, 5, (2, 3)),),
                (np.linspace(-12, 12, 9) + rng.random(9),),
            ],
            hints=[
                "One line can serve numbers, vectors and matrices alike.",
                "exp acts on every element. Mind the minus sign and the brackets.",
            ],
        ),
        Part(
            "costFunction",
            returns=BOTH,
            points=35,
            tolerance=ROOM_FOR_A_GUARD,
            example=([0, 0], X, y),
            cases=problems,
            needs={"sigmoid": BOTH},
            hints=[
                "Work out the vector h once, and use it for both results.",
                "For each example only one of the two terms counts, because y is 0 or 1.",
                "The gradient has the same form as in linear regression. Only h is new.",
            ],
        ),
        Part(
            "predict",
            returns=["p"],
            points=10,
            example=([-2, 1], X),
            cases=lambda rng: (
                [(theta, X) for theta, X, _ in problems(rng)] + [([0, 1], [[1, -1e-3], [1, 1e-3], [1, 0.4]])]
            ),
            needs={"sigmoid": ["p"]},
            hints=[
                "Start from the probabilities, as in the cost.",
                "Comparing an array with a number gives an array of answers. Exactly 0.5 counts as 1.",
            ],
        ),
        Part(
            "costFunctionReg",
            returns=BOTH,
            points=35,
            tolerance=ROOM_FOR_A_GUARD,
            example=([-2, 1], X, y, 3.0),
            cases=lambda rng: (
                [(*problem, rng.uniform(0.2, 5)) for problem in problems(rng)] + [([-2, 1], X, y, 0.0)]
            ),
            needs={"sigmoid": BOTH, "costFunction": BOTH},
            hints=[
                "Call costFunction, and add to what it returns.",
                "A copy of theta with its first entry set to 0 gives both penalties.",
                "The penalty on J is divided by 2m, and the one on the gradient by m.",
            ],
        ),
    ],
)
