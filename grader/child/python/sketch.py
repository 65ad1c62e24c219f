"""One set of axes that is wiped and used again. A new figure takes as long as a hundred tries."""

from collections.abc import Callable
from typing import Any

from grader.child.python import figures
from grader.values.kinds import Drawing


class Sketch:
    """It is near enough to real figures for a search, whose result is then graded with real ones."""

    def __init__(self) -> None:
        figures.import_pyplot()
        import matplotlib.pyplot as plt

        self._figure, self._axes = plt.subplots()
        vars(plt).update(figure=self._next, show=self._next, close=self._next, clf=self._next)
        vars(plt).update(subplots=lambda *_, **__: (self._next(), self._axes))
        for name in ("add_subplot", "add_axes"):
            setattr(self._figure, name, lambda *_, **__: self._axes)
        for owner, name in [
            (self._figure, "savefig"),
            (self._figure, "tight_layout"),
            (self._axes, "legend"),
        ]:
            setattr(owner, name, lambda *_, **__: None)

    def drawn_by(self, draw: Callable[[], object]) -> Drawing:
        try:
            return figures.drawn_by(draw)
        finally:
            self._next()

    def _next(self, *_: object, **__: object) -> Any:
        """Note what is drawn, and start afresh."""
        axes = self._axes
        if drawn := [*axes.lines, *axes.collections, *axes.patches]:
            figures.look()
        for each in drawn:
            each.remove()
        axes.xaxis.label.set_text("")
        axes.yaxis.label.set_text("")
        axes.set_autoscale_on(True)
        axes.set_prop_cycle(None)
        return self._figure
