import numpy as np


def computeCentroids(X: np.ndarray, idx: np.ndarray, K: int) -> np.ndarray:
    """Return the new centroids. Row k is the mean of the examples whose idx is k."""
    return np.array([X[idx == k].mean(axis=0) for k in range(K)])
