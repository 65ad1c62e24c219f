import numpy as np
from sigmoid import sigmoid


def sigmoidGradient(z: np.ndarray) -> np.ndarray:
    """Return the slope of the sigmoid at each element of a vector or matrix.

        g'(z) = g(z) * (1 - g(z)), where g is the sigmoid

    The result has the shape of z. For example, z = [-1, 0, 2] gives [0.1966, 0.25, 0.1050].

    Coming from Octave: `*` is Octave's `.*`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
