"""List the files of a folder or a zip, without reading them."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from grader.submission.limits import DEPTH_LIMIT, check_depth
from grader.submission.litter import is_installed, is_litter

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_NAME_IS_UTF8 = 0x800  # a zip member's flag


class Entry(NamedTuple):
    """A file that has not been read yet."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]


def file_entry(path: Path, name: str) -> Entry:
    return Entry(name, path.stat().st_size, lambda: path.open("rb"))


def folder_entries(folder: Path, prefix: str = "") -> Iterator[Entry]:
    """The files below `folder`. A link that leads outside it is left out: it could point at the answers."""
    root = folder.resolve()

    def below(parent: Path, steps: list[str]) -> Iterator[Entry]:
        for path in sorted(parent.iterdir()):
            if is_litter(path.name) or (path.is_symlink() and (path.is_dir() or not _is_inside(path, root))):
                continue
            inner = [*steps, path.name]
            # lib/ is looked into, since it may hold the student's own files as well.
            is_shared = path.name in ("lib", "lib64") and path.is_dir()
            if not is_shared and is_installed(inner, lambda name: (folder / name).exists()):
                continue
            if path.is_file():
                yield file_entry(path, prefix + "/".join(inner))
            elif path.is_dir():
                check_depth(prefix + "/".join(inner))
                yield from below(path, inner)

    return below(folder, [])


def zip_entries(archive: "ZipFile", prefix: str = "") -> list[Entry]:
    """A zip's files, under names that cannot lead out of a folder."""
    members = [(path_of(member), member) for member in archive.infolist()]
    files = [(path.split("/"), member) for path, member in members if path and not path.endswith("/")]
    present = {path.rstrip("/") for path, _ in members} | {path.rpartition("/")[0] for path, _ in members}
    return [
        Entry(prefix + "/".join(steps), member.file_size, partial(archive.open, member))
        for steps, member in files
        if not any(map(is_litter, steps)) and not is_installed(steps[: 2 * DEPTH_LIMIT], present.__contains__)
    ]


def path_of(member: "ZipInfo") -> str:
    """A member's name, with / between its steps and at the end of a folder's."""
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8 and not name.isascii():
        name = _unflagged(member)
    return "/".join(steps_of(name)) + ("/" if name.endswith(("/", "\\")) else "")


def _unflagged(member: "ZipInfo") -> str:
    """A name whose encoding the zip does not state. It is UTF-8 on a Mac, and a local one on Windows."""
    if member.filename != member.orig_filename.replace(os.sep, "/"):
        return member.filename  # zipfile found the name in an extra field
    try:
        return member.orig_filename.encode("cp437").decode()
    except UnicodeError:
        # In Big5, GBK and Shift JIS, a character's second byte may be that of a backslash.
        return re.sub(r"(?<=[^\x00-\x7f])\\", "\N{FULLWIDTH REVERSE SOLIDUS}", member.orig_filename)


def steps_of(name: str) -> list[str]:
    return [step for step in re.split(r"[/\\]", name) if step not in ("", ".", "..")]


def _is_inside(link: Path, root: Path) -> bool:
    return Path(os.path.realpath(link)).is_relative_to(root)
