import numpy as np
from costFunction import costFunction


def costFunctionReg(
    theta: np.ndarray, X: np.ndarray, y: np.ndarray, lambda_: float
) -> tuple[float, np.ndarray]:
    """Return the cost and gradient, with a penalty on every parameter but the intercept.

        J      = the plain cost + lambda * sum over j >= 1 of theta_j^2 / (2m)
        grad_0 = the plain gradient
        grad_j = the plain gradient + lambda * theta_j / m          for j >= 1

    The shapes are those of costFunction. `lambda` is a reserved word, hence `lambda_`.

    For example, with X = [[1, 1], [1, 2], [1, 6]], y = [0, 1, 1], theta = [-2, 1] and lambda_ = 3, the
    penalty adds 0.5 to J and [0, 1] to grad, giving J = 0.8415 and grad = [-0.0830, 0.7203].

    Coming from Octave: the intercept is theta[0], and `theta(2:end)` is `theta[1:]`. That slice is a
    view, so writing to it changes theta.
    """
    # Replace the next line with your code.
    raise NotImplementedError
