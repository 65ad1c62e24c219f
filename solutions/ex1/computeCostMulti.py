import numpy as np


def computeCostMulti(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> float:
    """Return the cost J, as computeCost does, for any number of features."""
    errors = X @ theta - y
    return float(errors @ errors) / (2 * len(y))
