import numpy as np


def cofiCostFunc(
    params: np.ndarray,
    Y: np.ndarray,
    R: np.ndarray,
    num_users: int,
    num_movies: int,
    num_features: int,
    lambda_: float,
) -> tuple[float, np.ndarray]:
    """Return the cost J of collaborative filtering, and its gradient."""
    X = params[: num_movies * num_features].reshape(num_movies, num_features)
    Theta = params[num_movies * num_features :].reshape(num_users, num_features)
    errors = np.where(R == 1, X @ Theta.T - Y, 0)
    J = np.sum(errors**2) / 2 + lambda_ * np.sum(params**2) / 2
    X_grad = errors @ Theta + lambda_ * X
    Theta_grad = errors.T @ X + lambda_ * Theta
    return float(J), np.concatenate([X_grad.ravel(), Theta_grad.ravel()])
