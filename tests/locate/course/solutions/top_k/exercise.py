from grader import Exercise, Part


def cases(rng):
    sizes = (1, 1), (3, 0), (4, 4), (6, 2), (9, 5), (11, 3), (12, 7)
    return [(rng.integers(0, 10, size).tolist(), k) for size, k in sizes]


exercise = Exercise("Top k", [Part("top_k", ["best"], ([4, 9, 2], 2), cases, points=10, arrays=False)])
