"""Each output format, as a pure function of the result record."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.result import Report

FORMATS = ("text", "json", "junit", "gradescope", "html")


def render(report: "Report", format: str) -> str:
    """Imports only the renderer that is asked for."""
    return import_module(f"grader.render.{format}").render(report)
