"""Self-contained pages. They hold no script and load nothing, and Jinja escapes all that is put in them."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.render.chart import lay_out
from grader.render.text import as_seen, next_step, origin, status_of
from grader.result import Listing, PartResult, Report, Spot


def render(report: Report, student: str = "", remarks: tuple[str, ...] = ()) -> str:
    return page("report.html", report=report, student=student, remarks=remarks)


def inline(report: Report) -> str:
    """For a notebook's cell, whose colours it takes on."""
    return as_seen(page("cell.html", report=report))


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
