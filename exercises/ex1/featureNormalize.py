import numpy as np


def featureNormalize(X: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rescale each column of X to mean 0 and standard deviation 1. Return X_norm, mu and sigma.

        mu_j    = the mean of column j
        sigma_j = sqrt(sum over i of (X_ij - mu_j)^2 / (m - 1))
        X_norm_ij = (X_ij - mu_j) / sigma_j

    X: shape (m, n), with no column of ones. X_norm has the same shape; mu and sigma have shape (n,).

    For example, X = [[1, 10], [2, 30], [3, 20]] has mu = [2, 20] and sigma = [1, 10], so
    X_norm = [[-1, -1], [0, 1], [1, 0]].

    Coming from Octave: there, mean and std work down the columns, and std divides by m - 1. NumPy's
    take the whole array and divide by m, unless you tell them otherwise.
    """
    # Replace the next line with your code.
    raise NotImplementedError
