"""Ways to get the cost wrong."""

from functools import partial
from typing import Any

import numpy as np
from numpy import ndarray as Array

from grader import Mistakes, Trial

cost = Mistakes("computeCost", "computeCostMulti")
cost_multi = Mistakes("computeCostMulti")


def squares(X: Array, y: Array, theta: Array) -> Array:
    return (X @ theta - y) ** 2


def right_cost(X: Array, y: Array, theta: Array) -> Any:
    return squares(X, y, theta).mean() / 2


@cost.add(
    "missing-half", "The cost is exactly twice too large.", "Look at what the formula divides the sum by."
)
def no_half(X: Array, y: Array, theta: Array) -> Any:
    return squares(X, y, theta).mean()


@cost.add(
    "missing-mean",
    "The cost grows with the number of examples: it is a sum, not a mean.",
    "Check the divisor against the formula.",
)
def no_mean(X: Array, y: Array, theta: Array) -> Any:
    return squares(X, y, theta).sum() / 2


@cost.also("missing-mean")
def bare_sum(X: Array, y: Array, theta: Array) -> Any:
    return squares(X, y, theta).sum()


@cost.add(
    "times-m",
    "The sum is multiplied by m where it should be divided.",
    "1 / 2 * m means (1 / 2) * m. Add brackets.",
)
def times_m(X: Array, y: Array, theta: Array) -> Any:
    return squares(X, y, theta).sum() / 2 * len(y)


@cost.add(
    "mean-twice",
    "The cost is m times too small: it is divided by m twice.",
    "A mean has already divided by m.",
)
def mean_twice(X: Array, y: Array, theta: Array) -> Any:
    return right_cost(X, y, theta) / len(y)


@cost.add(
    "wrong-count",
    "The divisor counts something other than the examples.",
    "m is the number of rows of X, or the length of y.",
)
def by_parameters(X: Array, y: Array, theta: Array) -> Any:
    return squares(X, y, theta).sum() / (2 * len(theta))


@cost.also("wrong-count")
def by_entries(X: Array, y: Array, theta: Array) -> Any:
    return squares(X, y, theta).sum() / (2 * X.size)


@cost.also("wrong-count")
def by_one_fewer(X: Array, y: Array, theta: Array) -> Any:
    return squares(X, y, theta).sum() / (2 * (len(y) - 1))


@cost.add(
    "sum-then-square",
    "The errors are added first and squared after, so they cancel out.",
    "Check which brackets the square is inside.",
)
def sum_then_square(X: Array, y: Array, theta: Array) -> Any:
    return np.sum(X @ theta - y) ** 2 / (2 * len(y))


@cost.add(
    "not-squared",
    "The errors are added up without being squared.",
    "Square each error, so that none can cancel another.",
)
def not_squared(X: Array, y: Array, theta: Array) -> Any:
    return np.mean(X @ theta - y) / 2


@cost.also("not-squared")
def not_squared_other_way(X: Array, y: Array, theta: Array) -> Any:
    return np.mean(y - X @ theta) / 2


@cost.also("not-squared")
def doubled_for_squared(X: Array, y: Array, theta: Array) -> Any:
    return np.mean((X @ theta - y) * 2) / 2


@cost.also("not-squared")
def absolute(X: Array, y: Array, theta: Array) -> Any:
    return np.mean(abs(X @ theta - y)) / 2


@cost.also("not-squared")
def norm(X: Array, y: Array, theta: Array) -> Any:
    return np.linalg.norm(X @ theta - y) / (2 * len(y))


@cost.add(
    "missing-sum", "It returns one number for each example, not their total.", "Add the squared errors up."
)
def no_sum(X: Array, y: Array, theta: Array) -> Any:
    return squares(X, y, theta) / (2 * len(y))


@cost.add(
    "skips-first-example",
    "The first example is left out.",
    "Where does your loop start, and where is the first example?",
)
def skips_first(X: Array, y: Array, theta: Array) -> Any:
    return squares(X, y, theta)[1:].sum() / (2 * len(y))


@cost.add(
    "one-example-only",
    "Only one example counts.",
    "Add to the total inside the loop, and return only after it.",
)
def last_only(X: Array, y: Array, theta: Array) -> Any:
    return squares(X, y, theta)[-1] / (2 * len(y))


