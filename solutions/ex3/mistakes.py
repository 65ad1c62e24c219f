"""Exercise 3's known mistakes. Every function here is wrong on purpose."""

from collections.abc import Callable
from typing import Any

import numpy as np
from ex2 import mistakes as ex2
from exercise import ROOM_FOR_ANY_OPTIMISER, best_thetas, with_ones
from numpy import ndarray as Array
from sigmoid import sigmoid

from grader import Mistakes, Trial

# lrCostFunction is exercise 2's costFunctionReg under another name.
cost = ex2.cost.adapted("lrCostFunction", ex2.cost.known, lambda form: form)
penalty = ex2.regularised.adapted("lrCostFunction", ex2.regularised.known, lambda form: form)

training = Mistakes("oneVsAll")


def near(got: Array, expected: Array) -> bool:
    return bool(abs(got - expected).max() <= ROOM_FOR_ANY_OPTIMISER * abs(expected).max())


# A classifier with no example of its own has no best theta, so these tests look only at the other rows.
def rows_are_shifted(trial: Trial) -> bool:
    (got,), (expected,) = trial.got, trial.expected
    return near(got[:-1], expected[1:]) or near(got[1:], expected[:-1])


def only_the_tenth_row_is_wrong(trial: Trial) -> bool:
    (got,), (expected,) = trial.got, trial.expected
    return near(got[:9], expected[:9]) and bool((got[9:, 0] < expected[9:, 0]).all())


def last_row_is_left_at_zero(trial: Trial) -> bool:
    (got,), (expected,) = trial.got, trial.expected
    return near(got[:-1], expected[:-1]) and not got[-1].any()


def has_no_penalty(trial: Trial) -> bool:
    """Whether the plain cost is flat at every theta. Without a penalty, there may be no one best theta."""
    X, y, num_labels, _ = trial.arguments
    errors = sigmoid(with_ones(X) @ trial.got[0].T) - np.eye(num_labels)[y]
    return bool(abs(with_ones(X).T @ errors / len(y)).max() < 2e-3)


@training.add(
    "labels-off-by-one",
    "Each row holds the classifier of the label next to its own.",
    {
        "python": "Labels count from 0 in Python, not from 1 as in Octave: row k is for y == k.",
        "octave": "Labels count from 1 in Octave: row k is for y == k.",
    },
    test=rows_are_shifted,
)
def shifted(X: Array, y: Array, num_labels: int, lambda_: float) -> Array:
    return best_thetas(X, y - 1, num_labels, lambda_)


@training.add(
    "label-ten-as-zero",
    "With ten labels, the last classifier is trained on no example of its own.",
    "Compare y with the label itself. Do not turn the label into a digit first.",
    test=only_the_tenth_row_is_wrong,
)
def modulo_ten(X: Array, y: Array, num_labels: int, lambda_: float) -> Array:
    return best_thetas(X, np.where(y == 9, -1, y), num_labels, lambda_)


@training.add(
    "last-label-skipped",
    "The last label's classifier is never trained.",
    "The loop must run num_labels times.",
    test=last_row_is_left_at_zero,
)
def stops_early(X: Array, y: Array, num_labels: int, lambda_: float) -> Array:
    return np.vstack([best_thetas(X, y, num_labels - 1, lambda_), np.zeros(X.shape[1] + 1)])


@training.add(
    "sizes-hard-coded",
    "It trains ten classifiers, however many labels there are.",
    "Take the number of labels from num_labels.",
    test=lambda trial: len(trial.got[0]) == 10,
)
def ten_classifiers(X: Array, y: Array, num_labels: int, lambda_: float) -> Array:
    return best_thetas(X, y, 10, lambda_)


def trained_at(fixed: float) -> Callable[..., Array]:
    return lambda X, y, num_labels, lambda_: best_thetas(X, y, num_labels, fixed)


training.add(
    "lambda-not-passed",
    "The classifiers are trained with no penalty, or with a fixed one.",
    "Pass the lambda that you were given on to lrCostFunction.",
    test=has_no_penalty,
)
for fixed in (0.1, 1):
    training.also("lambda-not-passed")(trained_at(fixed))


@training.add(
    "minus-on-booleans",
    "The labels reach lrCostFunction as True and False, and NumPy cannot negate those.",
    "Turn the comparison into numbers first, with .astype(float).",
    test=lambda trial: "boolean negative" in trial.error or "boolean subtract" in trial.error,
)
def negates_booleans(X: Array, y: Array, num_labels: int, lambda_: float) -> Array:
    return -(y == 0)


