"""Record what a function draws with matplotlib, as plain facts. Nothing is shown or rendered."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partialmethod
from typing import Any

import numpy as np

from grader.child.protocol import Json
from grader.child.values import encode

MOST_AXES = 50
MOST_SERIES = 500

_figures: list[Any] = []
_seen: list[Json] = []
headless = True  # the walk-through, which shares the loader, turns this off


@cache
def import_pyplot() -> None:
    """Import pyplot quickly, and make it safe to call with nobody watching."""
    if not headless:
        return
    from matplotlib.artist import ArtistInspector

    # A third of the import goes on writing tables of properties into docstrings.
    setters, aliases = ArtistInspector.get_setters, ArtistInspector.get_aliases
    _replace(ArtistInspector, get_setters=lambda _: [], get_aliases=lambda _: {})
    import matplotlib.pyplot as plt
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

    _replace(ArtistInspector, get_setters=setters, get_aliases=aliases)
    plt.switch_backend("agg")
    # Nearly half of the cost of new axes goes on styling ticks that nobody will see.
    _replace(
        Axis, set_clip_path=lambda *_: None, set_tick_params=partialmethod(Axis.set_tick_params, reset=True)
    )
    create, save = Figure.__init__, Figure.savefig

    def created(figure: Any, *args: Any, **options: Any) -> None:
        create(figure, *args, **options)
        _figures.append(figure)

    def saved(figure: Any, *args: Any, **options: Any) -> None:
        _look()
        with suppress(OSError):  # a folder on the student's own computer
            save(figure, *args, **options)

    def shown(block: bool | None = None, **_: Any) -> None:
        _look()
        if block or (block is None and not plt.isinteractive()):
            plt.close("all")  # as on a screen, where later calls start a new figure

    def looked_at(*_: Any, **__: Any) -> None:
        _look()

    _replace(
        Figure,
        __init__=created,
        savefig=saved,
        show=looked_at,
        waitforbuttonpress=looked_at,
        ginput=looked_at,
    )
    _replace(plt, show=shown, pause=looked_at, switch_backend=lambda *_: None)
    _replace(sys.modules["matplotlib"], use=lambda *_, **__: None)


def drawn_by(draw: Callable[[], object]) -> list[Json]:
    """Each set of axes that `draw` made, as it was when shown, when saved and at the end."""
    standing = len(_figures)  # a figure made beside the function is its to draw on, on every call
    _seen.clear()
    try:
        draw()
        _look()
    finally:
        forget(standing)
    return _seen[-MOST_AXES:]


def forget(keep: int = 0) -> None:
    """Close the figures made so far, but for the first few."""
    while len(_figures) > keep:
        sys.modules["matplotlib.pyplot"].close(_figures.pop())


def _replace(owner: object, **attributes: object) -> None:
    for name, value in attributes.items():
        setattr(owner, name, value)


def _look() -> None:
    for figure in _figures:
        for axes in figure.axes:
            if axes.get_visible():
                _seen.append(
                    {
                        "xlabel": axes.get_xlabel() or figure.get_supxlabel(),
                        "ylabel": axes.get_ylabel() or figure.get_supylabel(),
                        "series": [*_lines(axes), *_scatters(axes)][:MOST_SERIES],
                    }
                )


def _lines(axes: Any) -> Iterator[Json]:
    from matplotlib.colors import to_rgba

    for line in axes.lines:
        if line.get_visible() and line.get_alpha() != 0:
            marker = str(line.get_marker())
            marked = marker.strip().lower() not in ("", "none") and line.get_markersize() > 0
            joined = line.get_linestyle() != "None" and line.get_linewidth() > 0
            colors = (
                (line.get_markerfacecolor(), line.get_markeredgecolor()) if marked else (line.get_color(),)
            )
            if marker in ("x", "+"):  # these have no face
                colors = colors[::-1]
            color = next((rgba for rgba in map(to_rgba, colors) if rgba[3]), None)
            if color:
                yield _series(line.get_xydata(), marker if marked else "", color, joined)


def _scatters(axes: Any) -> Iterator[Json]:
    """One series for each colour within a scatter."""
    from matplotlib.collections import PathCollection

    for scatter in axes.collections:
        if isinstance(scatter, PathCollection) and scatter.get_visible() and scatter.get_sizes().any():
            scatter.update_scalarmappable()
            points = np.asarray(scatter.get_offsets())
            paint = [np.asarray(c) for c in (scatter.get_facecolor(), scatter.get_edgecolor())]
            for colors in [c for c in paint if c.size and c[:, 3].any()][:1]:
                colors = np.resize(colors, (len(points), 4))
                for color in sorted({tuple(rgba) for rgba in colors.tolist() if rgba[3]}):
                    yield _series(points[(colors == color).all(axis=1)], _marker_of(scatter), color, False)


def _marker_of(scatter: Any) -> str:
    """A scatter keeps its marker only as an outline."""
    outline = scatter.get_paths()[0].vertices
    return next((name for name, known in _outlines().items() if np.array_equal(outline, known)), "other")


@cache
def _outlines() -> dict[str, Any]:
    from matplotlib.markers import MarkerStyle

    styles = {name: MarkerStyle(name) for name in "xo+X.s*^vDd"}
    return {
        name: style.get_path().transformed(style.get_transform()).vertices for name, style in styles.items()
    }


def _series(points: Any, marker: str, color: Any, joined: bool) -> Json:
    return {"points": encode(points), "marker": marker, "color": list(color[:3]), "joined": joined}