@cost.also("one-example-only")
def first_only(X: Array, y: Array, theta: Array) -> Any:
    return squares(X, y, theta)[0] / (2 * len(y))


@cost.add(
    "missing-intercept",
    "The predictions leave out the first parameter.",
    "Every prediction starts from the intercept.",
)
def no_intercept(X: Array, y: Array, theta: Array) -> Any:
    return right_cost(X[:, 1:], y, theta[1:])


@cost.add(
    "fixed-size",
    "The number of examples is written into the code.",
    "Take m from the arguments: not every data set is the same size.",
)
def divides_by_97(X: Array, y: Array, theta: Array, m: int = 97) -> Any:
    return squares(X, y, theta).sum() / (2 * m)


cost.also("fixed-size")(partial(divides_by_97, m=47))
cost.also("fixed-size")(partial(divides_by_97, m=3))


@cost.also("fixed-size")
def loops_to_97(X: Array, y: Array, theta: Array) -> Any:
    return sum((X[i] @ theta - y[i]) ** 2 for i in range(97)) / (2 * 97)


@cost.add(
    "elementwise-product",
    "It multiplies element by element, so X times theta stays a table.",
    {"python": "For a matrix product, Python has @.", "octave": "For a matrix product, write * and not .*"},
)
def star(X: Array, y: Array, theta: Array) -> Any:
    return np.mean((X * theta - y) ** 2) / 2


@cost.also("elementwise-product")
def star_other_way(X: Array, y: Array, theta: Array) -> Any:
    return np.mean((y - X * theta) ** 2) / 2


@cost.also("elementwise-product")
def star_transposed(X: Array, y: Array, theta: Array) -> Any:
    return np.mean((theta * X.T - y) ** 2) / 2


@cost.also("elementwise-product")
def star_by_rows(X: Array, y: Array, theta: Array) -> Any:
    return np.sum((X * theta - y[:, None]) ** 2) / (2 * len(y))


@cost.add(
    "column-broadcast",
    "A column minus a flat vector or row makes an m x m table, so every prediction meets every y.",
    "Give the predictions and y the same shape before you subtract.",
)
def broadcast(X: Array, y: Array, theta: Array) -> Any:
    return np.sum((X @ theta - y[:, None]) ** 2) / (2 * len(y))


@cost.also("column-broadcast")
def broadcast_mean(X: Array, y: Array, theta: Array) -> Any:
    return np.mean((X @ theta - y[:, None]) ** 2) / 2


@cost.also("column-broadcast")
def broadcast_product(X: Array, y: Array, theta: Array) -> Any:
    errors = (X @ theta)[:, None] - y
    return errors.T @ errors / (2 * len(y))


@cost.also("column-broadcast")
def broadcast_half_summed(X: Array, y: Array, theta: Array, axis: int = 0) -> Any:
    return np.sum(((X @ theta)[:, None] - y) ** 2, axis=axis) / (2 * len(y))


cost.also("column-broadcast")(partial(broadcast_half_summed, axis=1))


@cost.add(
    "integer-truncation",
    "Fractions are being cut off.",
    "Look for //, int(), or an array of integers that is assigned to.",
)
def floored(X: Array, y: Array, theta: Array) -> Any:
    return np.floor(right_cost(X, y, theta))


@cost.also("integer-truncation")
def integer_predictions(X: Array, y: Array, theta: Array) -> Any:
    return np.mean((np.trunc(X @ theta) - y) ** 2) / 2


def is_rounded(trial: Trial) -> bool:
    return any(abs(trial.got[0] - trial.expected[0].round(places)) < 1e-12 for places in range(8))


@cost.add(
    "rounded", "The cost is rounded.", "Return it in full, and round only when you print.", test=is_rounded
)
def rounded(X: Array, y: Array, theta: Array) -> Any:
    return round(right_cost(X, y, theta), 2)


FIXED_FEATURES = (
    "fixed-features",
    "It handles only a fixed number of features.",
    "Let it work for every column of X.",
)


@cost_multi.add(*FIXED_FEATURES)
def first_columns(X: Array, y: Array, theta: Array, n: int = 2) -> Any:
    return np.mean((sum(theta[j] * X[:, j] for j in range(n)) - y) ** 2) / 2


cost_multi.also("fixed-features")(partial(first_columns, n=3))
