from grader import Exercise, Part


def cases(rng):
    for size in (0, 1, 2, 4, 6, 8, 9):
        ages = rng.choice(range(10, 70), size, replace=False).tolist()
        yield ([("MF"[rng.integers(2)], age) for age in ages],)


part = Part("sort_age", ["people"], ([("M", 19), ("F", 30)],), cases, points=10, arrays=False)
exercise = Exercise("Sort by age", [part])
