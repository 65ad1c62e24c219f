import numpy as np
from sigmoid import sigmoid


def compute_gradient(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lambda_: float | None = None
) -> tuple[float, np.ndarray]:
    """Return dj_db and dj_dw: how fast the cost rises with b, and with each entry of w."""
    errors = sigmoid(X @ w + b) - y
    return float(np.mean(errors)), X.T @ errors / len(y)
