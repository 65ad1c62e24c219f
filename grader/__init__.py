"""Grade machine-learning exercises offline, and name the mistake.

The public API is `grade` and the classes that define an exercise: see docs/writing-exercises.md.
"""

__version__ = "1.0.0"
__all__ = ["Exercise", "GraderError", "Mistakes", "Part", "Plot", "Report", "Trial", "Uses", "grade"]

TYPE_CHECKING = False  # `typing` would delay the start of the nursery
if TYPE_CHECKING:
    from grader.api import grade
    from grader.child.protocol import Uses
    from grader.course.exercise import Exercise, Mistakes, Part, Plot, Trial
    from grader.errors import GraderError
    from grader.result import Report
else:

    def __getattr__(name: str) -> object:
        """Import on first use, so that `grade --help` and the children load only what they need."""
        if name not in __all__:
            raise AttributeError(f"module 'grader' has no attribute {name!r}")
        from importlib import import_module

        homes = {"grade": "api", "Uses": "child.protocol", "GraderError": "errors", "Report": "result"}
        return getattr(import_module("grader." + homes.get(name, "course.exercise")), name)
