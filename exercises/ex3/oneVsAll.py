import numpy as np
from lrCostFunction import lrCostFunction
from scipy.optimize import minimize


def oneVsAll(X: np.ndarray, y: np.ndarray, num_labels: int, lambda_: float) -> np.ndarray:
    """Train one classifier for each label. Return their thetas as the rows of all_theta.

    X: shape (m, n), with no column of ones yet.  y: shape (m,), whole numbers from 0 to num_labels - 1.
    all_theta: shape (num_labels, n + 1). Row k tells the examples with y == k from all the others.

    Any optimiser will do. This call finds the lowest point of f(theta, a, b), where f returns a cost and
    its gradient:

        minimize(f, start, args=(a, b), jac=True, method="CG", options={"maxiter": 50}).x

    For example, X = [[-2], [-1], [0], [1], [2]], y = [0, 0, 1, 2, 2], num_labels = 3 and lambda_ = 1 give
    about [[-0.61, -1.05], [-1.39, 0], [-0.61, 1.05]]. The first classifier falls with x, and the last rises.

    Coming from Octave: labels count from 0. `y == k` is True or False, and `.astype(float)` makes it 1 or 0.
    """
    # Replace the next line with your code.
    raise NotImplementedError
