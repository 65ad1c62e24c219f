import matplotlib.pyplot as plt
import numpy as np


def plotData(X: np.ndarray, y: np.ndarray) -> None:
    """Draw the two classes so that they can be told apart."""
    plt.figure()
    plt.plot(X[y == 1, 0], X[y == 1, 1], "k+", label="y = 1")
    plt.plot(X[y == 0, 0], X[y == 0, 1], "o", color="goldenrod", label="y = 0")
    plt.legend()
