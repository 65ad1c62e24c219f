from itertools import product

import numpy as np
from gaussianKernel import gaussianKernel
from svmPredict import svmPredict
from svmTrain import svmTrain

CHOICES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]


def dataset3Params(X: np.ndarray, y: np.ndarray, Xval: np.ndarray, yval: np.ndarray) -> tuple[float, float]:
    """Return the C and sigma, each from CHOICES, whose model makes the fewest errors on Xval."""
    errors = {}
    for C, sigma in product(CHOICES, CHOICES):
        model = svmTrain(X, y, C, gaussianKernel, args=(sigma,))
        errors[C, sigma] = np.mean(svmPredict(model, Xval) != yval)
    return min(errors, key=lambda pair: errors[pair])
