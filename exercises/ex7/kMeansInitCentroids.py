import numpy as np


def kMeansInitCentroids(X: np.ndarray, K: int) -> np.ndarray:
    """Return K different rows of X, chosen at random, as the first centroids.

    X: shape (m, n), with m >= K.  The result has shape (K, n). Each call should make a new choice.

    For example, X = [[1, 2], [8, 6], [3, 4], [0, 9], [2, 5]] and K = 3 may give [[0, 9], [1, 2], [2, 5]].

    Coming from Octave: `randperm(m)` is `np.random.default_rng().permutation(m)`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
