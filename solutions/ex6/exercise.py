"""Exercise 6: its parts, points, inputs and hints. The known mistakes are in mistakes.py."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from grader import Exercise, Indices, OneBased, Part, Satisfies

VOCABULARY_SIZE = 1899


def pairs(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """Two examples that are between one and three sigmas apart, so that the result is never tiny."""
    for n, sigma in ((2, rng.uniform(0.05, 0.3)), (4, rng.uniform(3, 5)), (25, rng.uniform(0.4, 0.7))):
        x1, direction = rng.normal(size=(2, n))
        yield x1, x1 + direction / np.linalg.norm(direction) * sigma * rng.uniform(1.2, 2.8), sigma
    yield x1, x1, sigma


# Students may return the two numbers that they found, so the data never changes. Only the pairs that these
# two tests accept come within one percentage point of the best validation error.
# tests/lesson/test_svm.py trains all 64 models to check that.
rows = np.loadtxt(Path(__file__).parents[2] / "data" / "ex6" / "ex6data3.txt", delimiter=",")
X, y = rows[:, :2], rows[:, 2].astype(int)
DATASET_3 = X[:150], y[:150], X[150:], y[150:]
IN_A_BEST_PAIR = "it is one of the eight values listed, in a pair with the fewest validation errors"


def is_good_C(C: float, *_: np.ndarray) -> bool:
    return np.size(C) == 1 and bool(np.isclose(C, [0.3, 1, 3, 10, 30]).any())


def is_good_sigma(sigma: float, *_: np.ndarray) -> bool:
    return np.size(sigma) == 1 and bool(np.isclose(sigma, 0.1))


# Versions of this exercise differ in how they treat hyphens, apostrophes and digits within a word, and
# stemmers differ on a few endings. These words come out the same in all of them.
KNOWN = "the of and Click offers prizes meeting reports garden FREE winning discounts train coffee art card"
UNKNOWN = "blorp zzyzx gard ffer prizewinner coff artichoke"  # some are inside a known word, or hold one
FIRST, LAST = "ability", "zoo"  # of the vocabulary
REPLACED = ["<b>", "42", "$", "http://example.com/offer", "ann@example.org"]


def emails(rng: np.random.Generator) -> Iterator[tuple[str]]:
    """Only the middle is drawn, because loops go wrong at the ends, and that must not depend on the seed."""
    known, unknown = KNOWN.split(), UNKNOWN.split()
    for words, end in (
        ([FIRST, LAST, *rng.choice(known, 3)], "offer"),
        ([*unknown, *rng.choice(known, 5)], "blorp"),
        ([*REPLACED, *unknown, *known, *rng.choice(known, 8)], "Thanks!\n"),
    ):
        middle = "".join(word + rng.choice([" ", " ", " , ", " !\n"]) for word in rng.permutation(words))
        yield (f"Hello, {middle}{end}",)


def indices(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    """With repeats. But the first and the last come only once, so a loop that misses either shows."""
    for count, always in ((4, []), (40, [0, VOCABULARY_SIZE - 1])):
        first, *middle, last = 1 + rng.choice(VOCABULARY_SIZE - 2, count, replace=False)
        yield (np.array([first, *rng.permutation([*middle, *middle[::2], *always]), last]),)


exercise = Exercise(
    "Support vector machines",
    walkthroughs=["ex6.py", "ex6_spam.py"],
    # The answers rest on our vocabulary, and the original course's SVM takes minutes for 64 models.
    replaces=["vocab.txt", "svmTrain.m", "svmPredict.m"],
    parts=[
        Part(
            "gaussianKernel",
            returns=["sim"],
            points=25,
            example=([1, 2, 1], [0, 4, -1], 1.5),
            cases=pairs,
            hints=[
                "Work out the squared distance first. It is one number.",
                "Square each difference, and then add them up. No square root is needed.",
                "All of 2 sigma^2 is under the fraction bar, so it needs brackets.",
            ],
        ),
        Part(
            "dataset3Params",
            returns={
                "C": Satisfies(is_good_C, IN_A_BEST_PAIR, public=True),
                "sigma": Satisfies(is_good_sigma, IN_A_BEST_PAIR, public=True),
            },
            points=25,
            example=DATASET_3,
            answer=lambda *_: (1.0, 0.1),
            needs={"gaussianKernel": ["C", "sigma"]},
            timeout=40,  # a notebook may bring an SVM of its own, in plain Python
            hints=[
                "Use one loop inside another, to try each C with each sigma.",
                "Train on X and y. Predict for Xval, and count the predictions that differ from yval.",
                "Remember the fewest errors so far and their pair, under other names than the loops use.",
            ],
        ),
        Part(
            "processEmail",
            returns={"word_indices": Indices()},
            points=25,
            example=("Win a prize, blorp! Click to win.",),
            cases=emails,
            hints=[
                "Go through the email's words in order, and look for each one in vocabList.",
                {
                    "python": "`word in vocabList` says if it is there. A list's index method says where.",
                    "octave": "strcmp(word, vocabList) compares a word with the whole list. Then use find.",
                },
            ],
        ),
        Part(
            "emailFeatures",
            returns=["x"],
            points=25,
            example=(np.array([5, 2, 0, 2]),),
            cases=indices,
            conventions={"word_indices": OneBased()},
            hints=[
                "Start with 1899 zeros.",
                "Each entry of word_indices is a position in x. A word that comes twice still gives 1.",
            ],
        ),
    ],
)
