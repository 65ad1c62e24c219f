import numpy as np


def sigmoid(z: float | np.ndarray) -> np.ndarray:
    """Return the sigmoid of a number, or of each element of a vector or matrix."""
    # The same as 1 / (1 + exp(-z)), but it cannot overflow however negative z is.
    return np.exp(-np.logaddexp(0, -z))
