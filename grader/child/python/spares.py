"""Blank figures that a warm worker makes once, so that each of its children need not.

A forked child has to copy all the memory that it touches, and making axes touches much of matplotlib.
"""

from typing import Any

from grader.child.python import figures

COUNT = 4  # a plot is seldom judged on more cases


def lay_in() -> None:
    """From now on, a figure with nothing special about it is one of the spares, while they last."""
    import matplotlib.pyplot as plt
    from matplotlib.figure import Figure

    plain = {"dpi": None, "facecolor": None, "edgecolor": None, "frameon": True, "FigureClass": Figure}
    style = Style(plt.rcParams)
    make_manager: Any = plt.new_figure_manager
    spares = [_with_spare_axes(Figure(), style) for _ in range(COUNT)]
    figures.forget()

    def take(figsize: Any, **_: Any) -> Any:
        spares[-1].set_size_inches(figsize or style.usual["figure.figsize"])
        return figures.noted(spares.pop())

    def new_figure_manager(*number: Any, figsize: Any = None, **options: Any) -> Any:
        is_size = figsize is None or (type(figsize) is tuple and len(figsize) == 2)
        is_plain = options.keys() == plain.keys() and all(options[name] is plain[name] for name in plain)
        if spares and is_size and is_plain and style.is_usual():
            options["FigureClass"] = take
        return make_manager(*number, figsize=figsize, **options)

    vars(plt).update(new_figure_manager=new_figure_manager)


class Style:
    """The settings that new figures and axes take their looks from."""

    def __init__(self, settings: Any) -> None:
        self._settings = settings
        self.usual = {name: settings[name] for name in settings if name.startswith(("axes.", "figure."))}

    def is_usual(self) -> bool:
        return all(self._settings[name] is value for name, value in self.usual.items())


def _with_spare_axes(figure: Any, style: Style) -> Any:
    from matplotlib.gridspec import SubplotSpec

    axes = figure.add_subplot()
    figure.delaxes(axes)

    def add_subplot(*place: Any, **options: Any) -> Any:
        del figure.add_subplot  # later calls are matplotlib's own
        in_grid = len(place) == 1 and isinstance(place[0], SubplotSpec)
        is_whole = place[0].get_geometry() == (1, 1, 0, 0) if in_grid else _means_whole(place)
        is_plain = all(name in ("sharex", "sharey") and value is None for name, value in options.items())
        if not (is_whole and is_plain and style.is_usual()):
            return figure.add_subplot(*place, **options)
        if in_grid:
            axes.set_subplotspec(place[0])
        return figure.add_subplot(axes)

    figure.add_subplot = add_subplot
    return figure


def _means_whole(place: tuple[Any, ...]) -> bool:
    return all(type(number) is int for number in place) and place in ((), (111,), (1, 1, 1))
