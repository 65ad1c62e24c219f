"""Provided: there is nothing to fill in here."""

from collections.abc import Callable

import numpy as np


def gradient_descent(
    X: np.ndarray,
    y: np.ndarray,
    w_in: np.ndarray,
    b_in: float,
    cost_function: Callable,
    gradient_function: Callable,
    alpha: float,
    num_iters: int,
    lambda_: float | None = None,
) -> tuple[np.ndarray, float, list[float], list[np.ndarray]]:
    """Take num_iters steps downhill. Return w, b, and the cost and w after each step."""
    penalty = () if lambda_ is None else (lambda_,)
    w, b = w_in, b_in
    J_history, w_history = [], []
    for _ in range(num_iters):
        dj_db, dj_dw = gradient_function(X, y, w.copy(), b, *penalty)
        w, b = w - alpha * np.ravel(dj_dw), b - alpha * np.asarray(dj_db).item()
        J_history.append(np.asarray(cost_function(X, y, w.copy(), b, *penalty)).item())
        w_history.append(w)
    return w, b, J_history, w_history
