"""Use a model from svmTrain. There is nothing to fill in here."""

from typing import Any

import numpy as np
from kernelMatrix import kernelMatrix


def svmPredict(model: dict[str, Any], X: np.ndarray) -> np.ndarray:
    """Return 0 or 1 for each row of X, with shape (m,)."""
    return (svmScores(model, X) >= 0).astype(int)


def svmScores(model: dict[str, Any], X: np.ndarray) -> np.ndarray:
    """Return the score of each row of X. It is 0 on the boundary, and -1 or 1 at the edge of the margin."""
    similarities = kernelMatrix(model["kernelFunction"], np.atleast_2d(X).astype(float), model["X"])
    return similarities @ (model["alphas"] * model["y"]) + model["b"]
