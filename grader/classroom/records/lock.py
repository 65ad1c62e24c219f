"""Keep two commands from changing one class folder at once."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import GraderError


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system lets go of the lock when this process ends, however it ends. Workers do not inherit it."""
    with (folder / ".lock").open("ab") as file:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if error.errno in (errno.EACCES, errno.EAGAIN):  # any other means that this disk has no locks
                raise GraderError(
                    f"Another grade command is at work in {folder}. Wait for it to end, then try again."
                ) from None
        yield
