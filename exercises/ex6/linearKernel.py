"""The kernel of a straight boundary. There is nothing to fill in here."""

import numpy as np


def linearKernel(x1: np.ndarray, x2: np.ndarray) -> float:
    return float(x1 @ x2)
