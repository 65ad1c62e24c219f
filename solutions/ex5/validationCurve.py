import numpy as np
from linearRegCostFunction import linearRegCostFunction
from trainLinearReg import trainLinearReg


def validationCurve(
    X: np.ndarray, y: np.ndarray, Xval: np.ndarray, yval: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return lambda_vec, error_train and error_val: ten values of lambda, and the errors at each."""
    lambda_vec = np.array([0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10])
    error_train, error_val = np.zeros(len(lambda_vec)), np.zeros(len(lambda_vec))
    for i, lambda_ in enumerate(lambda_vec):
        theta = trainLinearReg(X, y, lambda_)
        error_train[i], _ = linearRegCostFunction(X, y, theta, 0)
        error_val[i], _ = linearRegCostFunction(Xval, yval, theta, 0)
    return lambda_vec, error_train, error_val
