import numpy as np
from computeCostMulti import computeCostMulti


def gradientDescentMulti(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, alpha: float, num_iters: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return theta and J_history, as gradientDescent does, for any number of features.

        theta_j = theta_j - alpha * sum over i of (h_i - y_i) * X_ij / m      for every j at once

    X: shape (m, n).  y: shape (m,).  theta: shape (n,).  J_history: shape (num_iters,).

    For example, with X = [[1, 0, 0], [1, 1, 0], [1, 0, 1], [1, 2, 2]], y = [1, 3, 4, 11] and
    theta = [0, 0, 0], one step at alpha = 0.2 gives theta = [0.95, 1.25, 1.3].

    Coming from Octave: the transpose is `X.T`, and `.T` does nothing to a flat vector.
    """
    # Replace the next line with your code.
    raise NotImplementedError
