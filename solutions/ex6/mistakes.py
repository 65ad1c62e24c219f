"""Exercise 6's known mistakes. Every function here is wrong on purpose."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from cleanEmail import cleanEmail
from emailFeatures import VOCABULARY_SIZE, emailFeatures
from getVocabList import getVocabList
from numpy import ndarray as Array
from processEmail import processEmail

from grader import Mistakes

kernel = Mistakes("gaussianKernel")


def wrong_kernel(formula: Callable[[float, float], Any]) -> Callable[..., Any]:
    """A kernel that comes from the squared distance and sigma in a wrong way."""
    return lambda x1, x2, sigma: formula(np.sum((x1 - x2) ** 2), sigma)


kernel.add("sigma-not-squared", "sigma is not squared.", "The denominator is 2 times sigma times sigma.")
kernel.also("sigma-not-squared")(wrong_kernel(lambda d2, sigma: np.exp(-d2 / (2 * sigma))))
kernel.also("sigma-not-squared")(wrong_kernel(lambda d2, sigma: np.exp(-d2 / (4 * sigma))))

kernel.add(
    "sigma-to-the-sigma",
    "sigma is raised to the power sigma. That equals its square only when sigma is 1 or 2.",
    "The power is always 2.",
)(wrong_kernel(lambda d2, sigma: np.exp(-d2 / (2 * sigma**sigma))))

kernel.add(
    "distance-not-squared", "The distance is used where its square is needed.", "A norm takes a square root."
)(wrong_kernel(lambda d2, sigma: np.exp(-np.sqrt(d2) / (2 * sigma**2))))

kernel.add(
    "missing-brackets",
    "The exponent is multiplied by sigma^2, not divided by it.",
    "a / 2 * b means (a / 2) * b.",
)(wrong_kernel(lambda d2, sigma: np.exp(-d2 / 2 * sigma**2)))

kernel.add("wrong-two", "The 2 in the denominator is missing, or is squared too.", "Only sigma is squared.")
kernel.also("wrong-two")(wrong_kernel(lambda d2, sigma: np.exp(-d2 / sigma**2)))
kernel.also("wrong-two")(wrong_kernel(lambda d2, sigma: np.exp(-d2 / (2 * sigma) ** 2)))

kernel.add(
    "exponent-sign", "The result grows with the distance, where it should fall.", "The exponent is negative."
)(wrong_kernel(lambda d2, sigma: np.exp(d2 / (2 * sigma**2))))

kernel.add(
    "divided-outside-exp",
    "The division by 2 sigma^2 comes after the exponential.",
    "The whole fraction is the exponent.",
)(wrong_kernel(lambda d2, sigma: np.exp(-d2) / (2 * sigma**2)))


@kernel.add(
    "sum-then-square",
    "The differences are added up before they are squared, so they can cancel.",
    "Square each difference first.",
)
def squares_the_sum(x1: Array, x2: Array, sigma: float) -> Any:
    return np.exp(-(np.sum(x1 - x2) ** 2) / (2 * sigma**2))


@kernel.add(
    "missing-sum",
    "There is one result for each feature, not one for the pair.",
    "Add up the squared differences before the exponential.",
)
def unsummed(x1: Array, x2: Array, sigma: float) -> Any:
    return np.exp(-((x1 - x2) ** 2) / (2 * sigma**2))


# The data is fixed, so each wrong search has a fixed result. tests/cases/ex6.toml runs the real searches.
search = Mistakes("dataset3Params")


def picks(C: float, sigma: float) -> Callable[..., Any]:
    return lambda X, y, Xval, yval: (C, sigma)


search.add(
    "chosen-by-training-error",
    "This pair fits the training examples perfectly, but does badly on new ones.",
    "Train on X and y, but count the errors on Xval and yval.",
)
for pair in ((1, 0.01), (30, 0.03)):
    search.also("chosen-by-training-error")(picks(*pair))

search.add(
    "last-pair",
    "This is the last pair in the list, not the best one.",
    "Keep the best pair and its error under other names than the loops use, and update all three together.",
)(picks(30, 30))

search.add(
    "first-pair",
    "This is the first pair in the list, and one of the worst.",
    "Keep the pair with the fewest errors. Check that each model is trained with the pair being tried.",
)(picks(0.01, 0.01))

search.add(
    "starting-values",
    "C = 1 and sigma = 0.3 are only the values that the original course starts you with.",
    "Search all 64 pairs, and return the best one.",
)(picks(1, 0.3))


lookup = Mistakes("processEmail")


def wrong_lookup(find: Callable[[str, list[str]], list[int]]) -> Callable[[str], list[int]]:
    """A processEmail that finds each word in the vocabulary in a wrong way."""

    def process(email_contents: str) -> list[int]:
        vocabulary = getVocabList()
        return [index for word in cleanEmail(email_contents) for index in find(word, vocabulary)]

    return process


def containing(word: str, vocabulary: list[str]) -> list[int]:
    return [index for index, known in enumerate(vocabulary) if word in known]


def position_or(filler: int, word: str, vocabulary: list[str]) -> list[int]:
    return [vocabulary.index(word) if word in vocabulary else filler]


def starting_with(word: str, vocabulary: list[str]) -> list[int]:
    return [index for index, known in enumerate(vocabulary) if known.startswith(word)]


def contained(word: str, vocabulary: list[str]) -> list[int]:
    return [index for index, known in enumerate(vocabulary) if known in word]


lookup.add(
    "substring-lookup",
    "A word is matched with part of another, as art is with party.",
    {
        "python": "Compare whole words. Between two strings, `in` looks for a part.",
        "octave": "Compare whole words, with strcmp. strfind looks for a part.",
    },
)
for find in (containing, starting_with, contained):
    lookup.also("substring-lookup")(wrong_lookup(find))
lookup.also("substring-lookup")(wrong_lookup(lambda word, vocabulary: containing(word, vocabulary)[:1]))

lookup.add(
    "unknown-words-kept",
    "A word that is not in the vocabulary still adds an index.",
    "Add nothing for such a word.",
)
for filler in (0, -1):
    lookup.also("unknown-words-kept")(wrong_lookup(partial(position_or, filler)))

lookup.add(
    "unknown-word-stops",
    "It stops at the first word that is not in the vocabulary.",
    "Check that the word is there before you ask for its position.",
)(wrong_lookup(lambda word, vocabulary: [vocabulary.index(word)]))


@lookup.add(
    "position-in-email",
    "The numbers say where each word is in the email.",
    "They should say where it is in the vocabulary.",
)
def own_positions(email_contents: str) -> list[int]:
    vocabulary = getVocabList()
    return [position for position, word in enumerate(cleanEmail(email_contents)) if word in vocabulary]


@lookup.add(
    "repeats-dropped",
    "A word that comes twice is listed only once.",
    "Keep every repeat.",
    test=lambda trial: np.array_equal(np.sort(trial.got[0]), np.unique(trial.expected[0])),
)
def once_each(email_contents: str) -> list[int]:
    return list(dict.fromkeys(processEmail(email_contents)))


lookup.also("repeats-dropped")(lambda email_contents: sorted(once_each(email_contents)))


@lookup.add(
    "vocabulary-order",
    "The indices are in the vocabulary's order, not the email's.",
    "The outer loop goes over the email's words.",
)
def in_alphabetical_order(email_contents: str) -> list[int]:
    return sorted(processEmail(email_contents))


@lookup.add(
    "vocabulary-end-missed",
    "The first or the last word of the vocabulary is never found.",
    {
        "python": "Check the ends of your loop. Also, `if index:` is false when the index is 0.",
        "octave": "Check the ends of your loop.",
    },
)
def without_first(email_contents: str) -> list[int]:
    return [index for index in processEmail(email_contents) if index > 0]


@lookup.also("vocabulary-end-missed")
def without_last(email_contents: str) -> list[int]:
    return [index for index in processEmail(email_contents) if index < VOCABULARY_SIZE - 1]


features = Mistakes("emailFeatures")


@features.add("word-counts", "x counts how often each word comes.", "Set the entry to 1. Do not add to it.")
def counts(word_indices: Array) -> Array:
    return np.bincount(word_indices, minlength=VOCABULARY_SIZE)


@features.add(
    "positions-not-indices",
    "The first k entries of x are set, whichever words the email has.",
    "The place to set is the value in word_indices, not the loop's counter.",
)
def leading_ones(word_indices: Array) -> Array:
    return emailFeatures(np.arange(len(word_indices)))


@features.add(
    "wrong-length",
    "x does not have 1899 entries.",
    "Every email needs the same features: one for each word of the vocabulary.",
)
def cut_short(word_indices: Array) -> Array:
    return emailFeatures(word_indices)[: word_indices.max() + 1]


features.also("wrong-length")(lambda word_indices: np.append(emailFeatures(word_indices), 0))
