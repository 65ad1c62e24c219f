import numpy as np
from compute_cost import compute_cost


def compute_cost_reg(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lambda_: float = 1) -> float:
    """Return the cost, with a penalty on every entry of w.

        J = the plain cost + lambda * sum over j of w_j^2 / (2m)

    b has no penalty. The shapes are those of compute_cost.

    For example, X = [[1, 2], [3, 1], [0, 4]], y = [0, 1, 1], w = [2, 1] and b = -4 have a plain cost of
    0.4783. With lambda_ = 3, the penalty adds 3 * 5 / 6 = 2.5, so J = 2.9783.

    Coming from Octave: `lambda` is a reserved word in Python, so the parameter is `lambda_`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
