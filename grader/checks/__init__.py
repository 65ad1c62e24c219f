"""The ways to judge one output. To add one, write a `Check` in a file here and name it below."""

from grader.checks.any_order import AnyOrder
from grader.checks.base import Check, Flaw, Target
from grader.checks.close import Close, Exact, Indices
from grader.checks.plot import Plot
from grader.checks.satisfies import Satisfies
from grader.checks.thinned import Thinned
from grader.checks.up_to_sign import UpToSign

__all__ = [
    "CHECKS",
    "Check",
    "Flaw",
    "Target",
    "AnyOrder",
    "Close",
    "Exact",
    "Indices",
    "Plot",
    "Satisfies",
    "Thinned",
    "UpToSign",
]
CHECKS: list[type[Check]] = [AnyOrder, Close, Exact, Indices, Plot, Satisfies, Thinned, UpToSign]
