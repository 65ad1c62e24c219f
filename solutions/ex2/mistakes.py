"""Exercise 2's known mistakes. Every function here is wrong on purpose."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray as Array

from grader import Mistakes


# Other exercises reuse these mistakes, so they cannot import this one's solutions.
def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


def costFunction(theta: Array, X: Array, y: Array) -> tuple[Any, Array]:
    h = sigmoid(X @ theta)
    return losses(h, y).mean(), X.T @ (h - y) / len(y)


squash = Mistakes("sigmoid")


@squash.add("wrong-sign", "The curve falls where it should rise.", "Check the sign in the exponent.")
def mirrored(z: Array) -> Any:
    return sigmoid(-z)


@squash.add("missing-brackets", "Only the 1 is under the fraction bar.", "1 / 1 + a means (1 / 1) + a.")
def no_brackets(z: Array) -> Any:
    return 1 + np.exp(-z)


@squash.add(
    "numbers-only",
    "It works for one number, but not for an array.",
    "The math module takes one number at a time; NumPy takes arrays.",
)
def with_math(z: float) -> float:
    return 1 / (1 + math.exp(-z))


# These apply with and without the penalty, which is added as it should be.
cost = Mistakes("costFunction", "costFunctionReg")


def penalty(theta: Array, m: int, lambda_: float) -> tuple[Any, Array]:
    free = np.append(0, theta[1:])
    return lambda_ * free @ free / (2 * m), lambda_ * free / m


def wrong_cost(J: Callable[[Array, Array], Any]) -> Callable[..., Any]:
    """A cost function whose J comes from h and y in a wrong way."""
    return lambda theta, X, y, lambda_=0: (J(sigmoid(X @ theta), y) + penalty(theta, len(y), lambda_)[0], ...)


def wrong_gradient(grad: Callable[[Array, Array, Array], Any]) -> Callable[..., Any]:
    """A cost function whose J is right, and whose gradient comes from X, theta and y in a wrong way."""

    def cost_function(theta: Array, X: Array, y: Array, lambda_: float = 0) -> Any:
        extra_J, extra_grad = penalty(theta, len(y), lambda_)
        return costFunction(theta, X, y)[0] + extra_J, grad(X, theta, y) + extra_grad

    return cost_function


def losses(h: Array, y: Array) -> Array:
    return -y * np.log(h) - (1 - y) * np.log(1 - h)


@cost.add(
    "wrong-sign",
    "A minus sign is missing from the cost, which can never be negative.",
    "Both logarithms are subtracted.",
)
@wrong_cost
def negative(h: Array, y: Array) -> Any:
    return -losses(h, y).mean()


cost.also("wrong-sign")(wrong_cost(lambda h, y: np.mean(-y * np.log(h) + (1 - y) * np.log(1 - h))))
cost.also("wrong-sign")(wrong_cost(lambda h, y: np.mean(y * np.log(h) - (1 - y) * np.log(1 - h))))


@cost.add(
    "missing-mean",
    "A result is m times too large: it is a sum, not a mean.",
    "Both J and grad are divided by m.",
)
@wrong_cost
def total(h: Array, y: Array) -> Any:
    return losses(h, y).sum()


cost.also("missing-mean")(wrong_gradient(lambda X, theta, y: X.T @ (sigmoid(X @ theta) - y)))


@cost.add(
    "extra-half", "The cost is halved, as it was in linear regression.", "This cost is divided by m alone."
)
@wrong_cost
def halved(h: Array, y: Array) -> Any:
    return losses(h, y).mean() / 2


@cost.add(
    "squared-error",
    "This is linear regression's cost.",
    "Logistic regression uses logarithms: see the formula.",
)
@wrong_cost
def squared(h: Array, y: Array) -> Any:
    return np.mean((h - y) ** 2) / 2


@cost.add("wrong-log-base", "The logarithm is not the natural one.", "Use log, not log2 or log10.")
@wrong_cost
def base_ten(h: Array, y: Array) -> Any:
    return losses(h, y).mean() / np.log(10)


cost.also("wrong-log-base")(wrong_cost(lambda h, y: losses(h, y).mean() / np.log(2)))


@cost.add("one-class-only", "Only the examples with y = 1 add to the cost.", "The formula has two terms.")
@wrong_cost
def positives(h: Array, y: Array) -> Any:
    return np.mean(-y * np.log(h))


@cost.add("missing-sum", "J has one number for each example, not their total.", "Add them up.")
@wrong_cost
def unsummed(h: Array, y: Array) -> Any:
    return losses(h, y) / len(y)


@cost.add(
    "missing-sigmoid",
    "J is right, but the gradient uses X theta where it needs the probability.",
    "Use the same h for both.",
)
@wrong_gradient
def linear(X: Array, theta: Array, y: Array) -> Array:
    return X.T @ (X @ theta - y) / len(y)


@cost.add("gradient-sign", "J is right, but the gradient points the wrong way.", "An error is h - y.")
@wrong_gradient
def downhill(X: Array, theta: Array, y: Array) -> Array:
    return -costFunction(theta, X, y)[1]


regularised = Mistakes("costFunctionReg")


def wrong_penalty(
    in_J: float = 1, in_grad: float = 1, first: tuple[int, int] = (1, 1), by_m: int = 0
) -> Callable[..., Any]:
    """Penalties scaled by `in_J`, `in_grad` and m ** `by_m`, which start at the parameters `first`."""

    def cost_function(theta: Array, X: Array, y: Array, lambda_: float) -> Any:
        J, grad = costFunction(theta, X, y)
        for_J, for_grad = (theta * (np.arange(len(theta)) >= start) for start in first)
        weight = lambda_ * len(y) ** (by_m - 1.0)
        return J + in_J * weight * for_J @ for_J / 2, grad + in_grad * weight * for_grad

    return cost_function


regularised.add(
    "regularised-intercept", "The intercept is penalised too.", "Leave the intercept out, in both J and grad."
)
for first in ((0, 0), (0, 1), (1, 0)):
    regularised.also("regularised-intercept")(wrong_penalty(first=first))

regularised.add(
    "penalty-skips-two",
    "The second parameter escapes the penalty too.",
    {"python": "Octave's theta(2:end) is theta[1:] in Python.", "octave": "Leave out only theta(1)."},
)
for first in ((2, 2), (2, 1), (1, 2)):
    regularised.also("penalty-skips-two")(wrong_penalty(first=first))

regularised.add(
    "penalty-missing", "The penalty is missing from J or from the gradient.", "lambda changes both results."
)
for in_J, in_grad in ((0, 0), (0, 1), (1, 0)):
    regularised.also("penalty-missing")(wrong_penalty(in_J, in_grad))

regularised.add(
    "penalty-factor", "A penalty is off by a factor of two.", "J's is divided by 2m, and the gradient's by m."
)
for factors in ((2, 1), (1, 0.5), (2, 2)):
    regularised.also("penalty-factor")(wrong_penalty(*factors))

regularised.add(
    "penalty-not-averaged",
    "The penalty is not divided by m.",
    "Check the brackets: lambda / 2 * m multiplies by m.",
)
regularised.also("penalty-not-averaged")(wrong_penalty(by_m=1))
regularised.also("penalty-not-averaged")(lambda *case: (wrong_penalty(by_m=2)(*case)[0], ...))


@regularised.add(
    "intercept-zeroed",
    "The intercept is set to 0 before the predictions are made.",
    {"python": "Zero it in a copy: new = theta is not one.", "octave": "Zero it after working out h."},
)
def zeroed(theta: Array, X: Array, y: Array, lambda_: float) -> Any:
    return wrong_penalty()(np.append(0, theta[1:]), X, y, lambda_)


prediction = Mistakes("predict")


@prediction.add(
    "boundary-excluded",
    "A probability of exactly 0.5 gives 0.",
    {"python": "It should give 1. np.round sends 0.5 down.", "octave": "It should give 1."},
)
def strictly(theta: Array, X: Array) -> Array:
    return X @ theta > 0


@prediction.add(
    "threshold-before-sigmoid",
    "X theta is compared with 0.5, which is a threshold for probabilities.",
    "Apply the sigmoid first.",
)
def raw(theta: Array, X: Array) -> Array:
    return X @ theta >= 0.5


@prediction.add("probabilities", "It returns the probabilities themselves.", "Turn each into 0 or 1.")
def unrounded(theta: Array, X: Array) -> Array:
    return sigmoid(X @ theta)


@prediction.add(
    "classes-swapped",
    "Every prediction is the opposite of the right one.",
    "Check the direction of the comparison.",
)
def opposite(theta: Array, X: Array) -> Array:
    return X @ theta < 0
