"""Draw two classes and the boundary between them. There is nothing to fill in here."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from svmPredict import svmScores


def plotData(X: np.ndarray, y: np.ndarray) -> None:
    plt.plot(*X[y == 1].T, "k+", label="y = 1")
    plt.plot(*X[y == 0].T, "o", color="goldenrod", markersize=5, label="y = 0")
    plt.gca().set(xlabel="$x_1$", ylabel="$x_2$")


def visualizeBoundary(X: np.ndarray, y: np.ndarray, model: dict[str, Any]) -> None:
    """Draw the examples, and the line on which the score is 0."""
    plotData(X, y)
    _draw_level(model, 0, "solid", "Boundary")


def visualizeBoundaryLinear(X: np.ndarray, y: np.ndarray, model: dict[str, Any]) -> None:
    """Draw the margin too."""
    visualizeBoundary(X, y, model)
    _draw_level(model, -1, "dotted", "Margin")
    _draw_level(model, 1, "dotted", "")


def _draw_level(model: dict[str, Any], score: float, style: str, label: str) -> None:
    across, up = np.meshgrid(np.linspace(*plt.xlim(), 120), np.linspace(*plt.ylim(), 120))
    scores = svmScores(model, np.column_stack([across.ravel(), up.ravel()])).reshape(across.shape)
    plt.autoscale(False)
    plt.contour(across, up, scores, [score], colors="tab:blue", linestyles=style)
    plt.plot([], [], color="tab:blue", linestyle=style, label=label)  # a contour has no entry in a legend
