import numpy as np


def polyFeatures(X: np.ndarray, p: int) -> np.ndarray:
    """Return the powers 1 to p of each number in X, one row for each number.

    X: shape (m,).  The result has shape (m, p), and no column of ones.

    For example, X = [2, -1, 3, 10] and p = 3 give [[2, 4, 8], [-1, 1, -1], [3, 9, 27], [10, 100, 1000]].

    Coming from Octave: a power is `**`, never `^`. `range(1, p)` stops before p.
    """
    # Replace the next line with your code.
    raise NotImplementedError
