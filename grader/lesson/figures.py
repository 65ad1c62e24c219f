"""Figures that several walk-throughs draw."""

import math
from collections.abc import Callable, Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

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


def plot_classes(X: np.ndarray, y: np.ndarray, names: Sequence[str]) -> None:
    """Points with two features. `names` are those of the classes 0 and 1."""
    plt.plot(*X[y == 1].T, "k+", markersize=8, label=names[1])
    plt.plot(*X[y == 0].T, "o", color="goldenrod", label=names[0])
    _legend_below()


def plot_boundary(score: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> None:
    """Add the curve where `score(across, up)` is 0 to the current plot, and shade its positive side."""
    across, up = np.meshgrid(np.linspace(*plt.xlim(), 300), np.linspace(*plt.ylim(), 300))
    scores = score(across, up)
    plt.contourf(across, up, scores, [0, np.inf], colors="tab:blue", alpha=0.1)
    if scores.min() < 0 < scores.max():
        plt.contour(across, up, scores, [0], colors="tab:blue")
        plt.plot([], [], color="tab:blue", label="Decision boundary")
    else:
        plt.plot([], [], " ", label="No boundary: one class everywhere")
    _legend_below()


def name_points(groups: Mapping[str, np.ndarray]) -> None:
    """Give a student's plot a legend, by finding the markers that show each group of points."""
    axes = plt.gca()
    drawn: dict[Artist, object] = {line: line.get_xydata() for line in axes.lines}
    drawn |= {scatter: scatter.get_offsets() for scatter in axes.collections}
    for artist, points in drawn.items():
        for name, group in groups.items():
            if np.array_equal(np.asarray(points), group):
                artist.set_label(name)
    if axes.get_legend_handles_labels()[0]:
        _legend_below()


def plot_pictures(
    rows: np.ndarray,
    title: str = "",
    captions: Sequence[str] = (),
    axes: Axes | None = None,
    ink: bool = False,
) -> None:
    """A grid of small square pictures. Each row is one, unrolled by column as in the original course.

    Each picture is scaled by itself, so that 0 is mid-gray and its strongest pixel is black or white.
    With `ink`, 0 is white paper instead.
    """
    count, side = len(rows), math.isqrt(rows.shape[1])
    fewest = math.ceil(math.sqrt(count))
    across = next((n for n in (fewest, fewest + 1) if count % n == 0), fewest)  # fill the last row if we can
    colors, lowest = ("gray_r", 0) if ink else ("gray", -1)
    down = math.ceil(count / across)
    pitch = 1.35 if captions else 1.12  # from one picture to the next, in picture widths
    axes = axes or plt.figure(figsize=(7, 7 * down / across + 0.4)).gca()
    for index, row in enumerate(rows):
        top, left = pitch * (index // across), pitch * (index % across)
        strongest = np.abs(row).max() or 1
        picture = row.reshape(side, side, order="F") / strongest
        axes.imshow(picture, colors, vmin=lowest, vmax=1, extent=(left, left + 1, top + 1, top))
        axes.add_patch(Rectangle((left, top), 1, 1, fill=False, edgecolor="lightgray"))
        if captions:
            axes.text(left + 0.5, top + 1.06, captions[index], ha="center", va="top", fontsize=12)
    axes.set(xlim=(1 - pitch, pitch * across), ylim=(pitch * down, -0.05), title=title)
    axes.set_axis_off()


def _legend_below() -> None:
    """Outside the axes, where it hides no point."""
    plt.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=3, frameon=False)


def _on_grid(cost: Cost, across: np.ndarray, up: np.ndarray) -> np.ndarray:
    return np.array([[cost(a, b) for a in across] for b in up], float).reshape(len(up), len(across))
