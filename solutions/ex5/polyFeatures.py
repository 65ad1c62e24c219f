import numpy as np


def polyFeatures(X: np.ndarray, p: int) -> np.ndarray:
    """Return the powers 1 to p of each number in X, one row for each number."""
    return np.column_stack([X**power for power in range(1, p + 1)])
