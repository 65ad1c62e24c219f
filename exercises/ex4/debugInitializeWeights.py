"""Provided: there is nothing to fill in here."""

import numpy as np


def debugInitializeWeights(fan_out: int, fan_in: int) -> np.ndarray:
    """Small weights of shape (fan_out, fan_in + 1). They look random, but are the same every time."""
    return np.sin(np.arange(1, fan_out * (fan_in + 1) + 1)).reshape(fan_out, fan_in + 1, order="F") / 10
