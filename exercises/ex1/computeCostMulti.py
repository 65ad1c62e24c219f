import numpy as np


def computeCostMulti(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> float:
    """Return the cost J, as computeCost does, for any number of features.

        h_i = sum over j of theta_j * X_ij
        J = sum over i of (h_i - y_i)^2 / (2m)

    X: shape (m, n), its first column all ones.  y: shape (m,).  theta: shape (n,).

    For example, X = [[1, 0, 0], [1, 1, 0], [1, 0, 1], [1, 2, 2]] and theta = [1, 1, 1] predict
    [1, 2, 2, 5]. Against y = [1, 3, 4, 11], J = (0 + 1 + 4 + 36) / 8 = 5.125.

    Coming from Octave: y and theta are flat, not columns. A column minus a flat vector is no error
    in NumPy: it silently makes an m x m table.
    """
    # Replace the next line with your code.
    raise NotImplementedError
