import numpy as np
from compute_gradient import compute_gradient


def compute_gradient_reg(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lambda_: float = 1
) -> tuple[float, np.ndarray]:
    """Return dj_db and dj_dw for the cost with the penalty."""
    dj_db, dj_dw = compute_gradient(X, y, w, b)
    return dj_db, dj_dw + lambda_ * w / len(y)
