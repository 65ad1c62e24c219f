"""What the class commands say when they are done."""

from collections.abc import Iterable

import click

from grader.classroom import changes, feedback
from grader.classroom.publishing import GRADEBOOK, INDEX, Published
from grader.classroom.records.folder import ClassFolder
from grader.classroom.sheets.gradebook import Filling
from grader.result import printable

MOST_LISTED = 10


def say(text: str) -> None:
    click.echo(printable(text))


def listed(heading: str, lines: Iterable[object], rest: str = "") -> None:
    """All the lines, or just the first few if `rest` says where the others are."""
    shown = [str(line).replace("\n", "\n    ") for line in lines]
    if rest and len(shown) > MOST_LISTED:
        shown[MOST_LISTED:] = [f"and {len(shown) - MOST_LISTED} more, {rest}"]
    if shown:
        say("\n  ".join([f"{heading}:", *shown]))


def tell_changes(folder: ClassFolder, published: Published, most: int | None = None) -> None:
    """`most` shortens the list of moved marks, for a command that was told which ones to move."""
    history = folder.history_of(published.change or 0)
    rest = f"in {history / changes.NAME}" if len(published.moves) > (most or 200) else ""
    listed(f"Marks that moved ({len(published.moves)})", published.moves, rest)
    if published.moves and (history / "results").is_dir():
        say(f"To have the earlier results back: grade restore {folder.as_argument} {published.change}")
    listed("Needs a look", (f"{mark.id}: {why}" for mark, why in published.looks), "on the class page")
    tell_notices(folder)


def tell_notices(folder: ClassFolder) -> None:
    for notice in folder.notices:
        say(notice)
    folder.notices.clear()
    if not folder.terms.finished:
        say(f"The last grade class into {folder.path} was stopped. Run it again, or students may be missing.")


def tell_files(folder: ClassFolder, published: Published) -> None:
    path = folder.path
    say(f"Marks:      {path / 'grades.csv'}\nClass page: {path / INDEX}\nFeedback:   {path / 'feedback'}")
    left_out = [mark.result for mark in published.marks if not feedback.return_names(folder, mark)]
    if len(left_out) < len(published.marks):
        say(f"To return:  {path / feedback.ZIP}")
        listed("Not in it, so send their pages yourself", (result.title for result in left_out))
        if not folder.ledger.people and any(m.result.student.platform == "Moodle" for m in published.marks):
            say("            For team work, give the worksheet with --gradebook before you upload that.")
    elif any(result.student.platform == "Moodle" for result in left_out) and not published.filling:
        say("These look like Moodle teams. For a zip of feedback, give the worksheet with --gradebook.")
    if published.filling:
        say(f"To upload:  {path / GRADEBOOK}, with the marks under {published.filling.heading}")
        tell_filling(published.filling)


def tell_filling(filling: Filling) -> None:
    listed(
        "The gradebook has marks that did not come from here. Empty a cell there to use ours",
        filling.left_alone,
    )
    listed("Graded, but with no row of their own in the gradebook", filling.unmatched)
