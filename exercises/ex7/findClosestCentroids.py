import numpy as np


def findClosestCentroids(X: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Return the index of the nearest centroid to each example, counted from 0.

        idx_i = the k with the least sum over j of (X_ij - centroids_kj)^2

    X: shape (m, n).  centroids: shape (K, n).  idx: shape (m,), whole numbers.

    For example, X = [[0, 0], [6, 1], [1, 9], [7, -1]] and centroids = [[5, 0], [3, 3], [0, 8]] give
    [1, 0, 2, 0]. The squared distances from [0, 0] are 25, 18 and 64.

    Coming from Octave: `min` gives only the value in NumPy. Its position comes from `argmin`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
