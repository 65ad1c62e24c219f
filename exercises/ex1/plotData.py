import matplotlib.pyplot as plt
import numpy as np


def plotData(x: np.ndarray, y: np.ndarray) -> None:
    """Draw profit against population as red crosses, and label both axes.

    x: the populations, shape (m,). They go across.
    y: the profits, shape (m,). They go up.

    For example, x = [1, 2] and y = [3, 5] give two crosses, at (1, 3) and (2, 5), with no line
    between them.

    Coming from Octave: the plotting commands have the same names, but live in `plt.`. There is no
    `hold on`: a figure keeps what is drawn on it.
    """
    # Replace the next line with your code.
    raise NotImplementedError
