import numpy as np


def computeCost(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> float:
    """Return the cost J of the line theta: half its mean squared error.

        h_i = theta_0 + theta_1 * x_i            the prediction for example i
        J = sum over i of (h_i - y_i)^2 / (2m)

    X:     shape (m, 2). A column of ones, then the column x.
    y:     shape (m,).
    theta: shape (2,).

    For example, X = [[1, 1], [1, 2], [1, 3]] and theta = [1, 3] predict [4, 7, 10]. Against
    y = [3, 3, 6] the errors are [1, 4, 4], so J = (1 + 16 + 16) / 6 = 5.5.

    Coming from Octave: the matrix product is `@`, while `*` is Octave's `.*`. A power is `**`,
    never `^`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
