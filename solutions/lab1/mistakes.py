"""Lab 1's known mistakes: most are exercise 1's in other letters. Every function here is wrong on purpose."""

from collections.abc import Callable
from typing import Any

import numpy as np
from ex1.mistakes import costs, descents
from numpy import ndarray as Array

from grader import Mistakes


def with_ones(x: Array) -> Array:
    return np.column_stack([np.ones(len(x)), x])


def as_cost(form: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, y, w, b: form(with_ones(x), y, np.array([b, w]))


def as_descent(form: Callable[..., Any]) -> Callable[..., Any]:
    def descend(x: Array, y: Array, w: float, b: float, alpha: float, steps: int, *_: object) -> Any:
        (b, w), J_history = form(with_ones(x), y, np.array([b, w]), alpha, steps)
        return w, b, J_history, ...

    return descend


ABOUT_MATRICES = {"elementwise-product", "wrong-count", "column-broadcast"}
cost = costs.cost.adapted(
    "compute_cost", [name for name in costs.cost.known if name not in ABOUT_MATRICES], as_cost
)

SHARED = """
    wrong-sign mean-twice stale-residual gradient-not-reset parameter-not-updated
    one-step-short single-step history-before-update history-includes-start history-not-filled
    ignores-argument
"""
shared = descents.descent.adapted("gradient_descent", SHARED.split(), as_descent)
descent = Mistakes("gradient_descent")

descent.add(
    "sequential-update",
    "One parameter is updated before the other's slope is taken.",
    "Take both slopes first, in one call.",
)
for form in descents.descent.known["sequential-update"].forms:
    descent.also("sequential-update")(as_descent(form))


@descent.add(
    "swapped-gradients", "w is moved by b's slope, and b by w's.", "gradient_function returns dj_dw first."
)
@as_descent
@descents.repeated
def crossed(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    return theta - alpha * descents.gradient(X, y, theta)[::-1]


def with_p_history(record: Callable[[Array], Any]) -> Callable[..., Any]:
    """A right descent with a wrong p_history, made from [w, b] at the start and after each step."""

    def descend(x: Array, y: Array, w: float, b: float, alpha: float, steps: int, *_: object) -> Any:
        pairs = np.array(descents.path(with_ones(x), y, np.array([b, w]), alpha, steps))[:, ::-1]
        return *pairs[-1], ..., record(pairs)

    return descend


descent.add(
    "aliased-history",
    "Every entry of p_history is the last [w, b]: it holds one list many times.",
    "Append a new list in each step.",
)(with_p_history(lambda pairs: [pairs[-1]] * (len(pairs) - 1)))

gradient = Mistakes("compute_gradient")


def slopes(x: Array, y: Array, w: float, b: float) -> Array:
    return descents.gradient(with_ones(x), y, np.array([b, w]))[::-1]


@gradient.add(
    "swapped-gradients",
    "The two slopes are the wrong way round.",
    "dj_dw comes first, and it is the one weighed by x.",
)
def swapped(x: Array, y: Array, w: float, b: float) -> Array:
    return slopes(x, y, w, b)[::-1]


@gradient.add(
    "missing-mean",
    "The slopes are m times too large: they are sums, not means.",
    "Check the divisor against the formula.",
)
def sums(x: Array, y: Array, w: float, b: float) -> Array:
    return slopes(x, y, w, b) * len(y)


@gradient.add(
    "extra-half",
    "The slopes are half what they should be.",
    "The cost's 1/2 cancels when the square is differentiated.",
)
def halved(x: Array, y: Array, w: float, b: float) -> Array:
    return slopes(x, y, w, b) / 2


@gradient.add("wrong-sign", "The slopes have the wrong sign.", "An error is the prediction minus y.")
def negated(x: Array, y: Array, w: float, b: float) -> Array:
    return -slopes(x, y, w, b)


@gradient.add(
    "missing-feature-factor", "The two slopes are the same.", "Only one of them weighs each error by x."
)
def unweighted(x: Array, y: Array, w: float, b: float) -> Array:
    return slopes(x, y, w, b)[[1, 1]]


@gradient.also("missing-feature-factor")
def both_weighted(x: Array, y: Array, w: float, b: float) -> Array:
    return slopes(x, y, w, b)[[0, 0]]


@gradient.add("one-example-only", "Only the last example counts.", "Add to the totals inside the loop.")
def last_only(x: Array, y: Array, w: float, b: float) -> Array:
    return slopes(x[-1:], y[-1:], w, b) / len(y)
