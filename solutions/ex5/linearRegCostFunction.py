import numpy as np


def linearRegCostFunction(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, lambda_: float
) -> tuple[float, np.ndarray]:
    """Return the regularised cost J of linear regression at theta, and its gradient."""
    m, errors = len(y), X @ theta - y
    penalised = np.append(0, theta[1:])  # the intercept has no penalty
    J = (errors @ errors + lambda_ * (penalised @ penalised)) / (2 * m)
    grad = (X.T @ errors + lambda_ * penalised) / m
    return float(J), grad
