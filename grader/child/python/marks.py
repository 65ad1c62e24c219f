"""Describe what can be seen on a set of matplotlib axes, as plain facts."""

import zlib
from collections.abc import Iterator
from functools import cache
from itertools import cycle, pairwise
from typing import Any, NamedTuple

import numpy as np

from grader.values.kinds import UNLIMITED, Axes, Series

MOST_SERIES = 500
Color = tuple[float, ...]  # red, green, blue and opacity
CLEAR = (0.0, 0.0, 0.0, 0.0)


class Style(NamedTuple):
    marker: str  # empty for none
    face: Color
    edge: Color
    size: float
    joined: bool = False


def describe(axes: Any) -> Axes:
    background = (axes if axes.get_facecolor()[3] else axes.figure).get_facecolor()
    series = []
    for style, points in (*_lines(axes), *_scatters(axes)):
        visible = [
            color[:3] for color in (style.face, style.edge) if color[3] and color[:3] != background[:3]
        ]
        traits = tuple(map(str, (style.face, style.edge, style.size)))
        series += [
            Series(np.array(points, float), style.marker, c, style.joined, traits) for c in visible[:1]
        ]
    limits = (
        UNLIMITED if axes.get_autoscalex_on() else tuple(map(float, axes.get_xlim())),
        UNLIMITED if axes.get_autoscaley_on() else tuple(map(float, axes.get_ylim())),
    )
    xlabel = _label(axes.xaxis) or axes.figure.get_supxlabel()
    ylabel = _label(axes.yaxis) or axes.figure.get_supylabel()
    return Axes(xlabel, ylabel, series[:MOST_SERIES], limits, np.reshape(list(_bars(axes)), (-1, 3)))


def _bars(axes: Any) -> Iterator[tuple[float, float, float]]:
    """Each bar's edges and height, whether it is a rectangle or a step of an outline."""
    from matplotlib.patches import Polygon, Rectangle, StepPatch

    for patch in (patch for patch in axes.patches if patch.get_visible()):
        if isinstance(patch, Rectangle) and patch.get_data_transform() == axes.transData:
            yield patch.get_x(), patch.get_x() + patch.get_width(), patch.get_height()
        elif isinstance(patch, Polygon | StepPatch):
            for (left, height), (right, other) in pairwise(np.asarray(patch.get_path().vertices).tolist()):
                if left < right and height == other:
                    yield left, right, height


def _label(axis: Any) -> str:
    is_shown = axis.axes.axison and axis.get_visible() and axis.label.get_visible()
    return axis.label.get_text() if is_shown else ""


def _lines(axes: Any) -> Iterator[tuple[Style, Any]]:
    from matplotlib.colors import to_rgba

    for line in axes.lines:
        if line.get_visible():
            marker, size = str(line.get_marker()), float(line.get_markersize())
            face, edge = line.get_markerfacecolor(), line.get_markeredgecolor()
            if marker.strip().lower() in ("", "none") or size <= 0:
                marker, face, edge = "", line.get_color(), line.get_color()
            elif marker in ("x", "+"):  # these have no face
                face = edge
            joined = line.get_linestyle() != "None" and line.get_linewidth() > 0
            face, edge = (to_rgba(color, line.get_alpha()) for color in (face, edge))
            yield Style(marker, face, edge, size, joined), line.get_xydata()


def _scatters(axes: Any) -> Iterator[tuple[Style, Any]]:
    """One series for each style within a scatter, whose lists of outlines, colours and sizes all repeat."""
    from matplotlib.collections import PathCollection

    for scatter in axes.collections:
        if isinstance(scatter, PathCollection) and scatter.get_visible():
            scatter.update_scalarmappable()
            looks = (
                [_marker_of(outline) for outline in scatter.get_paths()] or [""],
                _colors(scatter.get_facecolor()),
                _colors(scatter.get_edgecolor()),
                np.sqrt(scatter.get_sizes()).tolist() or [0],
            )
            groups: dict[Style, list[Any]] = {}
            for point, *look in zip(
                np.asarray(scatter.get_offsets()).tolist(), *map(cycle, looks), strict=False
            ):
                groups.setdefault(Style(*look), []).append(point)
            yield from ((style, np.array(points)) for style, points in groups.items() if style.size > 0)


def _colors(table: Any) -> list[Color]:
    return list(map(tuple, table.tolist())) or [CLEAR]


def _marker_of(outline: Any) -> str:
    """A scatter keeps a marker only as an outline."""
    corners = outline.vertices.tobytes()
    return _known_markers().get(corners) or f"outline {zlib.crc32(corners)}"


@cache
def _known_markers() -> dict[bytes, str]:
    from matplotlib.markers import MarkerStyle

    styles: dict[str, Any] = {name: MarkerStyle(name) for name in "xo+X.s*^vDd"}
    return {
        style.get_path().transformed(style.get_transform()).vertices.tobytes(): name
        for name, style in styles.items()
    }
