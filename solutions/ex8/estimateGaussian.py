import numpy as np


def estimateGaussian(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean mu and the variance sigma2 of each feature."""
    mu = X.mean(axis=0)
    sigma2 = np.mean((X - mu) ** 2, axis=0)
    return mu, sigma2
