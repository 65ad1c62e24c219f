"""Provided: there is nothing to fill in here."""

import numpy as np


def map_feature(x1: np.ndarray, x2: np.ndarray) -> np.ndarray:
    """The 27 features x1, x2, x1^2, x1 x2, x2^2, ..., x2^6, along a new last axis."""
    return np.stack([x1 ** (i - j) * x2**j for i in range(1, 7) for j in range(i + 1)], axis=-1)
