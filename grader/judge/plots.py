"""Judge a plot by what was drawn, however it was drawn."""

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from grader.course.exercise import Plot
from grader.course.key import Key
from grader.judge.diagnosis import Finding
from grader.run.attempt import Axes, Call, Series

CLOSENESS = 1e-6
MARKERS = {"x": "crosses", "+": "plus signs", "o": "circles"}
COLORS = ("red", "green", "blue")


def best_axes(key: Key, number: int, call: Call) -> tuple[Axes, Finding | None]:
    """The axes that come nearest to what case `number` asks for, and what is wrong with them."""
    assert key.part.plot
    groups = key.expected[number]
    # Limits are chosen for the real data. The last case is like it, but the small example need not be.
    is_lifelike = groups is key.expected[-1]
    drawn = call.axes or [Axes("", "", [])]
    judged = [(axes, *_judge(key.part.plot, groups, axes, is_lifelike)) for axes in drawn]
    axes, _, finding = max(judged, key=lambda verdict: verdict[1])
    return axes, finding


def _judge(
    plot: Plot, groups: Sequence[np.ndarray], axes: Axes, is_lifelike: bool
) -> tuple[int, Finding | None]:
    """How many of the requirements are met, and the first that is not."""
    wanted = np.concatenate(groups)
    marked = [series for series in axes.series if series.marker]
    joined = [series for series in axes.series if series.joined and len(series.points) > 1]
    if not any(series.points.size for series in axes.series):
        return 0, Finding(
            "nothing-drawn",
            "No points can be seen.",
            "Plot the arguments inside the function, in a colour that shows.",
        )
    if not _covered(wanted, axes.series).all():
        if _covered(wanted[:, ::-1], axes.series).all():
            return 3, Finding(
                "axes-swapped",
                "The points are the wrong way round.",
                "Give the plot the values that go across first.",
            )
        if missing := _covered(wanted, axes.series).any() and int((~_covered(wanted, axes.series)).sum()):
            return 2, Finding(
                "points-missing",
                f"{missing} of the {len(wanted)} points cannot be seen.",
                "Plot every example, in a colour that shows.",
            )
        return 1, Finding(
            None, "The points drawn are not the ones it was given.", "Plot the arguments as they are."
        )
    if any(_covered(group, joined).all() for group in groups if len(group) > 1):
        return 4, Finding(
            "joined-line",
            "The points are joined by a line.",
            "Ask for markers and no line, with a format such as 'x'.",
        )
    if not _covered(wanted, marked).all():
        return 4, Finding(
            None,
            "Some points have no marker, so they cannot be seen.",
            "Ask for markers, with a format such as 'x'.",
        )
    low, high = np.transpose(axes.limits)
    if is_lifelike and ((high <= wanted.min(axis=0)) | (low >= wanted.max(axis=0))).any():
        return 4, Finding(
            "points-out-of-view",
            "The axis limits leave the points outside the picture.",
            "Leave the limits alone, or set them after plotting, wide enough for the data.",
        )
    if len(groups) > 1 and not _can_be_told_apart(groups, marked):
        return 5, Finding(
            "same-style",
            "The groups of points cannot be told apart.",
            "Give each group its own marker or colour.",
        )
    if unlabelled := [
        name
        for name, words, label in (("x", plot.across, axes.xlabel), ("y", plot.up, axes.ylabel))
        if words and not label.strip()
    ]:
        return 6, Finding(
            "labels-missing",
            "Neither axis has a label." if len(unlabelled) > 1 else f"The {unlabelled[0]} axis has no label.",
            'Call xlabel("...") and ylabel("...") before the figure is shown; '
            "assigning to them does nothing, and axis('off') hides them.",
        )
    if (meaning(plot, axes.xlabel), meaning(plot, axes.ylabel)) == ("up", "across"):
        return 7, Finding(
            "labels-swapped", "Each label is on the other's axis.", f"The x axis shows {plot.across[0]}."
        )
    return 8, None


def _can_be_told_apart(groups: Sequence[np.ndarray], marked: list[Series]) -> bool:
    """Whether in some respect all the points of a group look alike, and unlike those of the others."""
    coverage = [
        np.transpose([_covered(group, [series]) for series in marked]) for group in groups if len(group)
    ]
    for looks in zip(*((series.marker, series.color, *series.traits) for series in marked), strict=True):
        seen = [{frozenset(compress(looks, point)) for point in group} for group in coverage]
        if all(len(styles) == 1 for styles in seen) and len(set().union(*seen)) == len(seen):
            return True
    return False


def meaning(plot: Plot, label: str) -> str:
    """The axis that a label speaks of, going by the first known word in it."""
    label = label.casefold()
    found = [
        (label.index(word), axis)
        for axis in ("across", "up")
        for word in map(str.casefold, getattr(plot, axis))
        if word in label
    ]
    return min(found)[1] if found else "something else" if label.strip() else "nothing"


def notes(plot: Plot, groups: Sequence[np.ndarray], axes: Axes) -> Iterator[str]:
    """What could be better in a plot that passed."""
    wanted, (low, high) = np.concatenate(groups), np.transpose(axes.limits)
    if ((wanted < low) | (wanted > high)).any():
        yield "The axis limits cut off some of the points."
    if axes.xlabel.strip() and axes.xlabel == axes.ylabel:
        yield "Both axes have the same label."
    series = next(s for s in axes.series if s.marker and _covered(wanted, [s]).any())
    others = [share for color, share in zip(COLORS, series.color, strict=True) if color != plot.color]
    has_color = plot.color not in COLORS or series.color[COLORS.index(plot.color)] > 1.5 * max(others)
    if not has_color or plot.marker not in ("", series.marker.lower()):
        yield f"The course draws {plot.color} {MARKERS.get(plot.marker, 'markers')} here. Yours is fine too."


def describe(axes: Axes) -> str:
    points = sum(len(series.points) for series in axes.series)
    first = next(
        (f", the first at ({x:.6g}, {y:.6g})" for series in axes.series for x, y in series.points[:1]), ""
    )
    return f"{points} points{first}; labels {axes.xlabel[:60]!r} and {axes.ylabel[:60]!r}"


def _covered(wanted: np.ndarray, drawn: Sequence[Series]) -> np.ndarray:
    """Which of the wanted points were drawn."""
    found = np.zeros(len(wanted), bool)
    slack = CLOSENESS * abs(wanted).max(axis=0, initial=0)
    for series in drawn:
        for start in range(0, len(series.points), 2000):
            with np.errstate(all="ignore"):
                x, y = series.points[start : start + 2000].T
                found |= ((abs(wanted[:, :1] - x) <= slack[0]) & (abs(wanted[:, 1:] - y) <= slack[1])).any(
                    axis=1
                )
    return found
