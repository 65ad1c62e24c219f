"""Grade a submission on disk: what the command line, watch mode and a notebook cell share."""

import os
from collections.abc import Sequence
from pathlib import Path

from grader.course import catalog
from grader.course.key import Definition
from grader.errors import GraderError
from grader.judge.cache import PlotCache
from grader.judge.grading import DEFAULT_TIMEOUT, Grading, Options, fresh_seed
from grader.result import Report, printable
from grader.run.runner import Runner
from grader.submission.reading import CODE, read_submission

__all__ = ["DEFAULT_TIMEOUT", "Report", "grade", "report_on", "start_grading"]

StrPath = str | os.PathLike[str]


class ShownReport(Report):
    """A notebook shows it as a page, and `print` as text."""

    def __repr__(self) -> str:
        from grader.render.text import render

        return render(self)

    def _repr_html_(self) -> str:
        from grader.render.html import inline

        return inline(self)


def grade(
    exercise: str,
    path: StrPath | None = None,
    *,
    parts: Sequence[str] = (),
    seed: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    course: StrPath | None = None,
) -> Report:
    """Grade a saved submission, as `grade EXERCISE PATH` does. Raises GraderError where that exits with 2.

    >>> grade("ex1", "homework.ipynb").score
    100
    """
    work = Path(path) if path else catalog.default_submission(exercise)
    definition = catalog.load(exercise, Path(course) if course else None, work)
    with Runner(catalog.secrets(definition.course)) as runner:
        grading = start_grading(
            definition, work, runner, [parts] if isinstance(parts, str) else parts, seed, timeout
        )
        return ShownReport(*grading.with_lines(report_on(grading, work, cached=seed is None)))


def start_grading(
    definition: Definition, path: Path, runner: Runner, parts: Sequence[str], seed: int | None, timeout: float
) -> Grading:
    if not path.exists():
        raise GraderError(f"{path} does not exist. Give the folder or file that holds your work.")
    options = Options(fresh_seed(definition) if seed is None else seed, timeout, parts)
    return Grading(definition, read_submission(path), runner, options)


def report_on(grading: Grading, path: Path, cached: bool) -> Report:
    """`cached` allows a plot that passed before to pass without being drawn."""
    report = PlotCache(grading, path).report() if cached else grading.report()
    if not any(name.endswith(CODE) for name in grading.submission.files):
        report = report._replace(
            notes=(*report.notes, "There is no code here. To get the stubs, run: grade init")
        )
    folder = path if path.is_dir() or path.suffix.lower() == ".zip" else path.parent
    return report._replace(folder=printable(str(folder)))
