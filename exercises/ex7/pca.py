import numpy as np


def pca(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the principal components U, and the variance S along each.

    They are the eigenvectors and the eigenvalues of the covariance matrix:

        Sigma_jk = sum over i of X_ij * X_ik / m

    X: shape (m, n), and each column already has mean 0.
    U: shape (n, n). Each column is a component of length 1, and may have either sign.
    S: shape (n,), largest first. S[k] belongs to column k of U.

    For example, X = [[6, 8], [-6, -8], [4, -3], [-4, 3]] has Sigma = [[26, 18], [18, 36.5]].
    That gives U = [[0.6, 0.8], [0.8, -0.6]] and S = [50, 12.5].

    Coming from Octave: `np.linalg.svd` gives S as a flat vector, not as a diagonal matrix.
    """
    # Replace the next line with your code.
    raise NotImplementedError
