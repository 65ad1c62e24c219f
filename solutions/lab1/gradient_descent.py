from collections.abc import Callable

import numpy as np


def gradient_descent(
    x: np.ndarray,
    y: np.ndarray,
    w_in: float,
    b_in: float,
    alpha: float,
    num_iters: int,
    cost_function: Callable[..., float],
    gradient_function: Callable[..., tuple[float, float]],
) -> tuple[float, float, list[float], list[list[float]]]:
    """Take num_iters steps downhill from w_in and b_in. Return w, b, J_history and p_history."""
    w, b = w_in, b_in
    J_history, p_history = [], []
    for _ in range(num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)  # both slopes before either parameter moves
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        J_history.append(cost_function(x, y, w, b))
        p_history.append([w, b])
    return w, b, J_history, p_history
