"""Watch the figures that a function makes with matplotlib. Nothing is shown or rendered."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partialmethod
from typing import Any

from grader import quick_import
from grader.child.python import marks, stand_ins
from grader.quick_import import replace
from grader.values.kinds import Axes, Drawing

MOST_AXES = 50

_figures: list[Any] = []
_seen: list[Axes] = []
_watching: list[bool] = []  # not empty while a drawing may be judged
headless = True  # the walk-through, which shares the loader, turns this off


@cache
def import_pyplot() -> None:
    """Import pyplot quickly, and make it safe to call with nobody watching."""
    if not headless:
        return
    quick_import.import_pyplot()
    import matplotlib.pyplot as plt
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure
    from matplotlib.text import Text

    # Nearly half of the cost of new axes goes on styling ticks that nobody will see.
    replace(
        Axis, set_clip_path=lambda *_: None, set_tick_params=partialmethod(Axis.set_tick_params, reset=True)
    )
    replace(Text, get_usetex=lambda _: False)  # confined code cannot start LaTeX
    _skip_layout()
    create, save = Figure.__init__, Figure.savefig

    def created(figure: Any, *args: Any, **options: Any) -> None:
        create(figure, *args, **options)
        noted(figure)

    def saved(figure: Any, *args: Any, **options: Any) -> None:
        look()
        with suppress(OSError):  # a folder on the student's own computer
            save(figure, *args, **options)

    def shown(block: bool | None = None, **_: Any) -> None:
        look()
        if block or (block is None and not plt.isinteractive()):
            plt.close("all")  # as on a screen, where later calls start a new figure

    def looked_at(*_: Any, **__: Any) -> None:
        look()

    replace(
        Figure,
        __init__=created,
        savefig=saved,
        show=looked_at,
        waitforbuttonpress=looked_at,
        ginput=looked_at,
    )
    replace(plt, show=shown, pause=looked_at, switch_backend=lambda *_: None)
    replace(sys.modules["matplotlib"], use=lambda *_, **__: None)
    stand_ins.idle_unless(lambda: bool(_watching))


def _skip_layout() -> None:
    """tight_layout takes ten times as long as a plot. It can fail only on a formula, so it runs only then."""
    from matplotlib.layout_engine import TightLayoutEngine
    from matplotlib.text import Text

    set_text, lay_out = Text.set_text, TightLayoutEngine.execute

    def note_formula(text: Any, s: Any) -> None:
        set_text(text, s)
        if str(s).count("$") > 1:
            replace(TightLayoutEngine, execute=lay_out)

    replace(Text, set_text=note_formula)
    replace(TightLayoutEngine, execute=lambda *_: None)


def noted(figure: Any) -> Any:
    _figures.append(figure)
    return figure


def drawn_by(draw: Callable[[], object]) -> Drawing:
    """Each set of axes that `draw` made, as it was when shown, when saved and at the end."""
    standing = len(_figures)  # a figure made beside the function is its to draw on, on every call
    _seen.clear()
    _watching.append(True)
    try:
        draw()
        look()
    finally:
        _watching.clear()
        forget(standing)
        for axes in (axes for figure in _figures for axes in figure.axes):
            for drawn in [*axes.lines, *axes.collections, *axes.patches]:  # or the next call would show them
                drawn.remove()
    return Drawing(_seen[-MOST_AXES:])


def forget(keep: int = 0) -> None:
    """Close the figures made so far, but for the first few."""
    stand_ins.wake_up()
    while len(_figures) > keep:
        sys.modules["matplotlib.pyplot"].close(_figures.pop())


def look() -> None:
    if _watching:
        _seen.extend(
            marks.describe(axes) for figure in _figures for axes in figure.axes if axes.get_visible()
        )
