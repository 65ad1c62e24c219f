"""The pictures that go in a result record, as plain data for grader.render to draw."""

from typing import Any

import numpy as np

from grader.course.key import Key
from grader.judge.numbers import agree
from grader.run.attempt import Attempt, Axes

MOST_POINTS = 1_000
Chart = dict[str, Any]


def of_plot(axes: Axes) -> Chart | None:
    series, room = [], MOST_POINTS
    for points, marker, color, joined, _ in axes.series:
        hex_color = "#" + "".join(f"{round(255 * share):02x}" for share in color)
        series.append(_series(points[:room], marker, hex_color, joined))
        room -= len(points[:room])
    chart = {"title": "Your plot", "xlabel": axes.xlabel[:80], "ylabel": axes.ylabel[:80], "series": series}
    return chart if any(each["points"] for each in series) else None


def of_history(key: Key, attempt: Attempt) -> Chart | None:
    """The student's history over the right one, on the middle one of the runs where they differ."""
    names = key.part.returns
    output = next(
        (n for n, name in enumerate(names) if name.endswith("history") and key.expected[0][n].ndim == 1), None
    )
    if output is None:
        return None
    runs = [
        (got.ravel(), expected[output])
        for call, expected in zip(attempt.calls, key.expected, strict=True)
        for got in call.values[output : output + 1]
        if isinstance(got, np.ndarray) and got.squeeze().ndim == 1 and not agree([got], [expected[output]])
    ]
    if not runs:
        return None
    got, right = runs[len(runs) // 2]
    lines = [("right", right, "#1a7f37"), ("yours", got[:MOST_POINTS], "#cf222e")]
    series = [
        _series(np.column_stack([np.arange(1, len(values) + 1), values]), "", color, True) | {"label": label}
        for label, values, color in lines
    ]
    return {
        "title": f"Your {names[output]} and the right one",
        "xlabel": "step",
        "ylabel": names[output],
        "series": series,
    }


def _series(points: np.ndarray, marker: str, color: str, joined: bool) -> dict[str, Any]:
    finite = points[(abs(points) < 1e100).all(axis=1)]
    return {"points": finite.tolist(), "marker": marker[:10], "color": color, "joined": joined}
