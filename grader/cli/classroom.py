"""The commands that mark a class and return the marks."""

import gc
from pathlib import Path

import click
from click.core import ParameterSource

from grader.cli import common
from grader.cli.common import EXISTING, EXISTING_FOLDER, FILE, FOLDER, course_option, exercise_argument, load
from grader.errors import GraderError

marks_argument = click.argument("marks", type=EXISTING_FOLDER)
gradebook_option = click.option(
    "--gradebook",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A Canvas or Moodle gradebook, or a Moodle worksheet, to fill in.",
)


@click.command("class")
@exercise_argument
@click.argument("submissions", type=EXISTING)
@click.option("--out", required=True, type=FOLDER, help="Where the marks and pages go.")
@gradebook_option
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
    Blackboard or Gradescope. It is added to what --out holds. Run the command again to go on after
    a stop, to add late work, or to regrade after a change. The class keeps its seed and --timeout.
    """
    from grader.classroom.marking import Settings
    from grader.classroom.run import Request, run_class
    from grader.classroom.sheets.filling import read_gradebook
    from grader.course import catalog

    definition = catalog.with_solutions(load(exercise, course))
    book = read_gradebook(gradebook) if gradebook else None
    gc.freeze()
    gc.enable()
    settings = Settings(definition.course, exercise, submissions, out, timeout, not trust_submissions)
    has_timeout = click.get_current_context().get_parameter_source("timeout") != ParameterSource.DEFAULT
    marks = run_class(
        definition, settings, Request(seed, timeout if has_timeout else None, jobs, book, column)
    )
    if any(mark.result.is_fault for mark in marks):
        raise GraderError(
            "Some submissions were not graded, through no fault of theirs. Fix the cause and run this again."
        )
    common.finish(all(mark.score is not None for mark in marks))


@click.command()
@marks_argument
@click.option("--student", "students", multiple=True, metavar="ID", help="A student. May be repeated.")
@click.option("--mistake", default="", metavar="NAME", help="Everyone who made this mistake.")
@click.option("--group", default="", metavar="ID", help="Everyone in this group of the class page.")
@click.option("--part", default="", metavar="PART", help="The part to adjust. Default: the total.")
@click.option("--score", default="", metavar="N", help="The new score, or auto for the automatic one.")
@click.option("--comment", default="", metavar="TEXT", help="A comment for the student's feedback page.")
def adjust(
    marks: Path, students: tuple[str, ...], mistake: str, group: str, part: str, score: str, comment: str
) -> None:
    """Give a score or a comment to a student or a group.

    MARKS is the folder that grade class wrote. Adjustments are kept in MARKS/adjustments.csv, and outlast
    every regrade. After editing that file, run this with no options.
    """
    from grader.classroom import amending

    whom = amending.Whom(students, mistake, group)
    ways, has_effect = sum(map(bool, whom)), bool(score.strip() or comment.strip())
    if ways > 1 or (not ways and (has_effect or part)):
        raise click.UsageError("Give one of --student, --mistake and --group.")
    if ways and not has_effect:
        raise click.UsageError("Give --score, --comment or both.")
    amending.adjust(marks, whom, part, score, comment)


@click.command()
@marks_argument
@click.option("--student", "students", multiple=True, required=True, metavar="ID", help="May be repeated.")
def remove(marks: Path, students: tuple[str, ...]) -> None:
    """Take a student out of a class's marks.

    They stay out until they hand in other work, or grade restore brings them back.
    """
    from grader.classroom import amending

    amending.remove(marks, students)


@click.command()
@marks_argument
@click.argument("change", type=int, required=False)
@click.option(
    "--student", "students", multiple=True, metavar="ID", help="Only this student. May be repeated."
)
def restore(marks: Path, change: int | None, students: tuple[str, ...]) -> None:
    """Bring back a class's results from before a regrade.

    CHANGE is a number in MARKS/history. Without it, the changes are listed. A restore can be undone too.
    """
    from grader.classroom import amending

    amending.restore(marks, change, students)


@click.command()
@click.argument("marks", type=EXISTING_FOLDER, nargs=-1, required=True)
@click.option("--output", required=True, type=FILE, help="The CSV file to write.")
@gradebook_option
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="EXERCISE=HEADING",
    help="The gradebook's column for an exercise, if that is not clear. May be repeated.",
)
def term(marks: tuple[Path, ...], output: Path, gradebook: Path | None, columns: tuple[str, ...]) -> None:
    """Join the marks of several exercises in one sheet.

    MARKS are folders that grade class wrote, one for each exercise.
    """
    from grader.classroom.sheets.filling import read_gradebook
    from grader.classroom.term import join

    if any("=" not in column for column in columns) or (columns and not gradebook):
        raise click.UsageError(
            '--column needs --gradebook, and is written like this: --column "ex1=Homework 1"'
        )
    headings = dict(column.split("=", 1) for column in columns)
    common.finish(join(marks, output, read_gradebook(gradebook) if gradebook else None, headings))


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


COMMANDS = [grade_class, adjust, remove, restore, term, gradescope]
