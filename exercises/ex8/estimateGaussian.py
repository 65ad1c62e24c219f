import numpy as np


def estimateGaussian(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean mu and the variance sigma2 of each feature.

        mu_j = sum over i of X_ij / m
        sigma2_j = sum over i of (X_ij - mu_j)^2 / m

    X: shape (m, n).  mu and sigma2: shape (n,).

    For example, X = [[1, 10], [2, 40], [6, 10]] gives mu = [3, 20] and sigma2 = [4.6667, 200].

    Coming from Octave: with no `axis`, NumPy's `mean` gives one number for the whole matrix.
    """
    # Replace the next line with your code.
    raise NotImplementedError
