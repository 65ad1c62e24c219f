import numpy as np
from lrCostFunction import lrCostFunction
from scipy.optimize import minimize


def oneVsAll(X: np.ndarray, y: np.ndarray, num_labels: int, lambda_: float) -> np.ndarray:
    """Train one classifier for each label. Return their thetas as the rows of all_theta."""
    X = np.column_stack([np.ones(len(X)), X])
    all_theta = np.zeros((num_labels, X.shape[1]))
    for label in range(num_labels):
        arguments = (X, (y == label).astype(float), lambda_)
        start = np.zeros(X.shape[1])
        best = minimize(lrCostFunction, start, arguments, jac=True, method="CG", options={"maxiter": 50})
        all_theta[label] = best.x
    return all_theta
