"""Check your gradient against your own cost. There is nothing to fill in here."""

import numpy as np
from cofiCostFunc import cofiCostFunc
from computeNumericalGradient import computeNumericalGradient


def checkCostFunction(lambda_: float = 0.0) -> float:
    """Return the relative difference between your gradient and a numerical one. It should be below 1e-9."""
    num_users, num_movies, num_features = 5, 4, 3
    rng = np.random.default_rng(8)
    R = rng.integers(0, 2, (num_movies, num_users))
    Y = np.where(R == 1, rng.uniform(1, 5, R.shape), 0)
    params = rng.normal(size=(num_movies + num_users) * num_features)

    def cost_and_gradient(params: np.ndarray) -> tuple[float, np.ndarray]:
        return cofiCostFunc(params.copy(), Y.copy(), R.copy(), num_users, num_movies, num_features, lambda_)

    numerical = computeNumericalGradient(lambda params: cost_and_gradient(params)[0], params)
    grad = np.ravel(cost_and_gradient(params)[1])
    return float(np.linalg.norm(numerical - grad) / np.linalg.norm(numerical + grad))
