import numpy as np
from compute_gradient import compute_gradient


def compute_gradient_reg(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lambda_: float = 1
) -> tuple[float, np.ndarray]:
    """Return dj_db and dj_dw for the cost with the penalty.

        dj_db    = the plain dj_db
        dj_dw[j] = the plain dj_dw[j] + lambda * w_j / m

    For example, take X = [[1, 2], [3, 1], [0, 4]], y = [0, 1, 1], w = [2, 1] and b = -4. With lambda_ = 3,
    the penalty adds [2, 1] to dj_dw, so dj_db = -0.0158 and dj_dw = [2.1192, 0.6509].

    Coming from Octave: receive two results with `first, second = f(...)`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
