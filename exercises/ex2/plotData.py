import matplotlib.pyplot as plt
import numpy as np


def plotData(X: np.ndarray, y: np.ndarray) -> None:
    """Draw the two classes so that they can be told apart.

    X: shape (m, 2). Its first column goes across and its second up.
    y: shape (m,), each 0 or 1.

    For example, X = [[1, 2], [3, 4], [5, 1]] and y = [1, 0, 1] give one kind of marker at (1, 2) and
    (5, 1), and another at (3, 4). The walk-through adds the axis labels, since they differ by data set.

    Coming from Octave: there is no need for `find`. A comparison such as `y == 1` is itself an index.
    """
    # Replace the next line with your code.
    raise NotImplementedError
