import numpy as np
from linearRegCostFunction import linearRegCostFunction
from trainLinearReg import trainLinearReg


def learningCurve(
    X: np.ndarray, y: np.ndarray, Xval: np.ndarray, yval: np.ndarray, lambda_: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return error_train and error_val, for training sets of 1, 2, ..., m examples.

    For each size i, train on the first i rows with trainLinearReg and lambda_. Then measure the error on
    those i rows, and on all of Xval. An error is the cost with no penalty.

    X: shape (m, n).  Xval: shape (any, n). Both have their column of ones.  Each result has shape (m,).

    For example, take X = [[1, 0], [1, 2], [1, 4]], y = [1, 5, 3], lambda_ = 2, and
    Xval = [[1, 0], [1, 1], [1, 3], [1, 5]], yval = [2, 3, 4, 5]. One example gives theta = [1, 0], and two
    give [2, 1]. So error_train starts [0, 0.5], and error_val starts [3.75, 0.625].

    Coming from Octave: the first i rows are `X[:i]`, and their result belongs at index i - 1.
    """
    # Replace the next line with your code.
    raise NotImplementedError
