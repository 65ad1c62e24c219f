"""Provided: there is nothing to fill in here."""

import numpy as np
from computeNumericalGradient import computeNumericalGradient
from debugInitializeWeights import debugInitializeWeights
from nnCostFunction import nnCostFunction


def checkNNGradients(lambda_: float = 0) -> float:
    """The relative difference between your gradient and a numerical one, on a 3-5-3 network."""
    nn_params = np.append(debugInitializeWeights(5, 3), debugInitializeWeights(3, 5))
    X, y = debugInitializeWeights(5, 2), np.array([1, 2, 0, 1, 2])

    def cost_and_gradient(params: np.ndarray) -> tuple[float, np.ndarray]:
        return nnCostFunction(params.copy(), 3, 5, 3, X.copy(), y.copy(), lambda_)

    yours = np.ravel(cost_and_gradient(nn_params)[1])
    numerical = computeNumericalGradient(lambda params: cost_and_gradient(params)[0], nn_params)
    return float(np.linalg.norm(numerical - yours) / np.linalg.norm(numerical + yours))
