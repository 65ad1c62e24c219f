import numpy as np


def computeCost(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> float:
    """Return the cost J of the line theta: half its mean squared error."""
    errors = X @ theta - y
    return float(errors @ errors) / (2 * len(y))
