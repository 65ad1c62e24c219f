"""Centre each movie's ratings on 0. There is nothing to fill in here."""

import numpy as np


def normalizeRatings(Y: np.ndarray, R: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the ratings less their movie's mean, and those means. Missing ratings stay at 0."""
    rated = R == 1
    Ymean = np.sum(Y, axis=1, where=rated) / np.maximum(rated.sum(axis=1), 1)
    return np.where(rated, Y - Ymean[:, None], 0), Ymean
