import numpy as np
from sigmoid import sigmoid


def predict(theta: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Return 1 for each example whose probability is at least 0.5, and 0 for the others."""
    return (sigmoid(X @ theta) >= 0.5).astype(int)
