import numpy as np
from sigmoid import sigmoid


def lrCostFunction(
    theta: np.ndarray, X: np.ndarray, y: np.ndarray, lambda_: float
) -> tuple[float, np.ndarray]:
    """Return the regularised cost J of logistic regression at theta, and its gradient.

        h      = sigmoid(X theta)
        J      = mean of (-y * log(h) - (1 - y) * log(1 - h)) + lambda * sum over j >= 1 of theta_j^2 / (2m)
        grad_j = mean of (h - y) * X_j, plus lambda * theta_j / m for j >= 1

    theta, grad: shape (n,).  X: shape (m, n), its first column all ones.  y: shape (m,), each 0 or 1.
    It will be called thousands of times, so use matrix products, not loops.

    For example, X = [[1, 1], [1, 2], [1, 6]], y = [0, 1, 1], theta = [-2, 1] and lambda_ = 3 give
    J = 0.8415 and grad = [-0.0830, 0.7203].

    Coming from Octave: `other = theta` makes no copy. Use `theta.copy()` before you change an entry.
    """
    # Replace the next line with your code.
    raise NotImplementedError
