import numpy as np
from sigmoid import sigmoid


def predict(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Return 1 for each example whose probability is at least 0.5, and 0 for the others."""
    return (sigmoid(X @ w + b) >= 0.5).astype(int)
