"""Self-contained pages. They hold no script and load nothing, and Jinja escapes all that is put in them."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import escape

from grader.render.chart import lay_out
from grader.render.text import next_step, origin, status_of
from grader.result import Listing, PartResult, Report, Spot


def render(report: Report, student: str = "", remarks: tuple[str, ...] = ()) -> str:
    return page("report.html", report=report, student=student, remarks=remarks)


def inline(report: Report) -> str:
    """For a notebook cell. The frame keeps the page's styles and the notebook's apart."""
    height = 220 + sum(map(_height, report.parts))
    return (
        f'<iframe sandbox title="Report" style="width:100%;height:{height}px;border:0" '
        f'srcdoc="{escape(render(report))}"></iframe>'
    )


def _height(part: PartResult) -> int:
    """A generous guess, in pixels: a frame with no script cannot measure its page."""
    texts = [*(text for _, text in part.details), *part.notes, *(listing.text for listing in part.listings)]
    lines = sum(text.count("\n") + 1 for text in texts) + 3 * len(part.where) + (2 if part.replay else 0)
    return 45 + 26 * lines + (60 if part.message else 0) + (340 if part.chart else 0)


def code_of(part: PartResult) -> Iterator[tuple[Listing, list[tuple[int, str, Spot | None]]]]:
    """The functions that hold faulty lines, line by line. A line that is in no function stands alone."""
    alone = [spot for spot in part.where if not any(listing.holds(spot) for listing in part.listings)]
    for listing in (*part.listings, *(Listing(*spot[:3], "".join(spot.code) + "\n") for spot in alone)):
        spots = {spot.line: spot for spot in part.where if listing.holds(spot)}
        lines = enumerate(listing.text.split("\n")[:-1], listing.line)
        yield listing, [(number, text, spots.get(number)) for number, text in lines]


def page(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("grader.render"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        code_of=code_of, lay_out=lay_out, next_step=next_step, origin=origin, status_of=status_of
    )
    environment.filters["number"] = "{:g}".format
    return environment
