import numpy as np


def projectData(X: np.ndarray, U: np.ndarray, K: int) -> np.ndarray:
    """Return how far each example lies along each of the first K components.

        Z_ik = sum over j of X_ij * U_jk        for k < K

    X: shape (m, n).  U: shape (n, n), with a component in each column.  Z: shape (m, K).

    For example, with U = [[0.6, 0, 0.8], [0.8, 0, -0.6], [0, 1, 0]] and K = 2,
    X = [[3, 4, 2], [5, 0, 1], [0, 5, -1], [5, 5, 0]] gives Z = [[5, 2], [3, 1], [4, -1], [7, 0]].

    Coming from Octave: the range `1:K` is the slice `:K`, and the matrix product is `@`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
