import numpy as np


def sigmoid(z: float | np.ndarray) -> np.ndarray:
    """Return the sigmoid of a number, or of each element of a vector or matrix.

        g(z) = 1 / (1 + e^(-z))

    The result has the shape of z. For example, z = [-1, 0, 2] gives [0.2689, 0.5, 0.8808].

    Coming from Octave: `/` already works element by element. `math.exp` takes only one number at a
    time; NumPy's takes whole arrays.
    """
    # Replace the next line with your code.
    raise NotImplementedError
