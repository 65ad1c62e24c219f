"""What the two walk-throughs share. There is nothing to fill in here."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import minimize


def cost_and_gradient(
    theta: np.ndarray, cost_function: Callable, X: np.ndarray, y: np.ndarray, *more: float
) -> tuple[float, np.ndarray]:
    """Your function's results, as a plain number and a flat vector."""
    with np.errstate(
        all="ignore"
    ):  # the optimiser may try a theta so poor that the plain formula takes log(0)
        J, grad = cost_function(theta.copy(), X.copy(), y.copy(), *more)
    J = np.asarray(J).item()
    return (np.inf if np.isnan(J) else J), np.ravel(grad)


def fit(cost_function: Callable, X: np.ndarray, y: np.ndarray, *more: float) -> tuple[np.ndarray, float]:
    """The theta of least cost, and that cost. SciPy's minimize does here what fminunc does in Octave."""
    arguments = (cost_function, X, y, *more)
    best = minimize(
        cost_and_gradient,
        np.zeros(X.shape[1]),
        arguments,
        "BFGS",
        jac=True,
        options={"gtol": 1e-9, "maxiter": 400},
    )
    return best.x, best.fun


def accuracy(predictions: Any, y: np.ndarray) -> float:
    return 100 * float(np.mean(np.ravel(predictions) == y))
