import numpy as np


def predictOneVsAll(all_theta: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Return, for each example, the label whose classifier gives it the highest score.

    all_theta: shape (num_labels, n + 1).  X: shape (m, n), with no column of ones yet.
    The result has shape (m,), and holds labels from 0.

    For example, all_theta = [[-1, -1], [0, 0], [-1, 1]] gives x = -3 the scores [2, 0, -4], so its label
    is 0. X = [[-3], [0], [2], [3]] gives [0, 1, 2, 2].

    Coming from Octave: `max` returns only the largest value here. Another function returns its position.
    """
    # Replace the next line with your code.
    raise NotImplementedError
