from grader import Exercise, Part


def cases(rng):
    for n in (4, 9, 30):
        yield rng.normal(size=n), rng.uniform(0.5, 2)


exercise = Exercise(
    "Ridge penalty",
    parts=[
        Part(
            "penalty",
            returns=["cost"],
            points=10,
            example=([5, 1, 2], 3.0),
            cases=cases,
            hints=["Which parameter is left out?"],
        ),
    ],
)
