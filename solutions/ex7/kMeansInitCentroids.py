import numpy as np


def kMeansInitCentroids(X: np.ndarray, K: int) -> np.ndarray:
    """Return K different rows of X, chosen at random, as the first centroids."""
    chosen = np.random.default_rng().permutation(len(X))[:K]
    return X[chosen]
