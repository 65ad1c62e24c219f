import numpy as np
from sigmoid import sigmoid


def compute_gradient(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lambda_: float | None = None
) -> tuple[float, np.ndarray]:
    """Return dj_db and dj_dw: how fast the cost rises with b, and with each entry of w.

        dj_db    = sum over i of (f_i - y_i) / m
        dj_dw[j] = sum over i of (f_i - y_i) * X_ij / m

    dj_db comes first here, unlike in lab 1. dj_dw has shape (n,). Ignore lambda_.

    For example, X = [[1, 2], [3, 1], [0, 4]], y = [0, 1, 1], w = [2, 1] and b = -4 have the errors
    [0.5, -0.0474, -0.5], so dj_db = -0.0158 and dj_dw = [0.1192, -0.3491].

    Coming from Octave: return two results with `return first, second`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
