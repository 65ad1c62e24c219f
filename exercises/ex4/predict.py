"""Provided: there is nothing to fill in here."""

import numpy as np
from sigmoid import sigmoid


def predict(Theta1: np.ndarray, Theta2: np.ndarray, X: np.ndarray) -> np.ndarray:
    """The label that the network gives to each row of X."""
    activations = X
    for Theta in (Theta1, Theta2):
        activations = sigmoid(Theta[:, 0] + activations @ Theta[:, 1:].T)
    return activations.argmax(axis=1)
