from grader import Exercise, Part

WORDS = ["apple", "banana", "cherry", "fig", "lemon", "melon", "pear", "plum"]


def cases(rng):
    return [(rng.choice(WORDS, size).tolist(), letter) for size in (0, 2, 7) for letter in "aelp"]


part = Part("count_matches", ["count"], (["fig", "pear"], "p"), cases, points=10, arrays=False)
exercise = Exercise("Count matches", [part])
