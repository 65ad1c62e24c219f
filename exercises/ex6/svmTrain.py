"""Train a support vector machine with scikit-learn. There is nothing to fill in here."""

from collections.abc import Callable
from typing import Any

import numpy as np
from kernelMatrix import kernelMatrix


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
    from sklearn.svm import SVC  # slow to import, so only when it is needed

    def kernel(x1: np.ndarray, x2: np.ndarray) -> float:
        return kernelFunction(x1, x2, *args)

    X = np.asarray(X, float)
    svm = SVC(C=C, kernel="precomputed", tol=tol).fit(kernelMatrix(kernel, X, X), np.ravel(y))
    vectors, signed_alphas = X[svm.support_], svm.dual_coef_[0]
    return {
        "X": vectors,
        "y": np.sign(signed_alphas),
        "alphas": np.abs(signed_alphas),
        "b": svm.intercept_[0],
        "w": signed_alphas @ vectors,
        "kernelFunction": kernel,
    }
