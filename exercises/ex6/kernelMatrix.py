"""Apply a kernel to many pairs of examples. There is nothing to fill in here."""

from collections.abc import Callable

import numpy as np

Kernel = Callable[[np.ndarray, np.ndarray], float]


def kernelMatrix(kernel: Kernel, A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Return K, where K[i, j] is kernel(A[i], B[j]). The kernel must be linear or Gaussian.

    One call for each pair would take minutes in a search. So a few calls show which kernel it is,
    and the whole matrix comes from its formula.
    """
    distance, gamma = _decay(kernel, A[0])
    some = A[:4]
    others = np.vstack([B[-4:], some + distance])
    sample = np.reshape([kernel(a.copy(), b.copy()) for a in some for b in others], (len(some), len(others)))
    if np.allclose(sample, some @ others.T):
        return A @ B.T
    if np.allclose(sample, _gaussian(some, others, gamma)):
        return _gaussian(A, B, gamma)
    raise ValueError("The kernel is neither linear nor Gaussian. Check it, and what you pass to it.")


def _decay(kernel: Kernel, x: np.ndarray) -> tuple[float, float]:
    """A distance at which the kernel starts to fall, and the gamma of exp(-gamma * d^2) that fits there."""
    for distance in np.logspace(-5, 5, 11):
        moved = x.copy()
        moved[0] += distance
        similarity = np.asarray(kernel(x, moved)).item()
        if 0 < similarity < 0.99:
            return distance, -np.log(similarity) / distance**2
    return 1, 0


def _gaussian(A: np.ndarray, B: np.ndarray, gamma: float) -> np.ndarray:
    squared_distances = np.sum(A**2, axis=1)[:, None] + np.sum(B**2, axis=1) - 2 * A @ B.T
    return np.exp(np.maximum(-gamma * squared_distances, -100))  # tinier numbers are slow, and as good as 0
