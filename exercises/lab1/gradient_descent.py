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
    """Take num_iters steps downhill from w_in and b_in. Return w, b, J_history and p_history.

    One step, with both slopes taken at the old w and b:

        w = w - alpha * dj_dw
        b = b - alpha * dj_db

    x, y: shape (m,). The two functions are your compute_cost and compute_gradient. After each step,
    J_history gains the cost and p_history gains [w, b].

    For example, with x = [1, 2, 3] and y = [3, 3, 6], one step from zero at alpha = 0.1 gives
    w = 0.9, b = 0.4, J_history = [1.99] and p_history = [[0.9, 0.4]].

    Coming from Octave: appending a list stores that very list, not a copy. If you change it later,
    the history changes too.
    """
    # Replace the next line with your code.
    raise NotImplementedError
