import numpy as np


def linearRegCostFunction(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, lambda_: float
) -> tuple[float, np.ndarray]:
    """Return the regularised cost J of linear regression at theta, and its gradient.

        h      = X theta
        J      = (sum of (h - y)^2 + lambda * sum over j >= 1 of theta_j^2) / (2m)
        grad_j = (sum of (h - y) * X_j) / m, plus lambda * theta_j / m for j >= 1

    X: shape (m, n), its first column all ones. m may be 1.  y: shape (m,).
    theta, grad: shape (n,). Here theta comes third, as in exercise 1.
    J and grad each earn their own points. Until you reach the gradient, return zeros for it.

    For example, X = [[1, 1], [1, 2], [1, 3]], y = [3, 3, 6] and theta = [1, 3] have the errors [1, 4, 4].
    With lambda_ = 2, J = (33 + 18) / 6 = 8.5 and grad = [9 / 3, (21 + 6) / 3] = [3, 9].

    Coming from Octave: `theta(2:end)` is `theta[1:]`. Writing to that slice changes theta.
    """
    # Replace the next line with your code.
    raise NotImplementedError
