import numpy as np
from sigmoid import sigmoid


def compute_cost(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, lambda_: float = 1) -> float:
    """Return the cost of logistic regression: the mean loss over the examples.

        f_i = sigmoid(w . X_i + b)
        J = sum over i of (-y_i * log(f_i) - (1 - y_i) * log(1 - f_i)) / m

    X: shape (m, n), with no column of ones.  y: shape (m,), each 0 or 1.  w: shape (n,).  b: a number.
    Ignore lambda_. It is here so that this can be called in the same way as compute_cost_reg.

    For example, X = [[1, 2], [3, 1], [0, 4]], y = [0, 1, 1], w = [2, 1] and b = -4 give
    f = [0.5, 0.9526, 0.5], so J = (0.6931 + 0.0486 + 0.6931) / 3 = 0.4783.

    Coming from Octave: the matrix product is `@`, and `*` is Octave's `.*`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
