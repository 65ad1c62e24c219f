"""Train a support vector machine. There is nothing to fill in here."""

from collections.abc import Callable
from typing import Any

import numpy as np
from kernelMatrix import kernelMatrix

MOST_STEPS = 1_000_000


def svmTrain(
    X: np.ndarray,
    y: np.ndarray,
    C: float,
    kernelFunction: Callable[..., float],
    tol: float = 1e-3,
    max_passes: int = 5,
    args: tuple = (),
) -> dict[str, Any]:
    """Return a model for svmPredict. X has shape (m, n), with no column of ones. Each y is 0 or 1.

    The kernel is linear or Gaussian, and is called as kernelFunction(x1, x2, *args). Training goes on until
    the answer is within tol, so max_passes has no effect. Code from the original course passes it.

    The model holds the support vectors "X", their labels "y" as -1 or 1, their weights "alphas", and the
    intercept "b". With the linear kernel, "w" has the weight of each feature.
    """

    def kernel(x1: np.ndarray, x2: np.ndarray) -> float:
        return kernelFunction(x1, x2, *args)

    X = np.asarray(X, float)
    labels = np.where(np.ravel(y) > 0, 1.0, -1.0)
    weights, b = solve(kernelMatrix(kernel, X, X), labels, C, tol)
    used = weights != 0
    return {
        "X": X[used],
        "y": labels[used],
        "alphas": np.abs(weights[used]),
        "b": b,
        "w": weights @ X,
        "kernelFunction": kernel,
    }


def solve(K: np.ndarray, y: np.ndarray, C: float, tol: float) -> tuple[np.ndarray, float]:
    """Sequential minimal optimisation. A weight is alpha times y, and the weights add up to 0.

    Each step moves weight to the example whose score is most too low, from the one where that gains most.
    """
    lowest, highest = np.minimum(0, C * y), np.maximum(0, C * y)
    weights = np.zeros(len(y))
    misses = y.copy()  # y - K @ weights
    own = np.diag(K).copy()
    for _ in range(MOST_STEPS):
        i = np.where(weights < highest, misses, -np.inf).argmax()
        top = misses[i]
        gaps = np.where(weights > lowest, top - misses, -np.inf)
        widest = gaps[gaps.argmax()]
        if not widest >= tol:
            break
        curvatures = np.maximum(own[i] + own - 2 * K[i], 1e-12)
        j = (gaps / np.sqrt(curvatures)).argmax()
        amount = min(gaps[j] / curvatures[j], highest[i] - weights[i], weights[j] - lowest[j])
        weights[i] += amount
        weights[j] -= amount
        misses -= amount * (K[i] - K[j])
    return weights, top - widest / 2
