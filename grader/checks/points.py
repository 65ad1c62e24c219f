"""For `Plot`: whether groups of points were drawn as markers."""

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from grader.checks.base import Flaw
from grader.values.kinds import Axes, Series

CLOSENESS = 1e-6
BATCH = 2_000  # points compared at a time, which bounds the memory

Style = tuple[object, ...]


def flaws(groups: Sequence[np.ndarray], axes: Axes, is_typical: bool) -> Iterator[Flaw]:
    """Each one takes it that there was none before it."""
    wanted = np.concatenate(groups)
    marked = [series for series in axes.series if series.marker]
    joined = [series for series in axes.series if series.joined and len(series.points) > 1]
    if not covered(wanted, axes.series).all():
        yield _why_missing(wanted, axes.series)
    if any(covered(group, joined).all() for group in groups if len(group) > 1):
        hint = "Ask for markers and no line, with a format such as 'x'."
        yield Flaw("The points are joined by a line.", mistake="joined-line", hint=hint)
    if not covered(wanted, marked).all():
        hint = "Ask for markers, with a format such as 'x'."
        yield Flaw("Some points have no marker, so they cannot be seen.", hint=hint)
    # A line may be a fit, but a lone marker claims to be an example.
    if extra := _count_others(wanted, [s for s in marked if not s.joined or len(s.points) == 1]):
        message = f"It also marks {extra} {'point' if extra == 1 else 'points'} that it was not given."
        yield Flaw(message, mistake="extra-points", hint="Mark each example, and nothing else.")
    # Limits are chosen for the real data, and the small example need not be like it.
    low, high = np.transpose(axes.limits)
    if is_typical and ((high <= wanted.min(axis=0)) | (low >= wanted.max(axis=0))).any():
        yield Flaw(
            "The axis limits leave the points outside the picture.",
            mistake="points-out-of-view",
            hint="Leave the limits alone, or set them after plotting, wide enough for the data.",
        )
    if len(groups) > 1:
        yield from _group_flaws([group for group in groups if len(group)], marked)


def _why_missing(wanted: np.ndarray, drawn: Sequence[Series]) -> Flaw:
    if covered(wanted[:, ::-1], drawn).all():
        hint = "Give the plot the values that go across first."
        return Flaw("The points are the wrong way round.", mistake="axes-swapped", hint=hint)
    found = covered(wanted, drawn)
    if found.any() and not _count_others(wanted, [series for series in drawn if series.marker]):
        message = f"{(~found).sum()} of the {len(wanted)} points cannot be seen."
        return Flaw(message, mistake="points-missing", hint="Plot every example, in a colour that shows.")
    hint = "Plot the arguments as they are: one for across, and one for up."
    return Flaw("The points drawn are not the ones it was given.", hint=hint)


def _group_flaws(groups: Sequence[np.ndarray], marked: list[Series]) -> Iterator[Flaw]:
    styles = [series.style for series in marked]
    # For each point of each group, the styles in which it is drawn.
    looks = [
        [set(compress(styles, row)) for row in np.transpose([covered(group, [series]) for series in marked])]
        for group in groups
    ]
    if any(len(point) > 1 for group in looks for point in group) and _share_a_style(looks):
        hint = "Each example belongs to one group. Check which ones each call draws."
        yield Flaw("Some points are drawn in both groups' styles.", mistake="in-both-groups", hint=hint)
    if not _can_be_told_apart(looks):
        hint = "Give each group its own marker or colour."
        yield Flaw("The groups of points cannot be told apart.", mistake="same-style", hint=hint)


def _share_a_style(looks: list[list[set[Style]]]) -> bool:
    """Whether the points differ in style, and yet one has no style that is its group's alone."""
    used = [set().union(*group) for group in looks]
    if all(point == used[0] for group in looks for point in group):
        return False
    return any(
        not point.difference(*used[:number], *used[number + 1 :])
        for number, group in enumerate(looks)
        for point in group
    )


def _can_be_told_apart(looks: list[list[set[Style]]]) -> bool:
    """Whether in some respect all the points of a group look alike, and unlike those of the others."""
    for respect in range(len(next(iter(looks[0][0])))):
        seen = [{frozenset(style[respect] for style in point) for point in group} for group in looks]
        if all(len(styles) == 1 for styles in seen) and len(set().union(*seen)) == len(seen):
            return True
    return False


def all_of(drawn: Sequence[Series]) -> np.ndarray:
    """The distinct points, in order."""
    points = sorted({(x, y) for series in drawn for x, y in series.points.tolist()})
    return np.reshape(points, (-1, 2))


def covered(wanted: np.ndarray, drawn: Sequence[Series]) -> np.ndarray:
    """Which of the wanted points were drawn."""
    found = np.zeros(len(wanted), bool)
    for _, hits in _hits(wanted, drawn):
        found |= hits.any(axis=1)
    return found


def _count_others(wanted: np.ndarray, drawn: Sequence[Series]) -> int:
    """How many of the points that can be seen are not wanted."""
    return sum(
        int((np.isfinite(batch).all(axis=1) & ~hits.any(axis=0)).sum())
        for batch, hits in _hits(wanted, drawn)
    )


def _hits(wanted: np.ndarray, drawn: Sequence[Series]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Batches of drawn points, each with a table of which wanted point is at which of them."""
    slack = CLOSENESS * abs(wanted).max(axis=0, initial=0)
    for series in drawn:
        for start in range(0, len(series.points), BATCH):
            batch = series.points[start : start + BATCH]
            with np.errstate(all="ignore"):
                across = abs(wanted[:, :1] - batch[:, 0]) <= slack[0]
                up = abs(wanted[:, 1:] - batch[:, 1]) <= slack[1]
            yield batch, across & up
