"""Grade machine-learning exercises offline, and name the mistake.

The public API is `grade`, `hint`, `start` and the classes that define an exercise.
"""

__version__ = "1.1.0"
__all__ = [
    "AnyOrder",
    "Check",
    "Close",
    "Diagonal",
    "Exact",
    "Exercise",
    "Flaw",
    "GraderError",
    "Indices",
    "Logical",
    "Method",
    "Mistakes",
    "OneBased",
    "Part",
    "Plot",
    "Report",
    "Satisfies",
    "Target",
    "Thinned",
    "Trial",
    "Unrolled",
    "UpToSign",
    "Uses",
    "grade",
    "hint",
    "start",
]
_HOMES = (
    "errors",
    "values.kinds",
    "languages.conventions",
    "checks",
    "course.exercise",
    "course.mistakes",
    "api",
)

TYPE_CHECKING = False  # importing `typing` would delay the start of the worker
if TYPE_CHECKING:
    from grader.api import grade, hint, start
    from grader.checks import (
        AnyOrder,
        Check,
        Close,
        Exact,
        Flaw,
        Indices,
        Plot,
        Satisfies,
        Target,
        Thinned,
        UpToSign,
    )
    from grader.course.exercise import Exercise, Part
    from grader.course.mistakes import Mistakes, Trial
    from grader.errors import GraderError
    from grader.languages.conventions import Diagonal, Logical, OneBased, Unrolled
    from grader.result import Report
    from grader.values.kinds import Method, Uses
else:

    def __getattr__(name: str) -> object:
        """Import on first use, so that `grade --help` and the children load only what they need."""
        if name not in __all__:
            raise AttributeError(f"module 'grader' has no attribute {name!r}")
        from importlib import import_module

        modules = (import_module(f"grader.{home}") for home in _HOMES)
        return next(getattr(module, name) for module in modules if hasattr(module, name))
