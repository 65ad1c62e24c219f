import numpy as np
from sigmoid import sigmoid


def costFunction(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """Return the cost J of logistic regression at theta, and its gradient.

        h_i = sigmoid(sum over j of theta_j * X_ij)
        J = sum over i of (-y_i * log(h_i) - (1 - y_i) * log(1 - h_i)) / m
        grad_j = sum over i of (h_i - y_i) * X_ij / m

    theta: shape (n,), and it comes first.  X: shape (m, n), its first column all ones.
    y: shape (m,), each 0 or 1.  grad: shape (n,).

    For example, with X = [[1, 1], [1, 2], [1, 6]], y = [0, 1, 1] and theta = [0, 0], every h_i is 0.5,
    so J = log(2) = 0.6931 and grad = [-0.1667, -1.1667].

    Coming from Octave: return both results with `return J, grad`. `*` is Octave's `.*`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
