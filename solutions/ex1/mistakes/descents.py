"""Ways to get gradient descent wrong. A mistake in the update is told by theta alone."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy import ndarray as Array

from grader import Mistakes, Trial

from .costs import FIXED_FEATURES, right_cost

descent = Mistakes("gradientDescent", "gradientDescentMulti")
descent_multi = Mistakes("gradientDescentMulti")

Update = Callable[[Array, Array, Array, float], Array]


def gradient(X: Array, y: Array, theta: Array) -> Array:
    return X.T @ (X @ theta - y) / len(y)


def right_update(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    return theta - alpha * gradient(X, y, theta)


def path(
    X: Array, y: Array, theta: Array, alpha: float, steps: int, update: Update = right_update
) -> list[Array]:
    """theta at the start and after each step."""
    thetas = [theta]
    for _ in range(steps):
        thetas.append(update(X, y, thetas[-1].copy(), alpha))
    return thetas


def repeated(update: Update) -> Callable[..., Any]:
    """A whole descent, from one wrong step."""
    return lambda X, y, theta, alpha, steps: (path(X, y, theta, alpha, steps, update)[-1], ...)


def at_rate(rate: Callable[[float, Array], float]) -> Callable[..., Any]:
    """A descent whose steps are too long or short, by a rate that depends on alpha and X."""
    return repeated(lambda X, y, theta, alpha: right_update(X, y, theta, rate(alpha, X)))


def with_history(record: Callable[[list[float], list[Array]], Any]) -> Callable[..., Any]:
    """A right descent with a wrong history, made from the cost and theta at the start and after each step."""

    def descend(X: Array, y: Array, theta: Array, alpha: float, steps: int) -> Any:
        thetas = path(X, y, theta, alpha, steps)
        return thetas[-1], record([right_cost(X, y, each) for each in thetas], thetas)

    return descend


# The update


def one_by_one(X: Array, y: Array, theta: Array, alpha: float, order: int = 1) -> Array:
    for j in range(len(theta))[::order]:
        theta[j] -= alpha * gradient(X, y, theta)[j]
    return theta


@descent.add(
    "sequential-update",
    "The parameters are updated one after the other, so the later one sees a theta that has already moved.",
    {
        "python": "Work out every change from the old theta first. In Python, new = theta is not a copy.",
        "octave": "Work out every change from the old theta first.",
    },
)
def aliased_after_first_step(
    X: Array, y: Array, theta: Array, alpha: float, steps: int, order: int = 1
) -> Any:
    return repeated(partial(one_by_one, order=order))(
        X, y, right_update(X, y, theta, alpha), alpha, steps - 1
    )


descent.also("sequential-update")(partial(aliased_after_first_step, order=-1))
descent.also("sequential-update")(repeated(one_by_one))
descent.also("sequential-update")(repeated(partial(one_by_one, order=-1)))

descent.add(
    "wrong-sign",
    "Each step goes uphill, so the cost rises.",
    "Step against the gradient. Is the error h - y, or y - h?",
)(at_rate(lambda alpha, X: -alpha))
descent.add(
    "missing-mean",
    "Each step is m times too long: the gradient is a sum, not a mean.",
    "Check the divisor against the formula.",
)(at_rate(lambda alpha, X: alpha * len(X)))
descent.add(
    "times-m",
    "The gradient is multiplied by m where it should be divided.",
    "Check the brackets around alpha and m.",
)(at_rate(lambda alpha, X: alpha * len(X) ** 2))
descent.add(
    "mean-twice",
    "Each step is m times too short: it is divided by m twice.",
    "A mean has already divided by m.",
)(at_rate(lambda alpha, X: alpha / len(X)))
descent.add(
    "extra-half",
    "Each step is half as long as it should be.",
    "The cost's 1/2 cancels when the square is differentiated.",
)(at_rate(lambda alpha, X: alpha / 2))
descent.add(
    "missing-half",
    "Each step is twice as long as it should be.",
    "The 2 from the square cancels against the cost's 1/2.",
)(at_rate(lambda alpha, X: alpha * 2))
descent.add(
    "wrong-count",
    "The divisor counts something other than the examples.",
    "m is the number of rows of X, or the length of y.",
)(at_rate(lambda alpha, X: alpha * len(X) / X.shape[1]))
descent.add("fixed-size", "The number of examples is written into the code.", "Take m from the arguments.")(
    at_rate(lambda alpha, X: alpha * len(X) / 97)
)
descent.also("fixed-size")(at_rate(lambda alpha, X: alpha * len(X) / 47))


@descent.add(
    "stale-residual",
    "The errors are worked out once, and never again as the parameters move.",
    "What belongs inside the loop?",
)
def stale(X: Array, y: Array, theta: Array, alpha: float, steps: int) -> Any:
    return theta - steps * alpha * gradient(X, y, theta), ...


@descent.add(
    "gradient-not-reset",
    "Each step's gradient is added to those before it.",
    "Start the sums from zero in every step.",
)
def accumulates(
    X: Array, y: Array, theta: Array, alpha: float, steps: int, divided_in_place: bool = False
) -> Any:
    total = np.zeros_like(theta)
    for _ in range(steps):
        total = total / (len(y) if divided_in_place else 1) + gradient(X, y, theta)
        theta = theta - alpha * total
    return theta, ...


descent.also("gradient-not-reset")(partial(accumulates, divided_in_place=True))


@descent.add(
    "missing-feature-factor",
    "Every parameter moves by the same amount.",
    "The sum for parameter j weighs each error by column j of X.",
)
@repeated
def unweighted(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    return theta - alpha * np.mean(X @ theta - y)


@descent.add(
    "gradient-summed",
    "The parameters' gradients are added into one number.",
    "Sum over the examples only: each parameter has its own.",
)
@repeated
def summed(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    return theta - alpha * gradient(X, y, theta).sum()


@descent.add(
    "parameter-not-updated",
    "One of the parameters never moves.",
    "Check the range of your loop over the parameters.",
)
@repeated
def keeps_intercept(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    return np.append(theta[0], right_update(X, y, theta, alpha)[1:])


descent.also("parameter-not-updated")(
    repeated(lambda X, y, theta, alpha: np.append(right_update(X, y, theta, alpha)[:-1], theta[-1]))
)


@descent.add(
    "skips-first-example",
    "The first example is left out of the gradient.",
    "Where does your loop start, and where is the first example?",
)
@repeated
def skips_first(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    return theta - alpha * X[1:].T @ (X @ theta - y)[1:] / len(y)


@descent.add(
    "update-per-example",
    "theta moves after every example, not once after them all.",
    "Finish the sums before you update.",
)
@repeated
def per_example(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    for row, target in zip(X, y, strict=True):
        theta = theta - alpha / len(y) * (row @ theta - target) * row
    return theta


@descent.add(
    "integer-truncation",
    "Fractions are cut off, as they are in an array of integers.",
    {
        "python": "np.array([0, 0]) holds only integers. np.zeros holds floats.",
        "octave": "Look for rounding, or for an integer type such as int32.",
    },
)
@repeated
def truncated(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    return np.trunc(right_update(X, y, theta, alpha))


descent.also("integer-truncation")(
    repeated(lambda X, y, theta, alpha: theta - alpha * np.trunc(gradient(X, y, theta)))
)
descent.also("integer-truncation")(with_history(lambda costs, _: np.trunc(costs[1:])))


@descent.add(
    "elementwise-product",
    "It multiplies element by element where a matrix product is needed.",
    {"python": "For a matrix product, Python has @.", "octave": "For a matrix product, write * and not .*"},
)
@repeated
def star_prediction(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    return theta - alpha * X.T @ (X * theta - y) / len(y)


descent.also("elementwise-product")(
    repeated(lambda X, y, theta, alpha: theta - alpha * X.T * (X @ theta - y))
)


@descent.add(
    "column-broadcast",
    "A column minus a flat vector or row makes a whole table, not a vector.",
    "Give the two sides of each subtraction the same shape.",
)
def column_theta(X: Array, y: Array, theta: Array, alpha: float, steps: int) -> Any:
    return path(X, y, theta[:, None], alpha, steps)[-1], ...


descent.also("column-broadcast")(
    repeated(lambda X, y, theta, alpha: theta - alpha * (X.T @ ((X @ theta)[:, None] - y)).sum(1) / len(y))
)
descent.also("column-broadcast")(
    repeated(lambda X, y, theta, alpha: theta - alpha * (X.T @ (X @ theta - y[:, None])).sum(1) / len(y))
)


@descent_multi.add(*FIXED_FEATURES)
@repeated
def moves_two(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    return np.append(right_update(X, y, theta, alpha)[:2], theta[2:])


descent_multi.also("fixed-features")(
    repeated(lambda X, y, t, alpha: np.append(right_update(X[:, :2], y, t[:2], alpha), t[2:]))
)


@descent_multi.also("fixed-features")
@repeated
def moves_three(X: Array, y: Array, theta: Array, alpha: float) -> Array:
    return np.append([theta[j] - alpha * np.mean((X @ theta - y) * X[:, j]) for j in range(3)], theta[3:])


# The loop


@descent.add(
    "one-step-short",
    "It takes one step too few.",
    {
        "python": "range(1, n) has only n - 1 numbers in it.",
        "octave": "Count how often your loop runs when num_iters is 1.",
    },
)
def one_short(X: Array, y: Array, theta: Array, alpha: float, steps: int) -> Any:
    return path(X, y, theta, alpha, steps - 1)[-1], ...


@descent.add(
    "single-step",
    "It takes only one step, however many are asked for.",
    "Is the return inside the loop, or the update outside it?",
)
def single_step(X: Array, y: Array, theta: Array, alpha: float, steps: int) -> Any:
    return right_update(X, y, theta, alpha), ...


@descent.add(
    "theta-not-updated", "theta comes back as it went in.", "Is the result of each step assigned to theta?"
)
def unchanged(X: Array, y: Array, theta: Array, alpha: float, steps: int) -> Any:
    return theta, ...


@descent.add(
    "closed-form", "It jumps straight to the best theta.", "This part is about the steps that lead there."
)
def solves(X: Array, y: Array, theta: Array, alpha: float, steps: int) -> Any:
    return np.linalg.pinv(X) @ y, ...


def is_cut_short(trial: Trial) -> bool:
    theta, history = trial.got[0], np.trim_zeros(trial.got[1].ravel(), "b")
    right = trial.expected[1]
    is_start = len(history) > 0 and np.allclose(history, right[: len(history)], 1e-8, 0)
    return is_start and (len(history) < len(right) or np.allclose(theta, trial.expected[0], 1e-8, 0))


@descent.add(
    "stops-early",
    "It stops before it has taken num_iters steps.",
    "Take every step, however little the cost changes.",
    test=is_cut_short,
)
def stops_when_settled(X: Array, y: Array, theta: Array, alpha: float, steps: int) -> Any:
    thetas = path(X, y, theta, alpha, steps)[1:]
    costs = [right_cost(X, y, each) for each in thetas]
    last = next((n for n in range(1, steps) if costs[n - 1] - costs[n] < 1e-9), steps - 1)
    return thetas[last], costs[: last + 1]


# The history


def ends_right(trial: Trial) -> bool:
    history, right = trial.got[1].ravel(), trial.expected[1]
    return np.allclose(trial.got[0], trial.expected[0], 1e-8, 0) and np.allclose(
        history[-len(right) :], right, 1e-8, 0
    )


descent.add(
    "history-too-long",
    "The descent is right, but the history starts with entries that are not this run's.",
    "Begin each call with an empty history.",
    test=ends_right,
)(with_history(lambda costs, _: [0] * (len(costs) + 1) + costs[1:]))

descent.add(
    "history-before-update",
    "The descent is right, but each cost is recorded before its step.",
    "Record the cost after the update.",
)(with_history(lambda costs, _: costs[:-1]))
descent.add(
    "history-includes-start",
    "The descent is right, but the history has an extra entry at its start.",
    "Record one cost for each step.",
)(with_history(lambda costs, _: costs))
descent.also("history-includes-start")(with_history(lambda costs, _: [0, *costs[1:]]))
descent.add(
    "history-not-filled",
    "The descent is right, but the history does not hold each step's cost.",
    "Store the cost in every step, each in its own place.",
)(with_history(lambda costs, _: np.zeros(len(costs) - 1)))
descent.also("history-not-filled")(with_history(lambda costs, _: []))
descent.also("history-not-filled")(with_history(lambda costs, _: costs[-1]))
descent.also("history-not-filled")(with_history(lambda costs, _: [0] * (len(costs) - 2) + costs[-1:]))
descent.also("history-not-filled")(with_history(lambda costs, _: costs[:1] * (len(costs) - 1)))
descent.add(
    "history-of-theta",
    "The descent is right, but the history holds thetas, not costs.",
    "Record the cost of each theta.",
)(with_history(lambda _, thetas: thetas[1:]))
descent.add(
    "history-missing-half",
    "The descent is right, but the costs in the history are twice too large.",
    "Call your cost function.",
)(with_history(lambda costs, _: 2 * np.array(costs[1:])))


# Last, because 1500 steps take a moment.
@descent.add(
    "ignores-argument",
    "It uses a value of its own for the starting point, alpha or num_iters.",
    "Use each one as it is given.",
)
def from_zero(X: Array, y: Array, theta: Array, alpha: float, steps: int) -> Any:
    return path(X, y, np.zeros_like(theta), alpha, steps)[-1], ...


@descent.also("ignores-argument")
def fixed_steps(X: Array, y: Array, theta: Array, alpha: float, _: int, steps: int = 1500) -> Any:
    return path(X, y, theta, alpha, steps)[-1], ...


descent.also("ignores-argument")(partial(fixed_steps, steps=400))
descent.also("ignores-argument")(at_rate(lambda alpha, X: 0.01))
descent.also("ignores-argument")(at_rate(lambda alpha, X: 1))
