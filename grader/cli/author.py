"""The commands that write, check and hand out exercises."""

import gc
import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import common
from grader.cli.common import EXISTING, FOLDER, course_option, exercise_argument, load

if TYPE_CHECKING:
    from grader.course.live import Live


@click.command()
@exercise_argument
@click.argument("path", required=False, type=EXISTING)
@click.option(
    "--cases",
    default=200,
    type=click.IntRange(1, 5000),
    metavar="N",
    help="Inputs for each numeric part. Default: 200.",
)
@click.option(
    "--format",
    type=click.Choice(["text", "json"]),
    default="text",
    help="The form of the report. Default: text.",
)
@common.octave_dir_option
@common.seed_option
@common.trust_option
@course_option
def compare(
    exercise: str,
    path: Path | None,
    cases: int,
    format: str,
    octave_dir: Path | None,
    seed: int | None,
    trust_submissions: bool,
    course: Path | None,
) -> None:
    """Test Python against GNU Octave on many inputs.

    PATH is the Python side, by default the reference solutions. Exits with 1 on a disagreement.
    """
    from grader.course import catalog
    from grader.judge import comparing
    from grader.judge.grading import seed_for
    from grader.render import comparison

    definition = catalog.with_solutions(load(exercise, course, path))
    seed = seed_for(definition, seed)
    with common.runner_for(definition, path or definition.folder, trust_submissions) as runner:
        agreements = comparing.compare(definition, path or definition.folder, octave_dir, runner, seed, cases)
    click.echo((comparison.as_json if format == "json" else comparison.as_text)(exercise, seed, agreements))
    common.finish(all(agreement.status != "disagrees" for agreement in agreements))


@click.command()
@click.argument("name")
@click.option(
    "--course",
    type=FOLDER,
    help="The course's folder, new or not. Default: the one you are in, else the current folder.",
)
@click.pass_context
def new(ctx: click.Context, name: str, course: Path | None) -> None:
    """Write a small working exercise to edit."""
    from grader.course import catalog, scaffold

    root = ctx.find_root()
    if isinstance(root.command, click.Group) and name in root.command.commands:
        raise click.UsageError(f"{name} is a command. Give the exercise another name.")
    course = course or root.params["course"] or Path(os.path.relpath(catalog.enclosing_course() or "."))
    click.echo("\n".join(f"Wrote {course / file}" for file in scaffold.new_exercise(course, name)))
    click.echo(
        f"Next: edit them, then run: grade verify {name}"
        + (f" --course {course}" if course != Path() else "")
    )


@click.command()
@click.argument("exercises", nargs=-1, shell_complete=common.complete_exercise)
@click.option(
    "--seeds", default=20, type=click.IntRange(1), metavar="N", help="How many seeds to try. Default: 20."
)
@common.trust_option
@course_option
def verify(exercises: tuple[str, ...], seeds: int, trust_submissions: bool, course: Path | None) -> None:
    """Check the references, stubs and mistakes of a course."""
    from grader.authoring.verify import claims
    from grader.course import catalog
    from grader.run.runner import Runner

    gc.enable()
    home, sound = catalog.find_course(course), True
    with Runner(catalog.secrets(home), confine=not trust_submissions, warm=True) as runner:
        for name in exercises or catalog.exercises_in(home):
            for text, problems, obstacle in claims(_own(name, course), runner, range(seeds)):
                outcome = "FAILED" if problems else "not run" if obstacle else "ok"
                click.echo(f"{outcome:<7} {name}: {text}")
                for line in [obstacle] if obstacle else problems:
                    click.echo(f"          {line}")
                sound = sound and not problems
    common.finish(sound)


@click.command()
@exercise_argument
@click.option(
    "--out",
    required=True,
    type=FOLDER,
    help="The students' course: a new folder, or an earlier handout to add to.",
)
@click.option("--notebook", is_flag=True, help="Write the exercise as a notebook too.")
@common.seed_option
@course_option
def handout(exercise: str, out: Path, notebook: bool, seed: int | None, course: Path | None) -> None:
    """Write an exercise for students, without its solutions."""
    from grader.authoring.handout import write_handout
    from grader.course import catalog
    from grader.judge.grading import seed_for
    from grader.run.runner import Runner

    definition = _own(exercise, course)
    with Runner(catalog.secrets(definition.course)) as runner:
        others = write_handout(definition, out, seed_for(definition, seed), runner, notebook)
    if others:
        click.echo("\n  ".join(["Students also get these. Check that none gives an answer away:", *others]))
    click.echo(f"Wrote {exercise} to {out}. In that folder, students run: grade {exercise}")


def _own(exercise: str, course: Path | None) -> "Live":
    """To check a course or hand it out is to choose it as one's own."""
    from grader.course import catalog

    return catalog.with_solutions(load(exercise, catalog.course_with(exercise, course)))


COMMANDS = [new, verify, compare, handout]
