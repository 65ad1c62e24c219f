import numpy as np
from sigmoid import sigmoid


def predict(Theta1: np.ndarray, Theta2: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Return the label that a trained network gives to each example."""
    ones = np.ones(len(X))
    hidden = sigmoid(np.column_stack([ones, X]) @ Theta1.T)
    output = sigmoid(np.column_stack([ones, hidden]) @ Theta2.T)
    return output.argmax(axis=1)
