import numpy as np
from costFunction import costFunction


def costFunctionReg(
    theta: np.ndarray, X: np.ndarray, y: np.ndarray, lambda_: float
) -> tuple[float, np.ndarray]:
    """Return the cost and gradient, with a penalty on every parameter but the intercept."""
    J, grad = costFunction(theta, X, y)
    penalised = np.concatenate([[0], theta[1:]])  # the intercept goes free
    J += lambda_ * float(penalised @ penalised) / (2 * len(y))
    return J, grad + lambda_ * penalised / len(y)
