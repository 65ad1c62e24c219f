from grader import Exercise, Part


def cases(rng):
    return [(rng.integers(1, 6, size).tolist(),) for size in (0, 1, 3, 5, 7, 9, 12, 14)]


part = Part("remove_extras", ["kept"], ([1, 1, 2, 3],), cases, points=10, arrays=False)
exercise = Exercise("Remove duplicates", [part])
