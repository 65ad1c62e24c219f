"""Provided: there is nothing to fill in here."""

import numpy as np


def featureNormalize(X: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """X with each column scaled to mean 0 and standard deviation 1, and the mu and sigma that did it."""
    mu, sigma = X.mean(axis=0), X.std(axis=0, ddof=1)
    return (X - mu) / sigma, mu, sigma
