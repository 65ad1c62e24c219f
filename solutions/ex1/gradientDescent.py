import numpy as np
from computeCost import computeCost


def gradientDescent(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, alpha: float, num_iters: int
) -> tuple[np.ndarray, np.ndarray]:
    """Take num_iters steps downhill from theta. Return the new theta, and the cost after each step."""
    J_history = np.zeros(num_iters)
    for step in range(num_iters):
        gradient = X.T @ (X @ theta - y) / len(y)
        theta = theta - alpha * gradient  # every parameter at once, and the caller's array is untouched
        J_history[step] = computeCost(X, y, theta)
    return theta, J_history
