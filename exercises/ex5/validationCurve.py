import numpy as np
from linearRegCostFunction import linearRegCostFunction
from trainLinearReg import trainLinearReg


def validationCurve(
    X: np.ndarray, y: np.ndarray, Xval: np.ndarray, yval: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return lambda_vec, error_train and error_val: ten values of lambda, and the errors at each.

        lambda_vec = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]

    For each lambda, train on all of X. Then measure the error on X and on Xval, with no penalty.
    The arguments are those of learningCurve. Each result has shape (10,).

    For example, with the data of learningCurve's example, lambda = 0 gives theta = [2, 0.5]. So
    error_train starts with 1, and error_val with 0.09375.

    Coming from Octave: `enumerate(lambda_vec)` gives each position together with its value.
    """
    # Replace the next line with your code.
    raise NotImplementedError
