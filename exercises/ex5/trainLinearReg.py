"""Provided: there is nothing to fill in here."""

from collections.abc import Callable

import numpy as np
from linearRegCostFunction import linearRegCostFunction


def trainLinearReg(X: np.ndarray, y: np.ndarray, lambda_: float) -> np.ndarray:
    """The theta of least cost, found with your linearRegCostFunction. X has its column of ones."""
    return lowest_point(linearRegCostFunction, X, y, lambda_)


def lowest_point(cost_function: Callable, X: np.ndarray, y: np.ndarray, lambda_: float) -> np.ndarray:
    """This cost's gradient is linear in theta, so we can solve for the theta at which it is zero.

    If there are several, this is the smallest: the one that a descent from zeros would reach.
    """

    def gradient(theta: np.ndarray) -> np.ndarray:
        return np.ravel(cost_function(X.copy(), y.copy(), theta, lambda_)[1])

    n = X.shape[1]
    at_zero = gradient(np.zeros(n))
    changes = np.column_stack([gradient(unit) - at_zero for unit in np.eye(n)])
    return np.linalg.lstsq(changes, -at_zero, rcond=1e-12)[0]
