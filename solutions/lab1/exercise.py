"""Lab 1: exercise 1's model, written with w and b. It draws its inputs from the same problems."""

from ex1.inputs import KINDS, OVERSHOOTING, Kind, problems
from numpy.random import Generator

from grader import Close, Exercise, Part, Thinned, Uses

x, y = [1, 2, 3], [3, 3, 6]
FUNCTIONS = Uses("compute_cost"), Uses("compute_gradient")


def lines(rng: Generator, kinds: list[Kind] = KINDS) -> list[tuple]:
    """Problems as x, y, w, b, alpha and num_iters."""
    return [
        (p.X[:, 1], p.y, p.theta[1], p.theta[0], p.alpha, p.num_iters) for p in problems(rng, True, kinds)
    ]


def descents(rng: Generator) -> list[tuple]:
    """The last is as long as the walk-through's, so it has functions of its own that are quick."""
    w, b = rng.uniform(1, 3, 2)
    long = [0, 1], [0, 0], w, b, 5e-5, 20_010, Uses("fixed_cost"), Uses("fixed_gradient")
    return [*((*line, *FUNCTIONS) for line in lines(rng, [*KINDS, OVERSHOOTING])), long]


exercise = Exercise(
    "Linear regression with w and b",
    walkthroughs=["lab1.py"],
    parts=[
        Part(
            "compute_cost",
            returns=["J"],
            points=30,
            example=(x, y, 3.0, 1.0),
            cases=lambda rng: [line[:4] for line in lines(rng)],
            hints=[
                "Go in three stages: the predictions, their errors, and then one number.",
                "Arithmetic on an array acts on every element, so no loop is needed.",
                "Square each error before adding them up. Mind the brackets when you divide by 2m.",
            ],
        ),
        Part(
            "compute_gradient",
            returns=["dj_dw", "dj_db"],
            points=30,
            example=(x, y, 3.0, 1.0),
            cases=lambda rng: [line[:4] for line in lines(rng)],
            hints=[
                "Both slopes start from the same errors as the cost, but nothing is squared.",
                "Each is a mean. One of them weighs every error by its x.",
            ],
        ),
        Part(
            "gradient_descent",
            # The Specialization's own notebook keeps only w, at every few steps.
            returns={"w": Close(), "b": Close(), "J_history": Close(), "p_history": Thinned(0)},
            points=40,
            example=(x, y, 0.0, 0.0, 0.1, 1, *FUNCTIONS),
            cases=descents,
            needs={"compute_cost": ["J_history"], "compute_gradient": ["w", "b", "J_history", "p_history"]},
            hints=[
                "The two functions that you are given do the arithmetic. This one is the loop around them.",
                "Call gradient_function once in each step, before changing either parameter.",
                {
                    "python": "After the update, append to both histories. Make a new [w, b] each time.",
                    "octave": "After the update, fill in this step's row of both histories.",
                },
            ],
        ),
    ],
)
