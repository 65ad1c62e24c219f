from grader import Exercise, Part


def cases(rng):
    for size in (1, 3, 6):
        seq = sorted(rng.choice(range(-20, 20, 2), size, replace=False).tolist())
        for x in (seq[0] - 3, seq[0], seq[size // 2], seq[size // 2] + 1, seq[-1], seq[-1] + 5):
            yield x, tuple(seq) if rng.random() < 0.5 else seq
    yield 100, []
    yield -100, ()


exercise = Exercise("Search", [Part("search", ["i"], (3, (1, 5, 10)), cases, points=10, arrays=False)])
