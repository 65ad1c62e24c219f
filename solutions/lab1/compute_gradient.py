import numpy as np


def compute_gradient(x: np.ndarray, y: np.ndarray, w: float, b: float) -> tuple[float, float]:
    """Return dj_dw and dj_db: how fast the cost rises with w, and with b."""
    errors = w * x + b - y
    return float(np.mean(errors * x)), float(np.mean(errors))
