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
    """Return the cost J of collaborative filtering, and its gradient.

        error_ij = (sum over k of X_ik * Theta_jk) - Y_ij if R_ij is 1, and 0 if it is not
        J = (sum of every error_ij^2) / 2 + lambda * (sum of every X_ik^2 and Theta_jk^2) / 2
        X_grad_ik = (sum over j of error_ij * Theta_jk) + lambda * X_ik
        Theta_grad_jk = (sum over i of error_ij * X_ik) + lambda * Theta_jk

    Y and R: shape (num_movies, num_users). R_ij is 1 if user j rated movie i, and Y_ij is that rating.
    params: flat. It holds X and then Theta, each row by row. grad holds X_grad and Theta_grad likewise.

    The cost and the gradient earn points separately, and so do their penalties.

    For example, take X = [[1, 2], [0, 1], [2, 0]], Theta = [[1, 1], [3, -1]], Y = [[5, 2], [0, 1], [3, 0]]
    and R = [[1, 1], [0, 1], [1, 0]]. The errors are [[-2, -1], [0, -2], [-1, 0]]. With lambda_ = 0, J = 5
    and grad = [-5, -1, -6, 2, -1, -1, -4, -4, -1, -4]. With lambda_ = 3, J = 38.

    Coming from Octave: `ravel` and `reshape` go row by row, where `(:)` goes column by column.
    """
    X = params[: num_movies * num_features].reshape(num_movies, num_features)
    Theta = params[num_movies * num_features :].reshape(num_users, num_features)
    J = 0.0
    X_grad = np.zeros(X.shape)
    Theta_grad = np.zeros(Theta.shape)

    # Replace the next line with your code. It should set J, X_grad and Theta_grad.
    raise NotImplementedError

    return J, np.concatenate([X_grad.ravel(), Theta_grad.ravel()])
