import numpy as np


def normalEqn(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the theta of least cost, found in one go rather than by descent."""
    # pinv(X) is inverse(X' X) X' wherever that exists, and still works when a feature is redundant.
    return np.linalg.pinv(X) @ y
