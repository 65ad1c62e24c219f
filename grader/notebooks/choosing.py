"""What a call from a notebook means to grade: its cells, or saved work."""

from pathlib import Path
from typing import NamedTuple

from grader.course import catalog
from grader.course.key import Definition
from grader.notebooks.capture import Capture
from grader.notebooks.history import Shell
from grader.notebooks.hosting import Host
from grader.submission.reading import Submission, read_submission


class Choice(NamedTuple):
    submission: Submission
    path: Path | None  # None for the cells
    notes: tuple[str, ...] = ()


def choose(shell: Shell, definition: Definition, named: Path | None) -> Choice:
    cells = Capture(shell, definition.signatures)
    if named:
        submission = read_submission(named)
        is_compared = named.suffix.lower() == ".ipynb" and cells.has_answers
        if is_compared and (changed := cells.differences_from(submission.text(f"{named.stem}.ipynb"))):
            note = (
                f"This grades {named} as it was last saved, and your running cells differ from it in "
                f"{', '.join(changed[:5])}. Save it, or leave its name out to grade the cells."
            )
            return Choice(submission, named, (note,))
        return Choice(submission, named)
    if cells.has_answers or Host.current or not (folder := _folder_of_files(definition)):
        return Choice(cells.submission(), None)
    note = f"No cell that has been run defines a part, so this grades the files in {folder.resolve()}."
    return Choice(read_submission(folder), folder, (note,))


def _folder_of_files(definition: Definition) -> Path | None:
    """For a student who writes in the stubs' own files, and only grades from a notebook."""
    folder = catalog.default_submission(definition.name)
    files = (folder / f"{function}{suffix}" for function in definition.signatures for suffix in (".py", ".m"))
    return folder if folder != Path() or any(map(Path.is_file, files)) else None
