"""Place a chart's points and ticks for SVG. Rendering with matplotlib would cost more than grading does."""

import math
from collections.abc import Callable
from typing import Any

LEFT, RIGHT, TOP, BOTTOM = 70, 470, 14, 244
# Each marker as a path that starts at its point.
MARKERS = {
    "x": "m-3.5-3.5l7 7m-7 0l7-7",
    "+": "m-4 0h8m-4-4v8",
    "s": "m-3-3h6v6h-6z",
    "^": "m0-4l3.5 7h-7z",
    "o": "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
}


def lay_out(chart: dict[str, Any]) -> dict[str, Any]:
    points = [point for series in chart["series"] for point in series["points"]]
    across, x_ticks = _axis([x for x, _ in points], LEFT, RIGHT)
    up, y_ticks = _axis([y for _, y in points], BOTTOM, TOP)
    paths = []
    for series in chart["series"]:
        places = [f"{across(x):.1f} {up(y):.1f}" for x, y in series["points"]]
        marker = MARKERS.get(series["marker"].lower(), MARKERS["o"])
        line = "M" + "L".join(places) if series["joined"] and places else ""
        marks = "".join(f"M{place}{marker}" for place in places) if series["marker"] else ""
        paths.append({"d": line + marks, "color": series["color"], "label": series.get("label")})
    return {"paths": paths, "x_ticks": x_ticks, "y_ticks": y_ticks, "box": (LEFT, RIGHT, TOP, BOTTOM)}


def _axis(
    values: list[float], start: int, end: int
) -> tuple[Callable[[float], float], list[tuple[float, str]]]:
    """A function from value to position, and about five round ticks."""
    low, high = min(values), max(values)
    margin = max((high - low) / 20, abs(high) * 1e-4, 1e-12)
    low, high = low - margin, high + margin
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(power * size for size in (1, 2, 5, 10, 20) if (high - low) / (power * size) <= 6)

    def position(value: float) -> float:
        return start + (value - low) / (high - low) * (end - start)

    ticks = [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return position, [(round(position(tick), 1), f"{tick:.6g}") for tick in ticks]
