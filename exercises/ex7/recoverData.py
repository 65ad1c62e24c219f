import numpy as np


def recoverData(Z: np.ndarray, U: np.ndarray, K: int) -> np.ndarray:
    """Return the examples, rebuilt from their K numbers each. What projectData dropped stays lost.

        X_rec_ij = sum over k < K of Z_ik * U_jk

    Z: shape (m, K).  U: shape (n, n), with a component in each column.  X_rec: shape (m, n).

    For example, with U = [[0.6, 0, 0.8], [0.8, 0, -0.6], [0, 1, 0]] and K = 2,
    Z = [[5, 2], [3, 1], [4, -1], [7, 0]] gives [[3, 4, 2], [1.8, 2.4, 1], [2.4, 3.2, -1], [4.2, 5.6, 0]].

    Coming from Octave: the transpose `A'` is `A.T`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
