import numpy as np


def gaussianKernel(x1: np.ndarray, x2: np.ndarray, sigma: float) -> float:
    """Return how alike two examples are: 1 if they are equal, and close to 0 if they are far apart."""
    squared_distance = np.sum((x1 - x2) ** 2)
    return float(np.exp(-squared_distance / (2 * sigma**2)))
