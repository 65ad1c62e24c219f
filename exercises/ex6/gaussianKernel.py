import numpy as np


def gaussianKernel(x1: np.ndarray, x2: np.ndarray, sigma: float) -> float:
    """Return how alike two examples are: 1 if they are equal, and close to 0 if they are far apart.

        sim = exp(-(sum over j of (x1_j - x2_j)^2) / (2 * sigma^2))

    x1 and x2: shape (n,).  The result is one number.

    For example, x1 = [1, 2, 1] and x2 = [0, 4, -1] have a squared distance of 9. With sigma = 1.5,
    the result is exp(-2) = 0.1353.

    Coming from Octave: a power is `**`. In Python, `^` means something else.
    """
    # Replace the next line with your code.
    raise NotImplementedError
