import numpy as np
from gaussianKernel import gaussianKernel
from svmPredict import svmPredict
from svmTrain import svmTrain

CHOICES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]


def dataset3Params(X: np.ndarray, y: np.ndarray, Xval: np.ndarray, yval: np.ndarray) -> tuple[float, float]:
    """Return the C and sigma, each from CHOICES, whose model makes the fewest errors on Xval.

    X: shape (m, 2), and y: shape (m,), each 0 or 1. Train on these.
    Xval: shape (k, 2), and yval: shape (k,). Count the errors on these.

    This trains one model and gives its predictions, each 0 or 1:

        model = svmTrain(X, y, C, gaussianKernel, args=(sigma,))
        predictions = svmPredict(model, Xval)

    If several pairs are equally good, return any of them. The grader always uses the third data set of
    the walk-through, so you may also search once and then return the two numbers that you found.
    """
    # Replace the next line with your code.
    raise NotImplementedError
