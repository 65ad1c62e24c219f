import numpy as np
from sigmoid import sigmoid


def predict(Theta1: np.ndarray, Theta2: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Return the label that a trained network gives to each example.

        hidden = sigmoid(Theta1 times [1, x])
        output = sigmoid(Theta2 times [1, hidden])
        label  = the position of the largest output

    Theta1: shape (h, n + 1).  Theta2: shape (num_labels, h + 1).  X: shape (m, n), with no column of ones.
    The result has shape (m,), and holds labels from 0.

    For example, take Theta1 = [[-2, 2], [-2, -2]] and Theta2 = [[-1, 0, 2], [0, 0, 0], [-1, 2, 0]]. Then
    x = 0 gives hidden = [0.12, 0.12], output = [0.32, 0.5, 0.32] and the label 1.
    X = [[-3], [0], [2], [3]] gives [0, 1, 2, 2].

    Coming from Octave: `[ones(m, 1), A]` is `np.column_stack([np.ones(m), A])`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
