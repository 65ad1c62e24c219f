"""Self-contained pages. They hold no script and load nothing, and Jinja escapes all that is put in them."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import escape

from grader.render.chart import lay_out
from grader.render.text import next_step, origin, status_of
from grader.result import Report


def render(report: Report, student: str = "", remarks: tuple[str, ...] = ()) -> str:
    return page("report.html", report=report, student=student, remarks=remarks)


def inline(report: Report) -> str:
    """For a notebook cell. The frame keeps the page's styles and the notebook's apart."""
    height = 220 + sum(
        45 + 26 * (len(p.details) + len(p.notes)) + 60 * bool(p.message) + 340 * bool(p.chart)
        for p in report.parts
    )
    return (
        f'<iframe sandbox title="Report" style="width:100%;height:{height}px;border:0" '
        f'srcdoc="{escape(render(report))}"></iframe>'
    )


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
    environment.globals.update(lay_out=lay_out, next_step=next_step, origin=origin, status_of=status_of)
    environment.filters["number"] = "{:g}".format
    return environment
