"""The picture that goes in a part's result, as plain data for grader.render to draw."""

from typing import Any

import numpy as np

from grader.examination import Marker
from grader.run.attempt import Attempt

MOST_POINTS = 1_000
VISIBLE = 0.1  # a gap between two curves, as a share of their height
Chart = dict[str, Any]


def chart_of(marker: Marker, attempt: Attempt) -> Chart | None:
    """A check's own picture of the last case."""
    values = attempt.calls[-1].values
    for output, check in marker.judged.items():
        if output < len(values) and (chart := check.chart(values[output], marker.key.target(-1, output))):
            return chart
    return None


def history_of(marker: Marker, attempt: Attempt) -> Chart | None:
    """The student's history over the right one, on the middle one of the runs where they differ."""
    key, names = marker.key, list(marker.key.part.checks)
    for output in (n for n in marker.judged if names[n].endswith("history")):
        runs = [
            (call.values[output], key.expected[number][output])
            for number, call in enumerate(attempt.calls)
            if any(miss.output == output for miss in marker.misses(number, call))
        ]
        if runs := [pair for pair in runs if all(map(_is_curve, pair))]:
            got, right = runs[len(runs) // 2]
            return _comparison(names[output], got.ravel(), right.ravel())
    return None


def _comparison(name: str, got: np.ndarray, right: np.ndarray) -> Chart:
    """Two curves that would lie on top of each other show nothing, so then it is their difference."""
    title = f"Your {name} and the right one"
    if got.size == right.size and abs(got - right).max() < VISIBLE * np.ptp(right):
        name, title = f"yours minus the right {name}", f"How far your {name} is from the right one"
        got, right = got - right, np.zeros(right.size)
    series = [_curve("right", right, "#1a7f37"), _curve("yours", got, "#cf222e")]
    return {"title": title, "xlabel": "step", "ylabel": name, "series": series}


def _is_curve(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.squeeze().ndim == 1 and value.dtype.kind != "c"


def _curve(label: str, values: np.ndarray, color: str) -> dict[str, Any]:
    points = np.column_stack([np.arange(1, values.size + 1), values.ravel()])[
        :: values.size // MOST_POINTS + 1
    ]
    finite = points[(abs(points) < 1e100).all(axis=1)]
    return {"points": finite.tolist(), "marker": "", "color": color, "joined": True, "label": label}
