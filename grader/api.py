"""Grade a submission on disk: what the command line, watch mode and a notebook cell share."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from grader.course import catalog
from grader.course.key import Definition
from grader.errors import GraderError
from grader.judge.grading import DEFAULT_TIMEOUT, Grading, Options, fresh_seed
from grader.result import Report, printable
from grader.run.runner import Runner
from grader.submission.reading import CODE, read_submission

StrPath = str | os.PathLike[str]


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
    chosen = Path(course) if course else None
    definition = catalog.load(exercise, chosen)
    submission = Path(path) if path else catalog.default_submission(exercise)
    with Runner(catalog.secrets(definition.course)) as runner:
        return grade_path(
            definition, submission, runner, [parts] if isinstance(parts, str) else parts, seed, timeout
        )


def grade_path(
    definition: Definition,
    path: Path,
    runner: Runner,
    parts: Sequence[str],
    seed: int | None,
    timeout: float,
    octave: bool = False,
    octave_dir: Path | None = None,
) -> Report:
    if not path.exists():
        raise GraderError(f"{path} does not exist. Give the folder or file that holds your work.")
    remember = seed is None and not octave and not runner.rules.warm
    options = Options(
        fresh_seed(definition) if seed is None else seed, timeout, parts, str(path.resolve()) * remember
    )
    submission = read_submission(path)
    grading = Grading(definition, submission, runner, options)
    with ExitStack() as stack:
        if octave:
            from grader.judge.octave import beside_octave, octave_side

            side = octave_side(definition, octave_dir, runner, max(timeout, DEFAULT_TIMEOUT))
            stack.enter_context(side.session)
        report = grading.report()
        if octave:
            report = beside_octave(report, grading, side)
    if not any(name.endswith(CODE) for name in submission.files):
        report = report._replace(
            notes=(*report.notes, "There is no code here. To get the stubs, run: grade init")
        )
    folder = path if path.is_dir() or path.suffix.lower() == ".zip" else path.parent
    return report._replace(folder=printable(str(folder)))
