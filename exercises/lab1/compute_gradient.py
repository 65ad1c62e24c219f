import numpy as np


def compute_gradient(x: np.ndarray, y: np.ndarray, w: float, b: float) -> tuple[float, float]:
    """Return dj_dw and dj_db: how fast the cost rises with w, and with b.

        dj_dw = sum over i of (w * x_i + b - y_i) * x_i / m
        dj_db = sum over i of (w * x_i + b - y_i) / m

    x, y: shape (m,).  w, b: numbers.

    For example, x = [1, 2, 3], y = [3, 3, 6], w = 3 and b = 1 have the errors [1, 4, 4], so
    dj_dw = (1 + 8 + 12) / 3 = 7 and dj_db = 9 / 3 = 3.

    Coming from Octave: return two results with `return first, second`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
