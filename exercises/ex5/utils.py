"""Provided for notebooks that call `utils.trainLinearReg`, as those of dibgerge's Python edition do."""

from collections.abc import Callable

import numpy as np
from featureNormalize import featureNormalize
from trainLinearReg import lowest_point


def trainLinearReg(
    linearRegCostFunction: Callable, X: np.ndarray, y: np.ndarray, lambda_: float = 0, maxiter: int = 200
) -> np.ndarray:
    """That edition passes the cost function first. The answer is exact, so maxiter is not needed."""
    return lowest_point(linearRegCostFunction, X, y, lambda_)