@training.add(
    "ones-missing",
    "The classifiers have no intercept: all_theta is one column short.",
    "X arrives without its column of ones. Add it before training.",
    test=lambda trial: trial.got[0].squeeze().shape == trial.expected[0][:, 1:].squeeze().shape,
)
def no_intercept(X: Array, y: Array, num_labels: int, lambda_: float) -> Array:
    return best_thetas(X, y, num_labels, lambda_)[:, 1:]


def scores(*arguments: Array) -> Array:
    """The last layer's input, for the arguments of predictOneVsAll or of predict."""
    *hidden_layers, last, X = arguments
    for Theta in hidden_layers:
        X = sigmoid(with_ones(X) @ Theta.T)
    return with_ones(X) @ last.T


def ones_last(X: Array) -> Array:
    return np.column_stack([X, np.ones(len(X))])


choosing = Mistakes("predictOneVsAll", "predict")


@choosing.add(
    "score-not-label",
    "It returns each example's best score, not the label that has it.",
    {"python": "max gives the value, and argmax its position.", "octave": "Take the second output of max."},
)
def best_probability(*arguments: Array) -> Array:
    return sigmoid(scores(*arguments)).max(axis=1)


def best_score(*arguments: Array) -> Array:
    return scores(*arguments).max(axis=1)


def from_octave(form: Callable[..., Array]) -> Callable[..., Array]:
    """Whatever Octave returns for a label has 1 taken off."""
    return lambda *arguments: form(*arguments) - 1


for form in (best_score, from_octave(best_score), from_octave(best_probability)):
    choosing.also("score-not-label")(form)


@choosing.add(
    "best-example-not-label",
    "It finds the best example for each label, not the best label for each example.",
    "Search along each row of the table of scores, not down each column.",
    test=lambda trial: trial.got[0].size == len(trial.arguments[-2]),
)
def down_the_columns(*arguments: Array) -> Array:
    return scores(*arguments).argmax(axis=0)


@choosing.add(
    "rounded-before-choosing",
    "The scores are turned into 0 or 1 before the best is chosen.",
    "Several classifiers may say yes, or none. Compare the scores themselves.",
)
def thresholded(*arguments: Array) -> Array:
    return (scores(*arguments) >= 0).argmax(axis=1)


@choosing.add(
    "label-ten-as-zero",
    "The tenth label is returned as 0.",
    "Return the label itself. Do not turn it into a digit.",
)
def as_a_digit(*arguments: Array) -> Array:
    """In Octave's numbering, which has 1 taken off."""
    return (scores(*arguments).argmax(axis=1) + 1) % 10 - 1


@choosing.add("lowest-score", "It picks the label with the lowest score.", "The most likely label wins.")
def lowest(*arguments: Array) -> Array:
    return scores(*arguments).argmin(axis=1)


one_layer = Mistakes("predictOneVsAll")
BIAS_LAST = (
    "bias-last",
    "The column of ones is added at the end.",
    "Put it in front, where the bias weight is.",
)
BIAS_IGNORED = "bias-ignored", "The bias weights have no effect.", "Put a column of ones in front, not zeros."

one_layer.add(*BIAS_LAST)(lambda all_theta, X: (ones_last(X) @ all_theta.T).argmax(axis=1))
one_layer.add(*BIAS_IGNORED)(lambda all_theta, X: (X @ all_theta[:, 1:].T).argmax(axis=1))

network = Mistakes("predict")
Step = Callable[[Array], Array]


def forward(
    first: Step = with_ones, activate: Step = sigmoid, second: Step = with_ones
) -> Callable[..., Any]:
    """A network that adds its two biases, or activates its hidden layer, in these ways."""
    return lambda Theta1, Theta2, X: (second(activate(first(X) @ Theta1.T)) @ Theta2.T).argmax(axis=1)


def with_zeros(X: Array) -> Array:
    return np.column_stack([np.zeros(len(X)), X])


network.add(
    "hidden-sigmoid-missing",
    "The hidden layer has no sigmoid.",
    "Without it, two layers can do no more than one. Apply it after each matrix product.",
)(forward(activate=lambda z: z))

network.add(
    "bias-through-sigmoid",
    "The hidden layer's bias unit goes through the sigmoid, so it is 0.73, not 1.",
    "Apply the sigmoid first, and add the ones after it.",
)(forward(activate=lambda z: z, second=lambda z: sigmoid(with_ones(z))))

for mistake, wrongly in ((BIAS_LAST, ones_last), (BIAS_IGNORED, with_zeros)):
    network.add(*mistake)(forward(first=wrongly, second=wrongly))
    network.also(mistake[0])(forward(first=wrongly))
    network.also(mistake[0])(forward(second=wrongly))
