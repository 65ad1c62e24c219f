import numpy as np
from computeCost import computeCost


def gradientDescent(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, alpha: float, num_iters: int
) -> tuple[np.ndarray, np.ndarray]:
    """Take num_iters steps downhill from theta. Return the new theta, and the cost after each step.

    One step, for every j at the same time:

        theta_j = theta_j - alpha * sum over i of (h_i - y_i) * X_ij / m

    X: shape (m, 2).  y: shape (m,).  theta: shape (2,).  alpha: the learning rate.
    Returns theta, shape (2,), and J_history, shape (num_iters,).

    For example, with X = [[1, 1], [1, 2], [1, 3]], y = [3, 3, 6] and theta = [0, 0], the sums are
    -12 and -27. One step at alpha = 0.1 gives theta = [0.4, 0.9] and J_history = [1.99].

    Coming from Octave: indices start at 0 and go in square brackets. `new = theta` makes a second
    name for the same array, not a copy.
    """
    # Replace the next line with your code.
    raise NotImplementedError
