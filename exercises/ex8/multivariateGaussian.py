"""The density of a Gaussian. There is nothing to fill in here."""

import numpy as np


def multivariateGaussian(X: np.ndarray, mu: np.ndarray, sigma2: np.ndarray) -> np.ndarray:
    """Return the density at each row of X. sigma2 holds the variances, or is a covariance matrix."""
    from scipy.stats import multivariate_normal  # slow to import, so only when it is needed

    return np.atleast_1d(multivariate_normal(np.ravel(mu), np.squeeze(sigma2)).pdf(X))
