"""Lab 2's known mistakes: many are exercise 2's in other letters. Every function here is wrong on purpose."""

from collections.abc import Callable
from typing import Any

import numpy as np
from compute_cost import compute_cost
from compute_cost_reg import compute_cost_reg
from compute_gradient import compute_gradient
from compute_gradient_reg import compute_gradient_reg
from ex2 import mistakes as ex2
from numpy import ndarray as Array
from sigmoid import sigmoid

from grader import Mistakes

Form = Callable[..., Any]


def with_ones(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def as_cost(form: Form) -> Form:
    return lambda X, y, w, b: form(np.append(b, w), with_ones(X), y)[0]


def as_prediction(form: Form) -> Form:
    return lambda X, w, b: form(np.append(b, w), with_ones(X))


squash = ex2.squash
SHARED = ["wrong-sign", "extra-half", "squared-error", "wrong-log-base", "one-class-only", "missing-sum"]
losses = ex2.cost.adapted("compute_cost", SHARED, as_cost)
threshold = ex2.prediction.adapted(
    "predict", ["boundary-excluded", "probabilities", "classes-swapped"], as_prediction
)

cost, gradient, prediction = Mistakes("compute_cost"), Mistakes("compute_gradient"), Mistakes("predict")


def add_to_all(name: str, explanation: str, hint: str, scored: Callable[..., tuple[Array, float]]) -> None:
    """A wrong score, which `scored` gives as the w and b that would have the same effect."""
    cost.add(name, explanation, hint)(lambda X, y, w, b: compute_cost(X, y, *scored(w, b)))
    gradient.add(name, explanation, hint)(lambda X, y, w, b: compute_gradient(X, y, *scored(w, b)))
    prediction.add(name, explanation, hint)(lambda X, w, b: X @ scored(w, b)[0] + scored(w, b)[1] >= 0)


add_to_all("b-missing", "b is left out of the score.", "The score is w . x + b.", lambda w, b: (w, 0))
add_to_all(
    "b-for-each-feature",
    "b is added once for each feature.",
    "Add it once for each example, after the loop over the features.",
    lambda w, b: (w, len(w) * b),
)
add_to_all(
    "last-feature-only",
    "Only the last feature counts in the score.",
    "Add up the products of all the features.",
    lambda w, b: (np.append(np.zeros(len(w) - 1), w[-1]), b),
)

MISSING_MEAN = "missing-mean", "The result is a sum over the examples, not a mean.", "Divide it by m."
cost.add(*MISSING_MEAN)(lambda X, y, w, b: len(y) * compute_cost(X, y, w, b))
gradient.add(*MISSING_MEAN)(lambda X, y, w, b: tuple(len(y) * s for s in compute_gradient(X, y, w, b)))

PENALTY_TOO_EARLY = "penalty-in-plain", "It adds a penalty.", "This function ignores lambda."
cost.add(*PENALTY_TOO_EARLY)(compute_cost_reg)
gradient.add(*PENALTY_TOO_EARLY)(compute_gradient_reg)


@gradient.add(
    "missing-sigmoid",
    "The errors use the score w . x + b, where they need the probability.",
    "Apply the sigmoid, as in the cost.",
)
def linear(X: Array, y: Array, w: Array, b: float) -> Any:
    errors = X @ w + b - y
    return errors.mean(), X.T @ errors / len(y)


@gradient.add(
    "last-example-only",
    "dj_dw comes from the last example alone.",
    "Add each example's share to a running total.",
)
def overwrites(X: Array, y: Array, w: Array, b: float) -> Any:
    return ..., (sigmoid(X[-1] @ w + b) - y[-1]) * X[-1] / len(y)


@gradient.add(
    "dj-db-for-each-feature",
    "Each error is added to dj_db once for each feature.",
    "Add it once for each example, outside the loop over the features.",
)
def in_the_inner_loop(X: Array, y: Array, w: Array, b: float) -> Any:
    dj_db, dj_dw = compute_gradient(X, y, w, b)
    return len(w) * dj_db, dj_dw


@prediction.add(
    "threshold-before-sigmoid",
    "The score w . x + b is compared with 0.5, which is a threshold for probabilities.",
    "Apply the sigmoid first.",
)
def raw(X: Array, w: Array, b: float) -> Array:
    return X @ w + b >= 0.5


cost_reg, gradient_reg = Mistakes("compute_cost_reg"), Mistakes("compute_gradient_reg")
Penalty = Callable[[Array, float, float, int], tuple[float, Array, float]]


def add_penalty(name: str, explanation: str, hint: str, *penalties: Penalty) -> None:
    """Each penalty maps w, b, lambda and m to a factor, and the w and b that it charges."""
    cost_reg.add(name, explanation, hint)
    gradient_reg.add(name, explanation, hint)
    for penalty in penalties:
        cost_reg.also(name)(cost_with(penalty))
        gradient_reg.also(name)(gradient_with(penalty))


def cost_with(penalty: Penalty) -> Form:
    def form(X: Array, y: Array, w: Array, b: float, lambda_: float) -> Any:
        factor, charged_w, charged_b = penalty(w, b, lambda_, len(y))
        return compute_cost(X, y, w, b) + factor * (charged_w @ charged_w + charged_b**2) / 2

    return form


def gradient_with(penalty: Penalty) -> Form:
    def form(X: Array, y: Array, w: Array, b: float, lambda_: float) -> Any:
        factor, charged_w, charged_b = penalty(w, b, lambda_, len(y))
        dj_db, dj_dw = compute_gradient(X, y, w, b)
        return dj_db + factor * charged_b, dj_dw + factor * charged_w

    return form


add_penalty(
    "penalty-missing",
    "lambda has no effect: the penalty is missing.",
    "Add the penalty to the plain result.",
    lambda w, b, lambda_, m: (0, w, 0),
)
add_penalty(
    "regularised-intercept",
    "b is penalised too.",
    "Only w has a penalty.",
    lambda w, b, lambda_, m: (lambda_ / m, w, b),
)
add_penalty(
    "first-weight-spared",
    "The first entry of w has no penalty.",
    "Here the intercept is b, so every entry of w is penalised.",
    lambda w, b, lambda_, m: (lambda_ / m, np.append(0, w[1:]), 0),
)
add_penalty(
    "penalty-factor",
    "The penalty is multiplied by the wrong factor.",
    "It is lambda / (2m) in the cost, and lambda / m in the gradient. Apply it once, and check the brackets.",
    lambda w, b, lambda_, m: (2 * lambda_ / m, w, 0),
    lambda w, b, lambda_, m: (lambda_ / m / 2, w, 0),
    lambda w, b, lambda_, m: (lambda_, w, 0),
    lambda w, b, lambda_, m: (lambda_ * m, w, 0),
    lambda w, b, lambda_, m: (1 / m, w, 0),
    lambda w, b, lambda_, m: ((lambda_ / m) ** 2 / 2, w, 0),
)

cost_reg.add(
    "penalty-not-squared", "The weights are not squared one by one.", "Square each, and then add them up."
)(lambda X, y, w, b, lambda_: compute_cost(X, y, w, b) + lambda_ * w.sum() / (2 * len(y)))
cost_reg.also("penalty-not-squared")(
    lambda X, y, w, b, lambda_: compute_cost(X, y, w, b) + lambda_ * w.sum() ** 2 / (2 * len(y))
)
gradient_reg.add(
    "penalty-summed",
    "Every entry of dj_dw gains the sum of all the weights.",
    "Each gains only its own weight.",
)(gradient_with(lambda w, b, lambda_, m: (lambda_ / m, np.full(len(w), w.sum()), 0)))
