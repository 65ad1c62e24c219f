import numpy as np
from compute_cost import compute_cost


def compute_cost_reg(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lambda_: float = 1) -> float:
    """Return the cost, with a penalty on every entry of w."""
    return compute_cost(X, y, w, b) + lambda_ * float(w @ w) / (2 * len(y))
