"""Judge a plot by what was drawn, however it was drawn."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from grader.checks import curves, points
from grader.checks.base import Check, Flaw, Target, require
from grader.values.kinds import Axes, Case, Drawing, Value
from grader.values.numbers import difference

Groups = Callable[..., Sequence[np.ndarray]]

MARKERS = {"x": "crosses", "+": "plus signs", "o": "circles"}
COLORS = ("red", "green", "blue")
MOST_CHARTED = 1_000
# How near a plot comes to being right, by its first flaw. The nearest set of axes is the one judged.
NEARNESS = [
    *("nothing-drawn", None, "points-missing", "axes-swapped", "joined-line", "extra-points"),
    *("points-out-of-view", "in-both-groups", "same-style", "labels-missing", "labels-swapped"),
]


class Plot(Check):
    """What a part must draw. Each of `points`, `lines` and `histogram` is a function of its arguments.

    `points` gives groups of points, each of shape (k, 2), to be drawn as markers in a style of its own.
    `lines` gives curves in the same form, and `histogram` the values to count. `across` and `up` are
    words that show what an axis label means, the plainest first; an axis that has some must be labelled.
    """

    observes = "drawing"

    def __init__(
        self,
        points: Groups | None = None,
        across: Sequence[str] = (),
        up: Sequence[str] = (),
        marker: str = "",  # another marker or colour earns only a note
        color: str = "",  # red, green or blue
        *,
        lines: Groups | None = None,
        histogram: Callable[..., np.ndarray] | None = None,
        bins: int = 0,  # 0 for any number
        tolerance: float = 1e-6,  # for lines, as a share of their extent
    ) -> None:
        self._contents = {"points": points, "lines": lines, "histogram": histogram}
        for name, function in self._contents.items():
            require(function is None or callable(function), f"{name} must be a function of the arguments")
        require(not isinstance(across, str) and not isinstance(up, str), "across and up are lists of words")
        self.across, self.up, self.marker, self.color = across, up, marker, color
        self.bins, self.tolerance = bins, tolerance

    def expect(self, output: Value, arguments: Case) -> Value:
        wanted = {name: function(*arguments) for name, function in self._contents.items() if function}
        require(wanted, "Plot(...) needs points, lines or histogram")
        for name in wanted:
            if name == "histogram":
                wanted[name] = np.asarray(wanted[name], float).ravel()
                continue
            wanted[name] = [np.asarray(group, float) for group in wanted[name]]
            is_sound = wanted[name] and all(group.shape[1:] == (2,) for group in wanted[name])
            require(is_sound, f"{name} must give a list of arrays, each of shape (k, 2)")
        return wanted

    def flaw(self, got: Value, target: Target) -> Flaw | None:
        return self._nearest(got, target)[1]

    def _nearest(self, got: Value, target: Target) -> tuple[Axes, Flaw | None]:
        judged = []
        for axes in (isinstance(got, Drawing) and got.axes) or [Axes("", "", [])]:
            if not (flaw := next(self._flaws(axes, target), None)):
                return axes, None
            judged.append((axes, flaw))
        return max(judged, key=lambda verdict: NEARNESS.index(verdict[1].mistake))

    def _flaws(self, axes: Axes, target: Target) -> Iterator[Flaw]:
        wanted = target.value
        if not any(series.points.size for series in axes.series) and not axes.bars.size:
            hint = "Plot the arguments inside the function, in a colour that shows."
            yield Flaw("No points can be seen.", mistake="nothing-drawn", hint=hint)
        if "points" in wanted:
            yield from points.flaws(wanted["points"], axes, target.is_typical)
        if "lines" in wanted:
            yield from curves.line_flaws(wanted["lines"], axes, self.tolerance)
        if "histogram" in wanted:
            yield from curves.histogram_flaws(wanted["histogram"], axes, self.bins)
        yield from self._label_flaws(axes)

    def _label_flaws(self, axes: Axes) -> Iterator[Flaw]:
        labels = ("x", self.across, axes.xlabel), ("y", self.up, axes.ylabel)
        if bare := [name for name, words, label in labels if words and not label.strip()]:
            yield Flaw(
                "Neither axis has a label." if len(bare) > 1 else f"The {bare[0]} axis has no label.",
                mistake="labels-missing",
                hint='Call xlabel("...") and ylabel("...") before the figure is shown. '
                "Assigning to them does nothing, and axis('off') hides them.",
            )
        if self._meanings(axes) == ["up", "across"]:
            hint = f"The x axis shows {self.across[0]}."
            yield Flaw("Each label is on the other's axis.", mistake="labels-swapped", hint=hint)

    def _meanings(self, axes: Axes) -> list[str]:
        """The axis that each label speaks of, going by the first known word in it."""
        meanings = []
        for label in (axes.xlabel.casefold(), axes.ylabel.casefold()):
            found = [
                (label.index(word), axis)
                for axis, words in (("across", self.across), ("up", self.up))
                for word in map(str.casefold, words)
                if word in label
            ]
            meanings.append(min(found)[1] if found else "something else" if label.strip() else "nothing")
        return meanings

    def notes(self, got: Value, target: Target) -> Iterator[str]:
        axes, _ = self._nearest(got, target)
        if axes.xlabel.strip() and axes.xlabel == axes.ylabel:
            yield "Both axes have the same label."
        wanted = np.concatenate([np.empty((0, 2)), *target.value.get("points", ())])
        low, high = np.transpose(axes.limits)
        if ((wanted < low) | (wanted > high)).any():
            yield "The axis limits cut off some of the points."
        series = next((s for s in axes.series if s.marker and points.covered(wanted, [s]).any()), None)
        if series and (not self._has_color(series.color) or self.marker not in ("", series.marker.lower())):
            markers = MARKERS.get(self.marker, "markers")
            yield f"The course draws {self.color} {markers} here. Yours is fine too."

    def _has_color(self, shares: Sequence[float]) -> bool:
        others = dict(zip(COLORS, shares, strict=True))
        return self.color not in COLORS or others.pop(self.color) > 1.5 * max(others.values())

    def compare(self, ours: Value, theirs: Value, target: Target) -> tuple[bool, float]:
        """The wording of a label may differ, but not what it means; a marker may, but not its absence."""
        if not isinstance(ours, Drawing):  # the answer key itself
            axes, flaw = self._nearest(theirs, target)
            return not flaw, np.inf if flaw else 0
        (a, a_flaw), (b, b_flaw) = (self._nearest(drawing, target) for drawing in (ours, theirs))
        if a_flaw != b_flaw or (self.across and self._meanings(a) != self._meanings(b)):
            return False, np.inf
        if not a_flaw and target.value.keys() != {"points"}:  # curves and bars can be right in many ways
            return True, 0
        gap = difference(points.all_of(a.series), points.all_of(b.series))
        return gap <= 1e-8, gap

    def describe(self, got: Value, target: Target, show: Callable[[Value], str]) -> str:
        if not isinstance(got, Drawing):
            return self.describe_target(target, show)
        axes, _ = self._nearest(got, target)
        drawn = np.concatenate([np.empty((0, 2)), *(series.points for series in axes.series)])
        content = f"{len(axes.bars)} bars" if axes.bars.size else _count(drawn)
        return f"{content}; labels {axes.xlabel[:60]!r} and {axes.ylabel[:60]!r}"

    def describe_target(self, target: Target, show: Callable[[Value], str]) -> str:
        wanted = target.value
        contents = [_count(np.concatenate(wanted["points"]))] if "points" in wanted else []
        contents += [f"a line through {_count(line)}" for line in wanted.get("lines", ())]
        contents += [f"a histogram of {len(wanted['histogram'])} values"] if "histogram" in wanted else []
        return "; ".join(contents)

    def chart(self, got: Value, target: Target) -> dict[str, Any] | None:
        axes, _ = self._nearest(got, target)
        series, room = [], MOST_CHARTED
        for drawn, marker, color, joined, _ in [*axes.series, *curves.outline(axes.bars)]:
            finite = drawn[(abs(drawn) < 1e100).all(axis=1)][:room]
            room -= len(finite)
            hex_color = "#" + "".join(f"{round(255 * share):02x}" for share in color)
            series.append(
                {"points": finite.tolist(), "marker": marker[:10], "color": hex_color, "joined": joined}
            )
        chart = {
            "title": "Your plot",
            "xlabel": axes.xlabel[:80],
            "ylabel": axes.ylabel[:80],
            "series": series,
        }
        return chart if room < MOST_CHARTED else None

    def settings(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_contents"}


def _count(drawn: np.ndarray) -> str:
    first = "".join(f", the first at ({x:.6g}, {y:.6g})" for x, y in drawn[:1])
    return f"{len(drawn)} points{first}"
