"""The commands that a student uses."""

import gc
import sys
from pathlib import Path

import click

from grader.cli import common
from grader.cli.common import EXISTING, EXISTING_FOLDER, FILE, FOLDER, course_option, exercise_argument, load
from grader.errors import GraderError, describe
from grader.render import FORMATS, render


@click.command("EXERCISE")
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option(
    "--part",
    "parts",
    multiple=True,
    metavar="NAME",
    shell_complete=common.complete_part,
    help="Grade only this part. May be repeated.",
)
@click.option("--watch", is_flag=True, help="Grade again whenever a file is saved.")
@click.option(
    "--format", type=click.Choice(FORMATS), default="text", help="The form of the report. Default: text."
)
@click.option("--output", type=FILE, help="Write the report to this file.")
@click.option("--octave", is_flag=True, help="Show GNU Octave's results beside yours.")
@common.octave_dir_option
@common.seed_option
@common.timeout_option
@common.trust_option
@course_option
@click.pass_context
def grade_exercise(
    ctx: click.Context,
    path: Path | None,
    parts: tuple[str, ...],
    watch: bool,
    format: str,
    output: Path | None,
    octave: bool,
    octave_dir: Path | None,
    seed: int | None,
    timeout: float,
    trust_submissions: bool,
    course: Path | None,
) -> None:
    """Grade the work in PATH: a folder, a .py or .m file, a notebook or a zip.

    PATH defaults to exercises/EXERCISE, else EXERCISE, else the current folder.
    """
    from grader.course import catalog
    from grader.files import write_whole
    from grader.run.runner import Runner

    def emit(text: str) -> None:
        if output:
            write_whole(output, text)
        elif format == "text":
            click.echo(
                text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding), nl=False
            )
        else:
            click.echo(text.encode(), nl=False)  # these formats declare UTF-8, whatever the console's

    def grade_once() -> bool:
        from grader.api import grade_path

        report = grade_path(
            definition, submission, runner, parts, seed, timeout, octave or bool(octave_dir), octave_dir
        )
        if format == "text":
            from shutil import get_terminal_size

            from grader.render import text

            on_screen = sys.stdout.isatty() and not output
            emit(
                text.render(
                    report, on_screen and common.wants_color(), on_screen * get_terminal_size().columns
                )
            )
        else:
            emit(render(report, format))
        return report.passed

    if output and output.suffix.lower() in (".py", ".m", ".ipynb", ".zip"):
        raise click.UsageError(
            f"--output {output} would put a report where work is kept. Name a .txt, .json, "
            ".xml or .html file."
        )
    try:
        definition = load(ctx.info_name or "", course)
        submission = path or catalog.default_submission(definition.name)
        with Runner(catalog.secrets(definition.course), confine=not trust_submissions, warm=watch) as runner:
            if watch:
                from grader.cli.watch import on_every_save

                gc.enable()
                on_every_save(submission, grade_once, ignored=output)
            passed = grade_once()
    except (GraderError, OSError) as error:
        if format == "gradescope":  # which needs a valid file whatever happens
            from grader.render.gradescope import not_graded

            emit(not_graded(describe(error)))
        raise
    common.finish(passed)


@click.command("list")
@course_option
def list_exercises(course: Path | None) -> None:
    """List the exercises and their parts."""
    from grader.course import catalog

    for name in catalog.exercises_in(catalog.find_course(course)):
        exercise = load(name, course).exercise
        click.echo(f"{name}: {exercise.title}")
        for part in exercise.parts:
            click.echo(f"  {part.name:<22} {f'{part.points:g} points' if part.points else 'optional'}")


@click.command()
@click.argument("folder", default=".", type=FOLDER, metavar="[DIR]")
@click.option("--octave", is_flag=True, help="Write the Octave stubs too.")
@course_option
def init(folder: Path, octave: bool, course: Path | None) -> None:
    """Write the exercises and their data. Never overwrites a file."""
    from grader.course import catalog, scaffold
    from grader.files import write_new

    source = catalog.find_course(course)
    names = catalog.exercises_in(source)
    files = scaffold.student_files(source, names, octave)
    written = write_new(folder, files)
    kept = f", and left {len(files) - len(written)} as they were" if len(written) < len(files) else ""
    click.echo(f"Wrote {len(written)} files in {folder.resolve()}{kept}.")
    there = "" if folder.resolve() == Path.cwd() else f"go into {folder}, "
    is_found_there = source == folder.resolve() or names[0] in catalog.exercises_in(catalog.BUILT_IN)
    options = "" if is_found_there else f" --course {source}"
    options += f" {Path('exercises', names[0], 'octave')}" * octave
    click.echo(
        f"Next: {there}read {Path('exercises', names[0], 'README.md')}, and run: grade {names[0]}{options}"
    )


@click.command()
@exercise_argument
@click.argument("part", shell_complete=common.complete_part)
@course_option
def hint(exercise: str, part: str, course: Path | None) -> None:
    """Show the hints for a part, gentlest first."""
    hints = load(exercise, course).part(part).hints
    click.echo(
        "\n".join(f"{number}. {text}" for number, text in enumerate(hints, 1)) or "This part has no hints."
    )


@click.command()
@exercise_argument
@click.argument("path", required=False, type=EXISTING)
@click.option(
    "--data", type=EXISTING_FOLDER, help="Read the data files from here, such as the original course's."
)
@click.option("--save", type=FOLDER, help="Save the figures here as PNG files, rather than show them.")
@course_option
def run(exercise: str, path: Path | None, data: Path | None, save: Path | None, course: Path | None) -> None:
    """Walk through an exercise with your own functions.

    They run unconfined, as they would under python.
    """
    from grader.course import catalog
    from grader.lesson.running import walk_through

    gc.enable()
    common.finish(
        walk_through(load(exercise, course), path or catalog.default_submission(exercise), data, save)
    )


COMMANDS = [list_exercises, init, hint, run]
