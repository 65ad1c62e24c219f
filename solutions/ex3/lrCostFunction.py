import numpy as np
from sigmoid import sigmoid


def lrCostFunction(
    theta: np.ndarray, X: np.ndarray, y: np.ndarray, lambda_: float
) -> tuple[float, np.ndarray]:
    """Return the regularised cost J of logistic regression at theta, and its gradient."""
    m, z = len(y), X @ theta
    penalised = np.append(0, theta[1:])  # the intercept has no penalty
    losses = np.logaddexp(0, z) - y * z  # the usual formula, in a form that never takes the log of 0
    J = np.mean(losses) + lambda_ * (penalised @ penalised) / (2 * m)
    grad = (X.T @ (sigmoid(z) - y) + lambda_ * penalised) / m
    return float(J), grad
