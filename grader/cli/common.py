"""The options that several commands take, and how they print."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.course.key import Definition
    from grader.run.runner import Runner

EXISTING = click.Path(exists=True, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)


def _course_or_inherited(ctx: click.Context, _: object, course: Path | None) -> Path | None:
    """--course may come before the command or after it."""
    return course or (ctx.parent.params.get("course") if ctx.parent else None)


def _finite(_: click.Context, __: object, seconds: float) -> float:
    if not 0 < seconds <= 3600:
        raise click.BadParameter("it must be more than 0 and at most 3600.")
    return seconds


course_option = click.option(
    "--course",
    type=EXISTING_FOLDER,
    callback=_course_or_inherited,
    help="The course's folder. Default: the one you are in, else the built-in.",
)
seed_option = click.option(
    "--seed", type=click.IntRange(0), metavar="N", help="Draw the inputs from this seed, not a fresh one."
)
timeout_option = click.option(
    "--timeout", default=5.0, callback=_finite, metavar="S", help="Seconds allowed for each part. Default: 5."
)
trust_option = click.option(
    "--trust-submissions", is_flag=True, help="Run the code unconfined, with all your own rights."
)
octave_dir_option = click.option(
    "--octave-dir", type=EXISTING_FOLDER, help="Compare with the .m files here, not our own."
)


def complete_exercise(ctx: click.Context, _: object, incomplete: str) -> list[str]:
    from grader.course import catalog

    try:
        return [
            name
            for name in catalog.exercises_in(catalog.find_course(ctx.params.get("course")))
            if name.startswith(incomplete)
        ]
    except GraderError:
        return []


def complete_part(ctx: click.Context, _: object, incomplete: str) -> list[str]:
    try:
        definition = load(ctx.params.get("exercise") or ctx.info_name or "", ctx.params.get("course"), Path())
    except GraderError:
        return []
    return [part.name for part in definition.exercise.parts if part.name.startswith(incomplete)]


exercise_argument = click.argument("exercise", shell_complete=complete_exercise)


def load(exercise: str, course: Path | None, work: Path | None = None) -> "Definition":
    from grader.course import catalog

    return catalog.load(exercise, course, work)


def runner_for(definition: "Definition", work: Path, trust_submissions: bool, warm: bool = False) -> "Runner":
    """Where the work cannot be confined, a user at a terminal is asked, once for each folder."""
    from grader.course import catalog, trust
    from grader.run.runner import Runner

    def consent(obstacle: str) -> None:
        if sys.stdin.isatty() and sys.stderr.isatty() and not trust.is_trusted(work, "work"):
            question = (
                f"Code cannot be confined here: {obstacle}. Run the code in {work} with all your rights?"
            )
            if not click.confirm(f"{question} (Say yes for your own work.)", err=True):
                raise GraderError(
                    "Nothing was run. To grade other people's code safely, see docs/security.md."
                )
            trust.trust(work, "work")

    modules = definition.provided.slow_modules if warm else ()
    return Runner(catalog.secrets(definition.course), not trust_submissions, warm, consent, modules)


def finish(succeeded: Any) -> None:
    raise click.exceptions.Exit(0 if succeeded else 1)
