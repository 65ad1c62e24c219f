import numpy as np
from sigmoid import sigmoid


def costFunction(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """Return the cost J of logistic regression at theta, and its gradient."""
    z = X @ theta
    # -log(h) is log(1 + e^-z) and -log(1 - h) is log(1 + e^z). These forms never take the log of 0.
    J = np.mean(y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z))
    grad = X.T @ (sigmoid(z) - y) / len(y)
    return float(J), grad
