"""Figures that several walk-throughs draw."""

import math
from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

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


def plot_pictures(
    rows: np.ndarray, title: str = "", captions: Sequence[str] = (), axes: Axes | None = None
) -> None:
    """A grid of small square pictures. Each row is one, unrolled by column as in the original course.

    Each picture is scaled by itself, so that 0 is mid-gray and its strongest pixel is black or white.
    """
    count, side = len(rows), math.isqrt(rows.shape[1])
    across = math.ceil(math.sqrt(count))
    down = math.ceil(count / across)
    pitch = 1.3 if captions else 1.06  # from one picture to the next, in picture widths
    axes = axes or plt.figure(figsize=(7, 7 * down / across + 0.4)).gca()
    for index, row in enumerate(rows):
        top, left = pitch * (index // across), pitch * (index % across)
        strongest = np.abs(row).max() or 1
        picture = row.reshape(side, side, order="F") / strongest
        axes.imshow(picture, "gray", vmin=-1, vmax=1, extent=(left, left + 1, top + 1, top))
        if captions:
            axes.text(left + 0.5, top + 1.04, captions[index], ha="center", va="top", fontsize=12)
    axes.set(xlim=(1 - pitch, pitch * across), ylim=(pitch * down, -0.05), title=title)
    axes.set_axis_off()


def _on_grid(cost: Cost, across: np.ndarray, up: np.ndarray) -> np.ndarray:
    return np.array([[cost(a, b) for a in across] for b in up], float).reshape(len(up), len(across))
