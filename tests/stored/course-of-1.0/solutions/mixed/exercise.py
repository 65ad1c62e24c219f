import numpy as np
from ridge.exercise import cases

from grader import Exercise, Part, Plot, Uses


def labelled(rng):
    yield rng.normal(size=5), np.array([0, 1, 1, 0, 1])


exercise = Exercise(
    "A bit of everything",
    parts=[
        Part(
            "centre",
            returns=["c", "total"],
            points=1,
            example=([0.1, 0.2, 0.7], 1.0),
            cases=cases,
            tolerance=1e-6,
        ),
        Part("twice", returns=["c"], points=2, example=(Uses("centre"), [1, 4]), needs={"centre": ["c"]}),
        Part(
            "show",
            plot=Plot(lambda x, k: [np.c_[x, k]], across=["size"]),
            points=4,
            example=([1, 2], np.array([0, 1])),
            cases=labelled,
        ),
    ],
)
