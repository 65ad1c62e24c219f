import numpy as np


def normalEqn(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the theta of least cost, found in one go rather than by descent.

        theta = inverse(X' X) X' y            where X' is the transpose of X

    X: shape (m, n), its first column all ones.  y: shape (m,).  theta: shape (n,).

    For example, X = [[1, 1], [1, 2], [1, 3]] and y = [3, 3, 6] give theta = [1, 1.5].

    Coming from Octave: inv and pinv live in `np.linalg`. `A ** -1` inverts each element, not the matrix.
    """
    # Replace the next line with your code.
    raise NotImplementedError
