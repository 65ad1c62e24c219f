"""`grade class`, from the download to the files."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from grader.classroom import folder, outputs
from grader.classroom.gradebook import Gradebook
from grader.classroom.marking import Mark, Settings
from grader.classroom.pool import mark_all
from grader.classroom.roster import Roster, read_roster
from grader.classroom.tree import open_tree
from grader.course.live import Live
from grader.errors import GraderError
from grader.files import digest, own_stamps, write_whole
from grader.judge.grading import fresh_seed
from grader.result import printable

MOST_LISTED = 10


def run_class(
    definition: Live, settings: Settings, seed: int | None, jobs: int | None, book: Gradebook | None
) -> list[Mark]:
    out, parts = settings.out, definition.exercise.parts
    _check_apart(settings.submissions.resolve(), out.resolve(), book)
    roster, download = _find_class(definition, settings.submissions, out)
    settings = settings._replace(submissions=download)
    settings.runner(warm=False).close()
    for part in parts:  # a slip in the exercise stops here, rather than once for each student
        definition.key(part, 0).known()
    seed = folder.claim(out, definition.name, seed, fresh_seed(definition))
    settings = settings._replace(
        seed=seed,
        fingerprint=digest(
            [definition.fingerprint(), own_stamps(), seed, settings.timeout, settings.confine]
        ),
    )
    files = folder.file_names([student.id for student in roster.students])

    coming = mark_all(settings, roster.students, files, jobs)
    with click.progressbar(coming, len(files), "Grading", show_pos=True, file=sys.stderr) as progress:
        try:
            marks = sorted(progress, key=lambda mark: mark.student.id)
        finally:
            coming.close()

    folder.tidy(out, files)
    write_whole(out / "grades.csv", outputs.grades_csv(definition, marks))
    write_whole(out / "index.html", outputs.class_page(definition, seed, roster, marks))
    graded, kept = sum(mark.score is not None for mark in marks), sum(not mark.is_new for mark in marks)
    click.echo(
        f"Graded {graded} of {len(marks)} submissions ({roster.platform} layout, seed {seed}, "
        f"{kept} unchanged)."
    )
    _list("Needs a look", [f"{mark.student.id}: {mark.problem}" for mark in marks if mark.problem])
    _list("Belongs to nobody, and was not graded", roster.strays)
    click.echo(
        f"Marks:      {out / 'grades.csv'}\nClass page: {out / 'index.html'}\nFeedback:   {out / 'feedback'}"
    )
    if book:
        scores = [(mark.student, mark.score) for mark in marks if mark.score is not None]
        content, missing = book.filled(scores, sum(part.points for part in parts), roster.platform)
        write_whole(out / "gradebook.csv", content)
        click.echo(printable(f"To upload:  {out / 'gradebook.csv'}, with the marks under {book.heading}"))
        _list("Graded, but with no row of their own in the gradebook", missing, most=len(missing))
    elif kept < len(marks) and (out / "gradebook.csv").exists():
        (out / "gradebook.csv").unlink()
        click.echo("Removed gradebook.csv, whose marks were out of date. Give --gradebook to make it again.")
    return marks


def _find_class(definition: Live, path: Path, out: Path) -> tuple[Roster, Path]:
    """The class at `path`, or in the platform's zip that is all there is at `path`."""
    parts = [part.name for part in definition.exercise.parts]
    roster = read_roster(open_tree(path, out), definition.name, parts)
    sources = [path / source for student in roster.students for source in student.sources]
    if roster.platform == "folder" and len(sources) == 1 and sources[0].suffix == ".zip" and path.is_dir():
        with suppress(GraderError):
            inner = read_roster(open_tree(sources[0], out), definition.name, parts)
            if inner.platform != "folder":
                return inner, sources[0]
    return roster, path


def _check_apart(submissions: Path, out: Path, book: Gradebook | None) -> None:
    if (
        submissions.is_relative_to(out)
        or out.parent.is_relative_to(submissions)
        and out.parent != submissions
    ):
        raise GraderError("--out and the submissions overlap. Give --out a folder of its own.")
    if book and book.path.resolve() in (out / "gradebook.csv", out / "grades.csv"):
        raise GraderError(f"{book.path} would be overwritten. Move it out of {out} first.")


def _list(heading: str, lines: list[str], most: int = MOST_LISTED) -> None:
    if lines:
        more = [f"and {len(lines) - most} more, on the class page"] if len(lines) > most else []
        click.echo(
            "\n  ".join(
                [f"{heading}:", *(printable(line).replace("\n", "\n    ") for line in lines[:most]), *more]
            )
        )
