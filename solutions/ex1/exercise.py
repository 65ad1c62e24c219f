"""Exercise 1: its parts, points, inputs and hints. The known mistakes are in mistakes/."""

import numpy as np
from inputs import descents, problems

from grader import Exercise, Part, Plot

X, y = [[1, 1], [1, 2], [1, 3]], [3, 3, 6]
X_MULTI, Y_MULTI = [[1, 0, 0], [1, 1, 0], [1, 0, 1], [1, 2, 2]], [1, 3, 4, 11]

POPULATION = (
    "population,people,inhabitant,resident,city size,人口,인구,poblaci,popula,popolaz,bevölk,einwohn,населен"
)
PROFIT = (
    "profit,revenue,income,earning,利润,利潤,收益,利益,이익,수익,benefici,bénéfic,gananc,lucro,gewinn,прибыл"
)

exercise = Exercise(
    "Linear regression",
    walkthroughs=["ex1.py", "ex1_multi.py"],
    parts=[
        Part(
            "warmUpExercise",
            returns=["A"],
            points=10,
            hints=[
                {
                    "python": "Replace the line that raises NotImplementedError with a return.",
                    "octave": "Replace the line that calls error with one that gives A its value.",
                },
                "One library function makes an identity matrix. Its name sounds like the letter I.",
            ],
        ),
        Part(
            "plotData",
            plot=Plot(
                lambda x, y: [np.column_stack([x, y])],
                across=POPULATION.split(","),
                up=PROFIT.split(","),
                marker="x",
                color="red",
            ),
            points=10,
            example=([1, 3, 2], [4, 5, 9]),
            cases=lambda rng: [
                (rng.permutation(np.linspace(5, 23, 30)), rng.permutation(np.linspace(-3, 25, 30)))
            ],
            hints=[
                "Three calls will do: one to draw the points, and one for each label.",
                "plot joins the points with a line unless a third argument, the format, names a marker.",
                "A format is a colour's letter and a marker's symbol: 'bo' means blue circles.",
            ],
        ),
        Part(
            "computeCost",
            returns=["J"],
            points=30,
            example=(X, y, [1, 3]),
            cases=lambda rng: [p[:3] for p in problems(rng, one_feature=True)],
            hints=[
                "Go in three stages: the predictions, their errors, and then one number.",
                "Each row of X times theta is one prediction, so one matrix product gives them all.",
                "Square each error before adding them up. Mind the brackets when you divide by 2m.",
            ],
        ),
        Part(
            "gradientDescent",
            returns=["theta", "J_history"],
            points=50,
            example=(X, y, [0, 0], 0.1, 1),
            cases=lambda rng: descents(rng, one_feature=True),
            needs={"computeCost": ["J_history"]},
            hints=[
                "Write one step first and check it against the example. Then put it in a loop.",
                "In each step, work out the errors once, and use those same errors for every parameter.",
                "The sum for parameter j pairs the errors with column j of X. "
                "Record the cost after the update.",
            ],
        ),
        Part(
            "featureNormalize",
            returns=["X_norm", "mu", "sigma"],
            example=([[1, 10], [2, 30], [3, 20]],),
            cases=lambda rng: [(p.X[:, 1:],) for p in problems(rng)],
            hints=[
                "Find mu and sigma first: one number for each column.",
                {
                    "python": "Read about the axis and ddof arguments in help(np.std).",
                    "octave": "Read about the second and third arguments in help std.",
                },
                "Subtracting a vector of n numbers from an (m, n) array subtracts it from every row.",
            ],
        ),
        Part(
            "computeCostMulti",
            returns=["J"],
            example=(X_MULTI, Y_MULTI, [1, 1, 1]),
            cases=lambda rng: [p[:3] for p in problems(rng)],
            hints=[
                "Does your computeCost pick single entries out of theta? If not, it may do already.",
                "A matrix product works for any number of columns.",
            ],
        ),
        Part(
            "gradientDescentMulti",
            returns=["theta", "J_history"],
            example=(X_MULTI, Y_MULTI, [0, 0, 0], 0.2, 1),
            cases=descents,
            needs={"computeCostMulti": ["J_history"]},
            hints=[
                "Start from your gradientDescent, and remove whatever assumes two parameters.",
                "The n sums pair each column of X with the errors. That too is one matrix product.",
            ],
        ),
        Part(
            "normalEqn",
            returns=["theta"],
            example=(X, y),
            cases=lambda rng: [p[:2] for p in problems(rng)],
            hints=[
                "No loop is needed: write the formula one product at a time, and check each shape.",
                {
                    "python": "Look in np.linalg for the inverse, or for pinv, which never fails.",
                    "octave": "Look up inv, or pinv, which never fails.",
                },
            ],
        ),
    ],
)
