"""The commands that a student uses."""

import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import common
from grader.cli.common import EXISTING, EXISTING_FOLDER, FILE, FOLDER, course_option, exercise_argument, load
from grader.cli.console import wants_color
from grader.errors import GraderError, describe
from grader.render import FORMATS, render

if TYPE_CHECKING:
    from grader.course.key import Definition
    from grader.result import Report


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

    PATH defaults to exercises/EXERCISE, else EXERCISE, else the current folder. If you have
    written only in the starter notebook, EXERCISE.ipynb, it defaults to that.
    """
    if output and output.suffix.lower() in (".py", ".m", ".ipynb", ".zip"):
        raise click.UsageError(
            f"--output {output} would put a report where work is kept. "
            "Name a .txt, .json, .xml or .html file."
        )

    def grade_once() -> bool:
        from grader import api, guidance

        grading = api.start_grading(definition, work, runner, parts, seed, timeout)
        if octave or octave_dir:
            from grader.judge.comparing import beside_octave, octave_side

            side = octave_side(definition, octave_dir, runner, max(timeout, api.DEFAULT_TIMEOUT))
            with side.session:
                report = beside_octave(api.report_on(grading, work, cached=False), grading, side)
        else:  # a page shows the plot, so it has to be drawn
            report = api.report_on(grading, work, cached=seed is None and not watch and format != "html")
        report = guidance.guided(report, grading, guidance.Commands(definition.name, path, course))
        if format == "text" and not output:
            _show(report, grading.with_lines)
        else:
            _emit(render(grading.with_lines(report), format), format, output)
        return report.passed

    try:
        definition, work = _with_work(ctx.info_name or "", path, course)
        with common.runner_for(definition, work, trust_submissions, warm=watch) as runner:
            if watch:
                from grader.cli.watch import on_every_save

                gc.enable()
                on_every_save(work, grade_once, runner.stand_by, ignored=output)
            passed = grade_once()
    except (GraderError, OSError) as error:
        if format == "gradescope":  # which needs a valid file whatever happens
            from grader.render.gradescope import not_graded

            _emit(not_graded(describe(error)), format, output)
        raise
    common.finish(passed)


def _show(report: "Report", with_lines: Callable[["Report"], "Report"]) -> None:
    """The verdict comes at once, and the faulty lines when they are found."""
    from shutil import get_terminal_size

    from grader.render import text

    look = (wants_color(), get_terminal_size().columns) if sys.stdout.isatty() else (False, 0)
    _emit(text.verdict(report, *look), "text", None)
    _emit(text.advice(with_lines(report), *look), "text", None)


def _with_work(exercise: str, path: Path | None, course: Path | None) -> tuple["Definition", Path]:
    from grader.course import catalog
    from grader.guidance import own_work

    definition = load(exercise, course, path or catalog.default_submission(exercise))
    return definition, path or own_work(definition)


def _emit(text: str, format: str, output: Path | None) -> None:
    if output:
        from grader.files import write_whole

        write_whole(output, text)
    elif format == "text":
        click.echo(text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding), nl=False)
    else:
        click.echo(text.encode(), nl=False)  # these formats declare UTF-8, whatever the console's


@click.command("list")
@course_option
def list_exercises(course: Path | None) -> None:
    """List the exercises and their parts."""
    from grader.course import catalog

    for name in catalog.exercises_in(catalog.find_course(course)):
        exercise = load(name, course, Path()).exercise
        click.echo(f"{name}: {exercise.title}")
        width = max(22, *(len(part.name) for part in exercise.parts))
        for part in exercise.parts:
            click.echo(f"  {part.name:<{width}} {f'{part.points:g} points' if part.points else 'optional'}")


@click.command()
@click.argument("folder", default=".", type=FOLDER, metavar="[DIR]")
@click.option("--octave", is_flag=True, help="Write the Octave stubs too.")
@click.option("--notebooks", is_flag=True, help="Write a notebook for each exercise too.")
@course_option
def init(folder: Path, octave: bool, notebooks: bool, course: Path | None) -> None:
    """Write the exercises and their data. Never overwrites a file."""
    from grader.course import catalog, scaffold
    from grader.files import write_new

    source = catalog.find_course(course)
    names = catalog.exercises_in(source)
    files = scaffold.student_files(source, names, octave)
    is_found_there = source == folder.resolve() or names[0] in catalog.exercises_in(catalog.BUILT_IN)
    if notebooks:
        from grader.notebooks.starter import starter

        for name in names:
            files[f"{name}.ipynb"] = starter(load(name, course, Path()), None if is_found_there else source)
    written = write_new(folder, files)
    kept = f", and left {len(files) - len(written)} as they were" if len(written) < len(files) else ""
    click.echo(f"Wrote {len(written)} files in {folder.resolve()}{kept}.")
    there = "" if folder.resolve() == Path.cwd() else f"go into {folder}, "
    if notebooks:
        click.echo(f"Next: open {folder / names[0]}.ipynb in JupyterLab, VS Code or Colab.")
        return
    options = "" if is_found_there else f" --course {source}"
    options += f" {Path('exercises', names[0], 'octave')}" if octave else ""
    click.echo(
        f"Next: {there}read {Path('exercises', names[0], 'README.md')}, and run: grade {names[0]}{options}"
    )


@click.command()
@exercise_argument
@click.argument("part", required=False, shell_complete=common.complete_part)
@click.option("--all", "every", is_flag=True, help="Show all of the part's hints at once.")
@click.option("--work", "path", type=EXISTING, help="Your work, if it is not in the usual place.")
@course_option
def hint(exercise: str, part: str | None, every: bool, path: Path | None, course: Path | None) -> None:
    """Show one more hint for a part, by default the first that fails."""
    from grader import guidance
    from grader.judge.grading import Grading, Options, seed_for
    from grader.submission.reading import Submission, read_submission

    definition, work = _with_work(exercise, path, course)
    try:
        submission = read_submission(work)
    except (GraderError, OSError):
        if path or not part:
            raise
        submission = Submission({}, {})  # it would only have told us the language
    with common.runner_for(definition, work, trust_submissions=False) as runner:
        grading = Grading(
            definition, submission, runner, Options(seed_for(definition), only=[part] if part else [])
        )
        click.echo(guidance.hints(grading, part, guidance.Commands(exercise, path, course), every))


@click.command()
@exercise_argument
@click.argument("path", required=False, type=EXISTING)
@click.option(
    "--data", type=EXISTING_FOLDER, help="Read the data files from here, such as the original course's."
)
@click.option("--save", type=FOLDER, help="Save the figures here as PNG files, rather than show them.")
@common.trust_option
@course_option
def run(
    exercise: str,
    path: Path | None,
    data: Path | None,
    save: Path | None,
    trust_submissions: bool,
    course: Path | None,
) -> None:
    """Walk through an exercise with your own functions."""
    from grader.cli.walkthrough import walk_through

    definition, work = _with_work(exercise, path, course)
    with common.runner_for(definition, work, trust_submissions) as runner:
        status = walk_through(definition, work, data, save, runner)
    raise click.exceptions.Exit(status)


COMMANDS = [list_exercises, init, hint, run]
