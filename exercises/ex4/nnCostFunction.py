import numpy as np
from sigmoid import sigmoid
from sigmoidGradient import sigmoidGradient


def nnCostFunction(
    nn_params: np.ndarray,
    input_layer_size: int,
    hidden_layer_size: int,
    num_labels: int,
    X: np.ndarray,
    y: np.ndarray,
    lambda_: float,
) -> tuple[float, np.ndarray]:
    """Return the cost J of a network with one hidden layer, and its gradient.

    nn_params: flat. It holds Theta1 and then Theta2, each unrolled row by row.
        Theta1: shape (hidden_layer_size, input_layer_size + 1).
        Theta2: shape (num_labels, hidden_layer_size + 1).
    X: shape (m, input_layer_size), with no column of ones.  y: shape (m,), labels from 0.
    grad: the gradients for Theta1 and Theta2, unrolled like nn_params.

    README.md has the formulas. Write this in four stages, which each earn their own points: the cost, its
    penalty, the gradient, and its penalty. Until you reach the gradient, return zeros for it.

    For example, take Theta1 = [[-2, 2], [-2, -2]], Theta2 = [[-1, 0, 2], [0, 0, 0], [-1, 2, 0]],
    X = [[-3], [0], [2], [3]] and y = [0, 1, 2, 2]. With lambda_ = 0, J = 1.3774, and grad starts
    [-0.0024, -0.0409]. With lambda_ = 3, the penalty adds 3 * 16 / 8 = 6 to J, and [0, 1.5] to those two.

    Coming from Octave: `reshape` and `ravel` go row by row here, not column by column.
    """
    # Replace the next line with your code.
    raise NotImplementedError
