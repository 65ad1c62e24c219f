import numpy as np


def compute_cost(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lambda_: float = 1) -> float:
    """Return the cost of logistic regression: the mean loss over the examples."""
    z = X @ w + b
    losses = np.logaddexp(0, z) - y * z  # the usual formula, in a form that never takes the log of 0
    return float(np.mean(losses))
