"""Provided: there is nothing to fill in here."""

import numpy as np


def sigmoid(z: float | np.ndarray) -> np.ndarray:
    """1 / (1 + e^-z) for each element, in a form that cannot overflow."""
    return np.exp(-np.logaddexp(0, np.negative(z)))
