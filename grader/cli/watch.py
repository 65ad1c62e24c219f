"""Watch mode."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import click
from watchfiles import watch

from grader.cli.console import takes_escape_codes
from grader.errors import GraderError, describe
from grader.result import printable
from grader.submission.reading import is_litter, read_submission


def on_every_save(
    path: Path, grade: Callable[[], object], get_ready: Callable[[], None], ignored: Path | None
) -> NoReturn:
    """Grade now, and again whenever the submission's contents change. Ends with Ctrl-C."""
    read_submission(path)  # what cannot be read even once is an error, not something to wait on
    folder = (path if path.is_dir() else path.parent).resolve()  # the folder, as editors save by renaming

    # Paths are never compared as text: macOS reports them in the disk's letter case, not the typed one.
    def matters(_: object, changed: str) -> bool:
        inside = Path(changed).parts[len(folder.parts) :]
        return not _is_same(Path(changed), ignored) and not any(map(is_litter, inside))

    # The first yield is a timeout, which shows that the watch has begun: no save can be missed after it.
    saves = watch(
        folder,
        watch_filter=matters,
        step=8,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    graded: object = None
    for number, changes in enumerate(saves):
        if number and not changes:
            continue
        try:
            files = read_submission(path).files
            contents = {
                name: data
                for name, data in files.items()
                if not _is_same(folder / name, ignored) and not name.endswith(("~", ".tmp"))
            }
            if contents == graded:
                continue
            graded = contents
            if sys.stdout.isatty() and takes_escape_codes():
                click.clear()
            grade()
        except (GraderError, OSError) as error:  # perhaps caught in the middle of a save
            graded = None
            click.echo(f"Error: {printable(describe(error))}", err=True)
        get_ready()
        click.echo(f"\nWatching {path}. Save a file to grade again; Ctrl-C stops.", err=True)
    raise KeyboardInterrupt


def _is_same(file: Path, other: Path | None) -> bool:
    try:
        return other is not None and file.samefile(other)
    except OSError:
        return False
