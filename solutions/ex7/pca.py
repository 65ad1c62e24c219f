import numpy as np


def pca(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the principal components U, and the variance S along each."""
    Sigma = X.T @ X / len(X)
    U, S, _ = np.linalg.svd(Sigma)  # for a covariance matrix, these are the eigenvectors and eigenvalues
    return U, S
