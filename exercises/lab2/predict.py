import numpy as np
from sigmoid import sigmoid


def predict(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Return 1 for each example whose probability is at least 0.5, and 0 for the others.

    X: shape (m, n).  w: shape (n,).  b: a number.  The result has shape (m,).

    For example, X = [[1, 1], [3, 1], [0, 4]], w = [2, 1] and b = -4 give the probabilities
    [0.27, 0.95, 0.5], and so the predictions [0, 1, 1].

    Coming from Octave: `round` sends 0.5 up there, but to the nearest even number, 0, in NumPy.
    """
    # Replace the next line with your code.
    raise NotImplementedError
