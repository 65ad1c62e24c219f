"""Put features on one scale, as in exercise 1. There is nothing to fill in here."""

import numpy as np


def featureNormalize(X: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return X with mean 0 and deviation 1 in each column, then the means and deviations that it had."""
    mu, sigma = X.mean(axis=0), X.std(axis=0, ddof=1)
    sigma[sigma == 0] = 1  # a feature that never changes stays at 0
    return (X - mu) / sigma, mu, sigma
