"""For `Plot`: whether lines and histograms were drawn."""

from collections.abc import Iterator, Sequence

import numpy as np

from grader.checks.base import Flaw
from grader.values.kinds import Axes, Series

MOST_SAMPLES = 400  # of one line, when it is compared with another
BAR_COLOR = (0.12, 0.47, 0.71)


def line_flaws(lines: Sequence[np.ndarray], axes: Axes, tolerance: float) -> Iterator[Flaw]:
    """A line may be drawn through other points than the wanted ones, if it takes the same course."""
    drawn = [series.points for series in axes.series if series.joined and len(series.points) > 1]
    for number, line in enumerate(lines, 1):
        if any(_same_course(line, other, tolerance) for other in drawn):
            continue
        name = f"Line {number}" if len(lines) > 1 else "The line"
        if any(_same_course(line[:, ::-1], other, tolerance) for other in drawn):
            hint = "Give the plot the values that go across first."
            yield Flaw(f"{name} is the wrong way round.", mistake="axes-swapped", hint=hint)
        elif not drawn:
            yield Flaw("No line is drawn.", hint="Join the points with a line, as plot does by default.")
        else:
            hint = "Check the values that you plot, their order, and where they start and end."
            yield Flaw(f"{name} does not take the right course.", hint=hint)


def _same_course(wanted: np.ndarray, drawn: np.ndarray, tolerance: float) -> bool:
    extent = np.ptp(wanted, axis=0)
    scale = np.where(extent > 0, extent, np.maximum(abs(wanted[0]), 1))
    with np.errstate(all="ignore"):
        a, b = wanted / scale, drawn / scale
        return bool(_furthest(a, b) <= tolerance and _furthest(b, a) <= tolerance)


def _furthest(line: np.ndarray, other: np.ndarray) -> float:
    """How far the corners of `line`, and the middles between them, get from `other`."""
    samples = np.concatenate([line, (line[1:] + line[:-1]) / 2])
    samples = np.concatenate([samples[:: len(samples) // MOST_SAMPLES + 1], line[-1:]])
    starts, steps = other[:-1], np.diff(other, axis=0)
    lengths = np.maximum((steps**2).sum(axis=1), np.finfo(float).tiny)
    distances = []
    for offsets in (point - starts for point in samples):
        along = np.clip((offsets * steps).sum(axis=1) / lengths, 0, 1)
        distances.append(np.hypot(*(offsets - along[:, None] * steps).T).min())
    return np.max(distances)


def histogram_flaws(values: np.ndarray, axes: Axes, bins: int) -> Iterator[Flaw]:
    """Any bins will do unless their number is given, and so will counts, shares or densities."""
    if len(axes.bars) < 2 and bins != 1:
        yield Flaw("No histogram is drawn.", hint="Count the values in bins, and draw a bar for each.")
    elif not any(_counts(values, *bars.T) for bars in (axes.bars, _widened(axes.bars))):
        yield Flaw("The bars do not count the values.", hint="Give the histogram every value, as it is.")
    elif bins and len(axes.bars) != bins:
        yield Flaw(f"It has {len(axes.bars)} bins, not {bins}.", hint="Say how many bins you want.")


def _widened(bars: np.ndarray) -> np.ndarray:
    """Evenly spaced bars, without the gaps between them."""
    middles = bars[:, :2].mean(axis=1)
    half = np.ptp(middles) / max(len(bars) - 1, 1) / 2
    return np.column_stack([middles - half, middles + half, bars[:, 2]])


def _counts(values: np.ndarray, left: np.ndarray, right: np.ndarray, heights: np.ndarray) -> bool:
    ordered, slack = np.sort(values), 1e-9 * abs(values).max()
    # A value on an edge may count on either side.
    fewest = np.searchsorted(ordered, right - slack) - np.searchsorted(ordered, left + slack, "right")
    most = np.searchsorted(ordered, right + slack, "right") - np.searchsorted(ordered, left - slack)
    with np.errstate(all="ignore"):
        return any(
            np.isclose(counts.sum(), len(values))
            and ((fewest - 1e-6 <= counts) & (counts <= most + 1e-6)).all()
            for counts in (heights, heights * len(values), heights * (right - left) * len(values))
        )


def outline(bars: np.ndarray) -> list[Series]:
    """Bars as a line, for a chart."""
    corners = [
        point for a, b, height in bars.tolist() for point in ((a, 0), (a, height), (b, height), (b, 0))
    ]
    return [Series(np.array(corners), "", BAR_COLOR, True)] if corners else []
