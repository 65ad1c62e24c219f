"""Estimate a gradient with no calculus. There is nothing to fill in here."""

from collections.abc import Callable

import numpy as np

DISTANCE = 1e-4


def computeNumericalGradient(J: Callable[[np.ndarray], float], theta: np.ndarray) -> np.ndarray:
    """Estimate the gradient of J at theta, by moving each parameter a little up and a little down."""
    nudges = DISTANCE * np.eye(len(theta))
    return np.ravel([(J(theta + nudge) - J(theta - nudge)) / (2 * DISTANCE) for nudge in nudges])
