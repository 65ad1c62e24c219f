"""`grade` with no words: how far each exercise has got, and the next thing to do."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from grader.cli import common
from grader.cli.console import wants_color
from grader.course import catalog
from grader.course.scaffold import COMMON
from grader.errors import BadSubmission
from grader.files import cache_folder, digest, own_stamps, shared_stamps, stamps, write_whole
from grader.result import printable

if TYPE_CHECKING:
    from grader.course.key import Definition
    from grader.run.runner import Runner

NOT_STARTED, DONE = "not started", "done"


class Standing(NamedTuple):
    exercise: str
    title: str
    score: str
    state: str  # one of the two above, or what is left to do
    command: str  # that grades it
    is_settled: bool = True  # false if the machine or its packages may be the cause


def course_home(chosen: Path | None) -> Path | None:
    """The folder that holds the student's exercises, if this is one or lies in its exercises/."""
    here, names = Path.cwd(), _known_exercises(chosen)
    above = [folder for folder in here.parents[:3] if here.relative_to(folder).parts[0] == "exercises"]
    return next((home for home in (here, *above) if any(_places(home, name) for name in names)), None)


def show_progress(home: Path, chosen: Path | None) -> None:
    elsewhere = "" if home == Path.cwd() else f"go to {home}, "
    chosen = chosen and chosen.resolve()
    with chdir(home), ExitStack() as stack:
        names = [name for name in _known_exercises(chosen) if _places(Path(), name)]
        standings = list(map(_Standings(chosen, stack).of, names))
        lines = [*_table(standings), "", click.style(f"Next: {_next_step(standings, elsewhere)}", bold=True)]
    click.echo("\n".join(lines), color=sys.stdout.isatty() and wants_color())


def _known_exercises(chosen: Path | None) -> list[str]:
    courses = [catalog.find_course(chosen), *([] if chosen else [catalog.BUILT_IN])]
    return list(dict.fromkeys(name for course in courses for name in catalog.exercises_in(course)))


def _places(home: Path, name: str) -> list[Path]:
    """Where there may be work on an exercise."""
    folders = [folder for folder in (home / "exercises" / name, home / name) if folder.is_dir()]
    return folders[:1] + list(filter(Path.is_file, [home / f"{name}.ipynb"]))


class _Standings:
    """Each is remembered until a file changes, so most calls grade one exercise or none."""

    def __init__(self, chosen: Path | None, stack: ExitStack) -> None:
        self._chosen, self._stack = chosen, stack
        self._runners: dict[Path, Runner] = {}
        self._course_stamps: dict[Path, str] = {}

    def of(self, name: str) -> Standing:
        record = cache_folder("ml-course-grader") / f"progress-{digest([str(Path.cwd()), name])[:32]}.json"
        fingerprint = self._fingerprint(name)
        with suppress(OSError, ValueError, TypeError, LookupError):
            return Standing(*json.loads(record.read_bytes())[fingerprint])
        standing = self._graded(common.load(name, self._chosen, Path()))
        with suppress(OSError):
            if standing.is_settled:
                write_whole(record, json.dumps({fingerprint: standing}))
        return standing

    def _fingerprint(self, name: str) -> str:
        course = catalog.course_with(name, self._chosen)
        if course not in self._course_stamps:
            provided = stamps(course / "exercises" / COMMON)
            self._course_stamps[course] = digest([own_stamps(), *shared_stamps(course), provided])
        work: list[object] = []
        with suppress(OSError):  # a link to nothing, which grading leaves out
            work += [stamps(p) if p.is_dir() else p.read_bytes() for p in _places(Path(), name)]
        return digest([self._chosen, self._course_stamps[course], stamps(course / "exercises" / name), *work])

    def _graded(self, definition: "Definition") -> Standing:
        from grader import guidance
        from grader.judge.grading import Grading, Options, seed_for
        from grader.render.text import next_part, status_of
        from grader.submission.reading import read_submission

        name, most = definition.name, sum(part.points for part in definition.exercise.parts)
        command = guidance.Commands(name, course=self._chosen).grade()
        standing = Standing(name, definition.exercise.title, f"0/{most:g}", NOT_STARTED, command)
        try:
            places = _places(Path(), name)
            work = guidance.own_work(definition) if len(places) > 1 else places[0]
            submission = read_submission(work)
        except BadSubmission:
            return standing._replace(score="", state="cannot be read")
        if not guidance.is_begun(definition, submission):
            return standing
        report = Grading(
            definition, submission, self._runner(definition), Options(seed_for(definition))
        ).report()
        part = None if report.passed else next_part(report)
        return standing._replace(
            score=f"{report.score:g}/{most:g}",
            state=f"{part.name}: {status_of(part)}" if part else DONE,
            is_settled=all(each.status not in ("timeout", "error") for each in report.parts),
        )

    def _runner(self, definition: "Definition") -> "Runner":
        if definition.course not in self._runners:
            runner = common.runner_for(definition, Path(), trust_submissions=False)
            self._runners[definition.course] = self._stack.enter_context(runner)
        return self._runners[definition.course]


def _table(standings: list[Standing]) -> Iterator[str]:
    names, titles, scores = (max(len(str(each[column])) for each in standings) for column in range(3))
    for name, title, score, state, *_ in standings:
        line = printable(f"  {name:<{names}}  {title:<{titles}}  {score:>{scores}}  ")
        color = None if state == NOT_STARTED else "green" if state == DONE else "yellow"
        yield line + click.style(printable(state), fg=color, dim=not color)


def _next_step(standings: list[Standing], elsewhere: str) -> str:
    """Finish what is begun. Then go on from the last that is done, and only then go back for any left out."""
    for each in (each for each in standings if each.state not in (NOT_STARTED, DONE)):
        return printable(f"finish {each.exercise}. To see how, {elsewhere}run: {each.command}")
    after = max((number for number, each in enumerate(standings) if each.state == DONE), default=0)
    for each in (each for each in (*standings[after:], *standings) if each.state == NOT_STARTED):
        lesson, notebook = Path("exercises", each.exercise, "README.md"), Path(f"{each.exercise}.ipynb")
        if notebook.is_file():
            return printable(f"{elsewhere}open {notebook}")
        return printable(
            f"{elsewhere}{f'read {lesson}, and ' if lesson.is_file() else ''}run: {each.command}"
        )
    return "nothing. You have finished the course. Well done!"
