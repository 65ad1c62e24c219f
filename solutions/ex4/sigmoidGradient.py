import numpy as np
from sigmoid import sigmoid


def sigmoidGradient(z: np.ndarray) -> np.ndarray:
    """Return the slope of the sigmoid at each element of a vector or matrix."""
    g = sigmoid(z)
    return g * (1 - g)
