import numpy as np


def compute_cost(x: np.ndarray, y: np.ndarray, w: float, b: float) -> float:
    """Return the cost of the line w x + b: half its mean squared error."""
    errors = w * x + b - y
    return float(np.mean(errors**2)) / 2
