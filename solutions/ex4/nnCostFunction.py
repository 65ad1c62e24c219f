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
    """Return the cost J of a network with one hidden layer, and its gradient."""
    m = len(y)
    cut = hidden_layer_size * (input_layer_size + 1)
    Theta1 = nn_params[:cut].reshape(hidden_layer_size, input_layer_size + 1)
    Theta2 = nn_params[cut:].reshape(num_labels, hidden_layer_size + 1)
    Y = np.eye(num_labels)[y]  # row i has a 1 at example i's label

    a1 = np.column_stack([np.ones(m), X])
    z2 = a1 @ Theta1.T
    a2 = np.column_stack([np.ones(m), sigmoid(z2)])
    z3 = a2 @ Theta2.T

    losses = np.logaddexp(0, z3) - Y * z3  # the usual formula, in a form that never takes the log of 0
    J = np.sum(losses) / m
    J += lambda_ * (np.sum(Theta1[:, 1:] ** 2) + np.sum(Theta2[:, 1:] ** 2)) / (2 * m)

    delta3 = sigmoid(z3) - Y
    delta2 = (delta3 @ Theta2[:, 1:]) * sigmoidGradient(z2)  # no error flows back through the bias unit
    Theta1_grad = delta2.T @ a1 / m
    Theta2_grad = delta3.T @ a2 / m
    Theta1_grad[:, 1:] += lambda_ * Theta1[:, 1:] / m
    Theta2_grad[:, 1:] += lambda_ * Theta2[:, 1:] / m
    return float(J), np.concatenate([Theta1_grad.ravel(), Theta2_grad.ravel()])
