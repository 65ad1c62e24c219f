"""Pictures of a cost as a function of two parameters."""

from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
import numpy as np

Cost = Callable[[float, float], object]


def plot_surface(cost: Cost, across: np.ndarray, up: np.ndarray, labels: Sequence[str]) -> None:
    axes = plt.figure(figsize=(8, 6)).add_subplot(projection="3d")
    axes.plot_surface(*np.meshgrid(across, up), _on_grid(cost, across, up), cmap="viridis", alpha=0.9)
    axes.set(
        xlabel=labels[0], ylabel=labels[1], zlabel="Cost", title="The cost is a bowl with one lowest point"
    )
    axes.zaxis.labelpad = 12
    axes.locator_params(nbins=5)
    axes.set_box_aspect(None, zoom=0.9)


def plot_contours(
    cost: Cost, across: np.ndarray, up: np.ndarray, labels: Sequence[str], path: np.ndarray
) -> None:
    """Contours, with the path of a descent: one row of two parameters for each point on it."""
    costs = _on_grid(cost, across, up)
    # Closer together near the bottom, where the bowl is flat.
    levels = np.unique(costs.min() + np.ptp(costs) * np.geomspace(1e-3, 0.8, 9))
    contours = plt.figure().gca().contour(across, up, costs, levels, cmap="viridis", linewidths=1)
    plt.clabel(
        contours,
        levels[2:],
        fmt=lambda level: f"{level:,.0f}" if level >= 100 else f"{level:.3g}",
        fontsize=9,
    )
    plt.plot(*path.T, ".-", color="tab:red", label="Path of the descent")
    plt.plot(*path[0], "ko", label="Start")
    plt.plot(*path[-1], "k*", markersize=14, label="End")
    plt.gca().set(xlabel=labels[0], ylabel=labels[1], title="Contours of the cost")
    plt.legend(loc="upper right", framealpha=1)


def _on_grid(cost: Cost, across: np.ndarray, up: np.ndarray) -> np.ndarray:
    return np.array([[cost(a, b) for a in across] for b in up], float).reshape(len(up), len(across))
