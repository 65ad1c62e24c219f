import matplotlib.pyplot as plt
import numpy as np


def plotData(x: np.ndarray, y: np.ndarray) -> None:
    """Draw profit against population as red crosses, and label both axes."""
    plt.figure()
    plt.plot(x, y, "rx")
    plt.xlabel("Population (10,000s)")
    plt.ylabel("Profit ($10,000s)")
