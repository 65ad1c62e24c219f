import numpy as np
from computeCostMulti import computeCostMulti


def gradientDescentMulti(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, alpha: float, num_iters: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return theta and J_history, as gradientDescent does, for any number of features."""
    J_history = np.zeros(num_iters)
    for step in range(num_iters):
        gradient = X.T @ (X @ theta - y) / len(y)
        theta = theta - alpha * gradient  # every parameter at once, and the caller's array is untouched
        J_history[step] = computeCostMulti(X, y, theta)
    return theta, J_history
