"""Exercise 4: its parts, points, inputs and hints. The known mistakes are in mistakes.py."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from ex2.exercise import ROOM_FOR_A_GUARD
from numpy.random import Generator

from grader import Close, Exercise, OneBased, Part, Satisfies, Unrolled

NETWORK = [-2, 2, -2, -2, -1, 0, 2, 0, 0, 0, -1, 2, 0], 1, 2, 3
EXAMPLES = [[-3], [0], [2], [3]], np.array([0, 1, 2, 2])


def layers(nn_params: np.ndarray, inputs: int, hidden: int, labels: int, *_: object) -> list[tuple[int, int]]:
    return [(hidden, inputs + 1), (labels, hidden + 1)]


def networks(rng: Generator, penalised: bool) -> Iterator[tuple]:
    """No two sizes are alike, every label occurs, and no output is close to 0 or 1."""
    for m, inputs, hidden, labels in ((9, 2, 5, 4), (14, 6, 4, 3), (23, 3, 7, 10)):
        Theta1 = rng.uniform(-1, 1, (hidden, inputs + 1))
        Theta2 = rng.uniform(-3, 3, (labels, hidden + 1)) / (hidden + 1) ** 0.7
        X, y = rng.uniform(-2, 2, (m, inputs)), rng.permutation(m) % labels
        yield np.append(Theta1, Theta2), inputs, hidden, labels, X, y, rng.uniform(2, 5) if penalised else 0.0


def stage(
    aspect: str, points: int, judged: str, penalised: bool, needs: Sequence[str], hints: Sequence[Any]
) -> Part:
    """One of the four scored stages of nnCostFunction. Each is judged on one output alone."""
    return Part(
        f"nnCostFunction.{aspect}",
        returns={"J": Close(ROOM_FOR_A_GUARD), "grad": None}
        if judged == "J"
        else {"J": None, "grad": Close()},
        points=points,
        example=(*NETWORK, *EXAMPLES, 3.0 if penalised else 0.0),
        cases=partial(networks, penalised=penalised),
        conventions={"nn_params": Unrolled(layers), "y": OneBased(), "grad": Unrolled(layers)},
        needs={need: [judged] for need in needs},
        hints=hints,
    )


def are_starting_weights(W: np.ndarray, L_in: int, L_out: int) -> bool:
    limit = max(0.12, (6 / (L_in + L_out)) ** 0.5)  # the second is a usual choice too
    if (
        W.shape != (L_out, L_in + 1)
        or not (abs(W) <= limit).all()
        or len(np.unique(W)) < 0.7 * min(W.size, 100)
    ):
        return False
    return W.size < 1000 or bool(0.4 < np.mean(W > 0) < 0.6)  # a few numbers may share a sign by chance


exercise = Exercise(
    "Backpropagation",
    walkthroughs=["ex4.py"],
    parts=[
        stage(
            "cost",
            points=30,
            judged="J",
            penalised=False,
            needs=[],
            hints=[
                "Cut nn_params in two and reshape the pieces. Then do exercise 3's forward pass.",
                "Turn y into a table Y of the outputs' shape, with a single 1 in each row.",
                "Work out the loss element by element. Add up the whole table, and divide by m alone.",
            ],
        ),
        stage(
            "regularizedCost",
            points=15,
            judged="J",
            penalised=True,
            needs=["nnCostFunction.cost"],
            hints=[
                "The first column of each Theta holds the bias weights. Leave those two columns out.",
                "Square the other weights of both layers, add them up, and multiply by lambda / (2m).",
            ],
        ),
        Part(
            "sigmoidGradient",
            returns=["g"],
            points=5,
            example=([-1, 0, 2],),
            # Only arrays: many right answers start from z.shape, which a plain number lacks.
            cases=lambda rng: [
                (rng.uniform(-4, 4, (2, 3)),),
                (rng.uniform(-4, 4, (4, 4)),),
                (np.linspace(-8, 8, 7) + rng.random(7),),
            ],
            hints=[
                "Call sigmoid. The argument is z, from before the sigmoid.",
                "Multiply element by element.",
            ],
        ),
        stage(
            "gradient",
            points=40,
            judged="grad",
            penalised=False,
            needs=["sigmoidGradient"],
            hints=[
                "Keep a1, z2, a2 and a3 from the forward pass. Start from delta3 = a3 - Y.",
                "delta2 has the shape of z2. Send delta3 back through Theta2, without its bias column.",
                "Each gradient has its Theta's shape. Only one product of a delta and an a gives that shape.",
            ],
        ),
        stage(
            "regularizedGradient",
            points=10,
            judged="grad",
            penalised=True,
            needs=["nnCostFunction.gradient"],
            hints=[
                "Each weight adds lambda / m times itself to its own gradient.",
                "The first column of each gradient stays as it was. Add the penalty after dividing by m.",
            ],
        ),
        Part(
            "randInitializeWeights",
            returns={
                "W": Satisfies(
                    are_starting_weights,
                    "it has L_out rows of L_in + 1 different numbers, spread between -0.12 and 0.12",
                    public=True,
                )
            },
            example=(4, 2),
            cases=lambda rng: [(int(rng.integers(380, 420)), int(rng.integers(3, 5)))],
            random=True,
            hints=[
                "Start with random numbers between 0 and 1, in the right shape.",
                "Stretch them to a range that is 0.24 wide, and then shift it so that 0 is in the middle.",
            ],
        ),
    ],
)
