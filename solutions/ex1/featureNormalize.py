import numpy as np


def featureNormalize(X: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rescale each column of X to mean 0 and standard deviation 1. Return X_norm, mu and sigma."""
    mu = X.mean(axis=0)
    sigma = X.std(axis=0, ddof=1)  # ddof=1 divides by m - 1
    return (X - mu) / sigma, mu, sigma
