import numpy as np


def computeCentroids(X: np.ndarray, idx: np.ndarray, K: int) -> np.ndarray:
    """Return the new centroids. Row k is the mean of the examples whose idx is k.

    X: shape (m, n).  idx: shape (m,), whole numbers from 0 to K - 1.  The result has shape (K, n).
    Every cluster has at least one example.

    For example, X = [[1, 2], [8, 6], [3, 4], [0, 9], [2, 5]], idx = [0, 2, 0, 1, 1] and K = 3 give
    [[2, 3], [1, 7], [8, 6]]. The last cluster has one example, so its centroid is that example.

    Coming from Octave: with no `axis`, NumPy's `mean` gives one number for the whole matrix.
    """
    # Replace the next line with your code.
    raise NotImplementedError
