import numpy as np
from sigmoid import sigmoid


def predict(theta: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Return 1 for each example whose probability is at least 0.5, and 0 for the others.

    theta: shape (n,).  X: shape (m, n).  The result has shape (m,).

    For example, X = [[1, 1], [1, 2], [1, 6]] and theta = [-2, 1] give the probabilities
    [0.27, 0.5, 0.98], and so the predictions [0, 1, 1].

    Coming from Octave: `round` sends 0.5 up there, but to the nearest even number, 0, in NumPy.
    """
    # Replace the next line with your code.
    raise NotImplementedError
