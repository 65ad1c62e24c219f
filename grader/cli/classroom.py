"""The commands that mark a class and return the marks."""

import gc
from pathlib import Path

import click

from grader.cli import common
from grader.cli.common import EXISTING, FILE, FOLDER, course_option, exercise_argument, load
from grader.errors import GraderError


@click.command("class")
@exercise_argument
@click.argument("submissions", type=EXISTING)
@click.option("--out", required=True, type=FOLDER, help="Where the marks and pages go.")
@click.option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Canvas gradebook or Moodle worksheet to fill in.",
)
@click.option(
    "--column", metavar="HEADING", help="The gradebook's column for the marks, if that is not clear."
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Submissions to grade at once. Default: one for each core.",
)
@common.seed_option
@common.timeout_option
@common.trust_option
@course_option
def grade_class(
    exercise: str,
    submissions: Path,
    out: Path,
    gradebook: Path | None,
    column: str | None,
    jobs: int | None,
    seed: int | None,
    timeout: float,
    trust_submissions: bool,
    course: Path | None,
) -> None:
    """Grade a whole class.

    SUBMISSIONS is a folder or zip with one entry for each student, or a download from Canvas, Moodle,
    Blackboard or Gradescope. Run the same command again to go on after a stop, or to take in changes.
    """
    from grader.classroom.gradebook import Gradebook
    from grader.classroom.marking import Settings
    from grader.classroom.run import run_class
    from grader.course import catalog

    definition = catalog.with_solutions(load(exercise, course))
    book = Gradebook(gradebook, column, exercise) if gradebook else None
    gc.freeze()
    gc.enable()
    settings = Settings(definition.course, exercise, submissions, out, timeout, not trust_submissions)
    marks = run_class(definition, settings, seed, jobs, book)
    if any(mark.is_fault for mark in marks):
        raise GraderError(
            "Some submissions were not graded, through no fault of theirs. Mend the cause and run this again."
        )
    common.finish(all(mark.score is not None for mark in marks))


@click.command()
@exercise_argument
@click.option("--output", type=FILE, help="The zip to write. Default: EXERCISE-autograder.zip.")
@click.option("--octave", is_flag=True, help="Install Octave too, to accept .m files.")
@course_option
def gradescope(exercise: str, output: Path | None, octave: bool, course: Path | None) -> None:
    """Build the autograder zip for Gradescope."""
    from grader.classroom.gradescope import autograder
    from grader.course import catalog
    from grader.files import write_whole

    output = output or Path(f"{exercise}-autograder.zip")
    write_whole(output, autograder(catalog.with_solutions(load(exercise, course)), octave))
    click.echo(
        f"Wrote {output}. Upload it under Configure Autograder. It holds the solutions, "
        "so keep it from students."
    )


COMMANDS = [grade_class, gradescope]
