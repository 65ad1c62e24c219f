"""What a notebook or a program calls, and the steps of grading that the command line shares with them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from grader import guidance
from grader.course import catalog
from grader.course.key import Definition
from grader.errors import GraderError
from grader.guidance import Commands
from grader.judge.cache import PlotCache
from grader.judge.grading import DEFAULT_TIMEOUT, Grading, Options, seed_for
from grader.result import Report, printable
from grader.run.launch import IN_A_CHILD
from grader.run.runner import Runner
from grader.submission.reading import CODE, read_submission

__all__ = ["DEFAULT_TIMEOUT", "Report", "grade", "hint", "report_on", "start", "start_grading"]

StrPath = str | os.PathLike[str]


class ShownReport(Report):
    """A notebook shows it as a page, and `print` as text."""

    def __repr__(self) -> str:
        from grader.render.text import as_seen, render

        return as_seen(render(self))

    def _repr_html_(self) -> str:
        from grader.render.html import inline

        return inline(self)


class ShownText(str):
    """A notebook shows it without quotes."""

    def __repr__(self) -> str:
        return str(self)


def grade(
    exercise: str,
    path: StrPath | None = None,
    *,
    parts: Sequence[str] = (),
    seed: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    course: StrPath | None = None,
) -> Report:
    """Grade the running notebook's cells, or the saved work in `path`.

    Raises GraderError where `grade EXERCISE PATH` exits with 2.

    >>> grade("ex1", "homework.ipynb").score
    100
    """
    with _grading(exercise, path, parts, seed, timeout, course) as (grading, work, commands, notes):
        if work:
            report = report_on(grading, work, cached=seed is None and not commands.in_notebook)
        else:  # the cells have run with all the user's rights already
            report = grading.report()
            report = report._replace(notes=tuple(n for n in report.notes if "all your rights" not in n))
        report = report._replace(notes=(*map(printable, notes), *report.notes))
        return ShownReport(*guidance.guided(grading.with_lines(report), grading, commands))


def hint(
    exercise: str,
    part: str | None = None,
    *,
    path: StrPath | None = None,
    all: bool = False,
    course: StrPath | None = None,
) -> str:
    """One more hint on each call, or `all` of them. Without `part`, they are for the first that fails."""
    with _grading(exercise, path, part or (), None, DEFAULT_TIMEOUT, course) as (grading, _, commands, _):
        return ShownText(guidance.hints(grading, part, commands, all))


def start(exercise: str, *, data: StrPath | None = None, course: StrPath | None = None) -> None:
    """Let a notebook's cells use an exercise's provided files, and run its walk-through.

    `data` is a folder with other data files for the walk-through, such as the original course's.
    """
    from grader.notebooks import warmth
    from grader.notebooks.history import running_shell
    from grader.notebooks.hosting import Host

    definition = _load(exercise, course, Path())
    if not (shell := running_shell()):
        raise GraderError(f"This is for a notebook. In a terminal, run: grade run {exercise}")
    if data and not os.path.isdir(data):
        raise GraderError(f"{data} is not a folder. Give the folder that holds the data files.")
    Host(shell, definition, Path(data).resolve() if data else None).move_in()
    with warmth.warm_runner(definition):
        pass  # it gets ready while the student reads


def start_grading(
    definition: Definition, path: Path, runner: Runner, parts: Sequence[str], seed: int | None, timeout: float
) -> Grading:
    return Grading(definition, read_submission(path), runner, _options(definition, parts, seed, timeout))


def report_on(grading: Grading, path: Path, cached: bool) -> Report:
    """`cached` allows a plot that passed before to pass without being drawn."""
    report = PlotCache(grading, path).report() if cached else grading.report()
    if not any(name.endswith(CODE) for name in grading.submission.files):
        report = report._replace(
            notes=(*report.notes, "There is no code here. To get the stubs, run: grade init")
        )
    return report._replace(folder=printable(str(path if path.is_dir() else path.parent)))


@contextmanager
def _grading(
    exercise: str,
    path: StrPath | None,
    parts: Sequence[str],
    seed: int | None,
    timeout: float,
    course: StrPath | None,
) -> Iterator[tuple[Grading, Path | None, Commands, Sequence[str]]]:
    """With the work that it is of, which is None for a notebook's cells, and any notes on that choice."""
    from grader.notebooks import choosing, warmth
    from grader.notebooks.history import running_shell

    named, shell = Path(path) if path else None, running_shell()
    definition = _load(exercise, course, named or catalog.default_submission(exercise))
    commands = Commands(exercise, named, Path(course) if course else None, in_notebook=bool(shell))
    options = _options(definition, parts, seed, timeout)
    if not shell:
        work = named or guidance.own_work(definition)
        with Runner(catalog.secrets(definition.course)) as runner:
            yield Grading(definition, read_submission(work), runner, options), work, commands, []
        return
    submission, saved, notes = choosing.choose(shell, definition, named)
    with warmth.warm_runner(definition) as runner:
        yield Grading(definition, submission, runner, options), saved, commands, notes


def _load(exercise: str, course: StrPath | None, work: Path) -> Definition:
    if IN_A_CHILD in os.environ:  # or a notebook that grades itself would do so for ever
        raise GraderError("Code that is being graded cannot call the grader.")
    return catalog.load(exercise, Path(course) if course else None, work)


def _options(definition: Definition, parts: Sequence[str], seed: int | None, timeout: float) -> Options:
    only = [parts] if isinstance(parts, str) else parts
    return Options(seed_for(definition, seed), timeout, only)
