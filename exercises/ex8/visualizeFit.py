"""Draw a Gaussian over its data. There is nothing to fill in here."""

import matplotlib.pyplot as plt
import numpy as np
from multivariateGaussian import multivariateGaussian


def visualizeFit(X: np.ndarray, mu: np.ndarray, sigma2: np.ndarray, epsilon: float | None = None) -> None:
    """Draw the examples, contours of the density and, if it is given, the contour at epsilon."""
    plt.plot(*X.T, ".", color="tab:blue", label="Example")
    grid = np.meshgrid(np.linspace(*plt.xlim(), 150), np.linspace(*plt.ylim(), 150))
    density = multivariateGaussian(np.stack(grid, axis=-1), mu, sigma2)
    contours = plt.contour(*grid, density, 10.0 ** np.arange(-13, -3, 3), colors="gray", linewidths=0.8)
    plt.clabel(contours, fmt="%.0e", fontsize=9)
    plt.plot([], [], color="gray", linewidth=0.8, label="Density")  # a contour has no entry in a legend
    if epsilon is not None:
        plt.contour(*grid, density, [epsilon], colors="tab:red", linestyles="dashed")
        plt.plot([], [], "--", color="tab:red", label="Density = epsilon")
