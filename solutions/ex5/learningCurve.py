import numpy as np
from linearRegCostFunction import linearRegCostFunction
from trainLinearReg import trainLinearReg


def learningCurve(
    X: np.ndarray, y: np.ndarray, Xval: np.ndarray, yval: np.ndarray, lambda_: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return error_train and error_val, for training sets of 1, 2, ..., m examples."""
    m = len(y)
    error_train, error_val = np.zeros(m), np.zeros(m)
    for i in range(1, m + 1):
        theta = trainLinearReg(X[:i], y[:i], lambda_)
        error_train[i - 1], _ = linearRegCostFunction(X[:i], y[:i], theta, 0)
        error_val[i - 1], _ = linearRegCostFunction(Xval, yval, theta, 0)
    return error_train, error_val
