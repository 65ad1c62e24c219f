"""Ways to get the warm-up, normalisation and the normal equation wrong."""

from functools import partial
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.linalg import pinv

from grader import Mistakes

warm_up = Mistakes("warmUpExercise")
normalize = Mistakes("featureNormalize")
normal_equation = Mistakes("normalEqn")


@warm_up.add(
    "not-diagonal",
    "The ones belong on the diagonal, and only there.",
    "Look for the function that makes an identity matrix.",
)
def all_ones() -> Array:
    return np.ones((5, 5))


@warm_up.also("not-diagonal")
def all_zeros() -> Array:
    return np.zeros((5, 5))


def scaled(X: Array, mu: Any, sigma: Any) -> Any:
    return (X - mu) / sigma, mu, sigma


@normalize.add(
    "population-std",
    "sigma divides by m, where the course divides by m - 1.",
    {
        "python": "Read what ddof does in help(np.std).",
        "octave": "Read what the second argument of std does.",
    },
)
def population(X: Array) -> Any:
    return scaled(X, X.mean(0), X.std(0))


@normalize.add(
    "whole-matrix-stats",
    "The mean or deviation is taken over the whole table, not each column.",
    {
        "python": "Each column needs its own. In NumPy, say so with axis.",
        "octave": "Each column needs its own, so do not flatten X.",
    },
)
def whole(X: Array, mean_axis: int | None = None, std_axis: int | None = None, ddof: int = 1) -> Any:
    return scaled(X, X.mean(mean_axis), X.std(std_axis, ddof=ddof))[0], ..., ...


@normalize.add(
    "wrong-axis",
    "The statistics are taken along the rows, not down the columns.",
    "Each feature is a column.",
)
def by_rows(X: Array, keepdims: bool = True, ddof: int = 1) -> Any:
    return scaled(X, X.mean(1, keepdims=keepdims), X.std(1, ddof=ddof, keepdims=keepdims))


@normalize.add(
    "variance-for-std",
    "sigma is the variance: its square root has not been taken.",
    "Check the formula for sigma.",
)
def variance(X: Array, ddof: int = 1) -> Any:
    return scaled(X, X.mean(0), X.var(0, ddof=ddof))


for ddof in (0, 1):
    for mean_axis, std_axis in ((None, None), (0, None), (None, 0)):
        normalize.also("whole-matrix-stats")(
            partial(whole, mean_axis=mean_axis, std_axis=std_axis, ddof=ddof)
        )
    normalize.also("wrong-axis")(partial(by_rows, keepdims=False, ddof=ddof))
normalize.also("wrong-axis")(partial(by_rows, ddof=0))
normalize.also("variance-for-std")(partial(variance, ddof=0))


@normalize.add(
    "range-for-std",
    "It divides by the range of each column.",
    "That scales too, but this part asks for the standard deviation.",
)
def by_range(X: Array) -> Any:
    return scaled(X, X.mean(0), np.ptp(X, axis=0))[0], ..., ...


@normalize.add(
    "not-centred", "The columns are scaled, but their means are not taken off.", "X_norm should have mean 0."
)
def not_centred(X: Array) -> Any:
    return X / X.std(0, ddof=1), ..., ...


@normalize.add(
    "not-scaled",
    "The columns are centred, but not divided by sigma.",
    "X_norm should have standard deviation 1.",
)
def not_scaled(X: Array) -> Any:
    return X - X.mean(0), ..., ...


@normalize.add(
    "missing-brackets", "Only mu is divided by sigma.", "Division binds more tightly than subtraction."
)
def no_brackets(X: Array) -> Any:
    return X - X.mean(0) / X.std(0, ddof=1), ..., ...


@normalize.add(
    "not-normalized",
    "mu and sigma are right, but X_norm is just X.",
    "Is the scaled table the one that is returned?",
)
def untouched(X: Array) -> Any:
    return X, X.mean(0), X.std(0, ddof=1)


@normalize.add(
    "stats-not-set",
    "X_norm is right, but mu and sigma are still zeros.",
    "Return the values that you scaled by.",
)
def zero_stats(X: Array) -> Any:
    return scaled(X, X.mean(0), X.std(0, ddof=1))[0], np.zeros(X.shape[1]), np.zeros(X.shape[1])


@normal_equation.add(
    "missing-inverse",
    "X' X is used as it is, without being inverted.",
    {
        "python": "Look for the inverse of a matrix, which NumPy keeps in np.linalg.",
        "octave": "Look for the function that inverts a matrix.",
    },
)
def no_inverse(X: Array, y: Array) -> Array:
    return X.T @ X @ X.T @ y


@normal_equation.add(
    "elementwise-inverse",
    "Each element is inverted, which is not the inverse of the matrix.",
    {
        "python": "Look for the inverse of a matrix, which NumPy keeps in np.linalg.",
        "octave": "Look for the function that inverts a matrix.",
    },
)
def reciprocal(X: Array, y: Array) -> Array:
    return (1 / (X.T @ X)) @ X.T @ y


@normal_equation.add(
    "elementwise-product",
    "It multiplies element by element where a matrix product is needed.",
    {"python": "For a matrix product, Python has @.", "octave": "For a matrix product, write * and not .*"},
)
def stars(X: Array, y: Array) -> Array:
    return pinv(X.T * X) * X.T * y


@normal_equation.also("elementwise-product")
def outer_stars(X: Array, y: Array) -> Array:
    return pinv(X.T @ X) * X.T * y


@normal_equation.also("elementwise-product")
def last_star(X: Array, y: Array) -> Array:
    return pinv(X) * y


@normal_equation.also("elementwise-product")
def middle_star(X: Array, y: Array) -> Array:
    return pinv(X.T @ X) * (X.T @ y)


@normal_equation.add(
    "extra-ones", "It adds a column of ones, but X has one already.", "Use X as it is given."
)
def extra_ones(X: Array, y: Array) -> Array:
    return pinv(np.column_stack([np.ones(len(y)), X])) @ y
