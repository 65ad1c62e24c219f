import numpy as np


def compute_cost(x: np.ndarray, y: np.ndarray, w: float, b: float) -> float:
    """Return the cost of the line w x + b: half its mean squared error.

        J = sum over i of (w * x_i + b - y_i)^2 / (2m)

    x, y: shape (m,).  w, b: numbers.

    For example, x = [1, 2, 3] with w = 3 and b = 1 predicts [4, 7, 10]. Against y = [3, 3, 6] the
    errors are [1, 4, 4], so J = (1 + 16 + 16) / 6 = 5.5.

    Coming from Octave: a power is `**`, never `^`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
