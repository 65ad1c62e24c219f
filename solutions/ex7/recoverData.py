import numpy as np


def recoverData(Z: np.ndarray, U: np.ndarray, K: int) -> np.ndarray:
    """Return the examples, rebuilt from their K numbers each. What projectData dropped stays lost."""
    return Z @ U[:, :K].T
