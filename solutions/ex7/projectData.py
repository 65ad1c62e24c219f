import numpy as np


def projectData(X: np.ndarray, U: np.ndarray, K: int) -> np.ndarray:
    """Return how far each example lies along each of the first K components."""
    return X @ U[:, :K]
