"""Blank figures that a warm worker makes once, so that each of its children need not.

A forked child has to copy all the memory that it touches, and making axes touches much of matplotlib.
"""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec

from grader.child.python import figures
from grader.quick_import import replace

COUNT = 4  # a plot is seldom judged on more cases
PLAIN = {"dpi": None, "facecolor": None, "edgecolor": None, "frameon": True, "FigureClass": Figure}


class Spares:
    """Each is a figure, and the axes that its first `add_subplot` would make."""

    def __init__(self) -> None:
        self._style = {
            name: plt.rcParams[name] for name in plt.rcParams if name.startswith(("axes.", "figure."))
        }
        self._figures = [Figure() for _ in range(COUNT)]
        self._axes = {figure: figure.add_subplot() for figure in self._figures}
        for figure, axes in self._axes.items():
            figure.delaxes(axes)
        figures.forget()

    def offer(self) -> None:
        """From now on, a figure with nothing special about it is one of these, while they last."""
        make_manager: Any = plt.new_figure_manager
        make_axes: Any = Figure.add_subplot

        def new_figure_manager(*number: Any, figsize: Any = None, **options: Any) -> Any:
            is_size = figsize is None or (type(figsize) is tuple and len(figsize) == 2)
            is_plain = options.keys() == PLAIN.keys() and all(options[name] is PLAIN[name] for name in PLAIN)
            if self._figures and is_size and is_plain and self._is_in_style():
                options["FigureClass"] = self._take
            return make_manager(*number, figsize=figsize, **options)

        def add_subplot(figure: Any, *place: Any, **options: Any) -> Any:
            axes = self._axes.pop(figure, None)
            is_plain = all(name in ("sharex", "sharey") and value is None for name, value in options.items())
            if not (axes and is_plain and _is_whole_figure(place) and self._is_in_style()):
                return make_axes(figure, *place, **options)
            if place and isinstance(place[0], SubplotSpec):
                axes.set_subplotspec(place[0])
            return make_axes(figure, axes)

        replace(plt, new_figure_manager=new_figure_manager)
        replace(Figure, add_subplot=add_subplot)

    def _take(self, figsize: Any, **_: Any) -> Figure:
        if figsize:
            self._figures[-1].set_size_inches(figsize)
        return figures.noted(self._figures.pop())

    def _is_in_style(self) -> bool:
        """Whether the settings that new figures and axes take their looks from are as they were."""
        return all(plt.rcParams[name] is value for name, value in self._style.items())


def _is_whole_figure(place: tuple[Any, ...]) -> bool:
    if len(place) == 1 and isinstance(place[0], SubplotSpec):
        return place[0].get_geometry() == (1, 1, 0, 0)
    return all(type(number) is int for number in place) and place in ((), (111,), (1, 1, 1))
