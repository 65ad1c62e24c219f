"""Read a folder, file or zip into memory, within limits, with code in one encoding."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from grader.errors import BadSubmission
from grader.submission.code import as_utf8

if TYPE_CHECKING:
    from zipfile import ZipFile

SIZE_LIMIT = 50 << 20  # unpacked
FILE_LIMIT = 2_000
DEPTH_LIMIT = 20
CODE_LIMIT = 2 << 20  # all the code together, without a notebook's outputs
ZIP_DEPTH_LIMIT = 3

CODE = (".py", ".ipynb", ".m")
LITTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv", "Thumbs.db", "desktop.ini"}


class Entry(NamedTuple):
    """A file that has not been read yet."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]


class Submission(NamedTuple):
    files: dict[str, bytes]  # code is UTF-8 with plain newlines, and a notebook has become a script
    unreadable: dict[str, str]  # name -> why

    def text(self, name: str) -> str:
        return self.files.get(name, b"").decode(errors="replace")


def read_submission(path: Path) -> Submission:
    if path.is_dir():
        return read_entries(folder_entries(path))
    if not path.is_file() or path.suffix.lower() not in (*CODE, ".zip"):
        raise BadSubmission(f"{path} is not a folder, or a .py, .ipynb, .m or .zip file. Give one of those.")
    submission = read_entries([file_entry(path, path.name)])
    if submission.unreadable and not submission.files:
        raise BadSubmission(" ".join(submission.unreadable.values()))
    return submission if path.suffix.lower() == ".zip" else _with_neighbours(path, submission)


def read_entries(entries: Iterable[Entry]) -> Submission:
    reader = _Reader()
    reader.add(entries)
    return Submission(dict(sorted(reader.files.items())), reader.unreadable)


def file_entry(path: Path, name: str) -> Entry:
    return Entry(name, path.stat().st_size, lambda: path.open("rb"))


def folder_entries(folder: Path, prefix: str = "", root: Path | None = None) -> Iterator[Entry]:
    """The files below `folder`. A link that leads outside it is left out: it could point at the answers."""
    root = root or folder.resolve()
    for path in sorted(folder.iterdir()):
        if is_litter(path.name) or (path.is_symlink() and (path.is_dir() or not _is_inside(path, root))):
            continue
        if path.is_file():
            yield file_entry(path, prefix + path.name)
        elif path.is_dir() and not any((path / sign).exists() for sign in ("pyvenv.cfg", "conda-meta")):
            _check_depth(prefix)
            yield from folder_entries(path, f"{prefix}{path.name}/", root)


def zip_entries(archive: "ZipFile", prefix: str = "") -> list[Entry]:
    """A zip's files, under names that cannot lead out of a folder."""
    members = [
        ("/".join(steps_of(member.filename)), member)
        for member in archive.infolist()
        if not member.filename.endswith(("/", "\\"))
    ]
    environments = tuple(
        name.removesuffix("pyvenv.cfg") for name, _ in members if name.endswith("/pyvenv.cfg")
    )
    return [
        Entry(prefix + name, member.file_size, partial(archive.open, member))
        for name, member in members
        if name and not name.startswith(environments) and not any(map(is_litter, name.split("/")))
    ]


def steps_of(name: str) -> list[str]:
    return [step for step in re.split(r"[/\\]", name) if step not in ("", ".", "..")]


def is_litter(name: str) -> bool:
    return name.startswith(".") or name in LITTER


class _Reader:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.unreadable: dict[str, str] = {}
        self._folders: set[str] = set()
        self._count = self._size = self._code = 0

    def add(self, entries: Iterable[Entry], zips: int = 0) -> None:
        for entry in entries:
            self._count, self._size = self._count + 1, self._size + entry.size
            _check(self._count <= FILE_LIMIT, f"has more than {FILE_LIMIT:,} files")
            _check(self._size <= SIZE_LIMIT, f"is larger than {SIZE_LIMIT >> 20} MB when unpacked")
            _check_depth(entry.name)
            try:
                with entry.open() as file:
                    self._add(entry.name, file.read(entry.size), zips)
            except (BadSubmission, MemoryError):
                raise
            except Exception as error:  # zipfile and its decompressors have many ways to say "damaged"
                if isinstance(error, OSError) and error.errno:
                    raise  # the machine's fault, not the student's
                self.unreadable[entry.name] = (
                    f"{entry.name} cannot be opened ({error}). Save or zip it again."
                )

    def _add(self, name: str, content: bytes, zips: int) -> None:
        stem, suffix = os.path.splitext(name)
        suffix = suffix.lower()
        if suffix == ".zip":
            import io
            from zipfile import ZipFile

            _check(zips < ZIP_DEPTH_LIMIT, f"has zips nested more than {ZIP_DEPTH_LIMIT} deep")
            self.add(zip_entries(ZipFile(io.BytesIO(content)), name + "/"), zips + 1)
            return
        if suffix in CODE:
            name, content = stem + suffix, as_utf8(suffix, content)
            self._code += len(content)
            _check(self._code <= CODE_LIMIT, f"has more than {CODE_LIMIT >> 20} MB of code")
        self._claim(name)
        self.files[name] = content

    def _claim(self, name: str) -> None:
        """A zip can hold names that no folder can."""
        steps = name.split("/")
        if steps != steps_of(name.replace("\\", "_")) or "\0" in name:
            raise ValueError("its name is not a file's")
        folders = {"/".join(steps[:depth]) for depth in range(1, len(steps))}
        if name in self._folders or name in self.files or folders & self.files.keys():
            raise ValueError("something else in the submission has the same name")
        if len(os.fsencode(name)) > 1000 or any(len(os.fsencode(step)) > 255 for step in steps):
            raise ValueError("its name is too long")
        if os.name == "nt" and re.search(r'[<>:"|?*\x00-\x1f]', name):
            raise ValueError("Windows does not allow its name")
        self._folders |= folders


def _with_neighbours(path: Path, submission: Submission) -> Submission:
    """Add what lies beside a single file and is used by its code: modules, functions and data."""
    neighbours = [p for p in sorted(path.parent.iterdir()) if p != path and not p.is_symlink()]
    while True:
        code = "\n".join(submission.text(name) for name in submission.files if name.endswith(CODE))
        entries = [file_entry(path, path.name)]
        for other in (p for p in neighbours if _is_used(p, code)):
            entries += (
                folder_entries(other, other.name + "/") if other.is_dir() else [file_entry(other, other.name)]
            )
        larger = read_entries(entries)
        if larger.files.keys() == submission.files.keys():
            return submission
        submission = larger


def _is_used(path: Path, code: str) -> bool:
    if path.stem not in code or is_litter(path.name) or path.suffix.lower() in (".ipynb", ".zip"):
        return False
    if path.is_dir() or path.suffix == ".py":
        return bool(
            re.search(rf"^[ \t]*(from \.*|import (.*, *)?){re.escape(path.stem)}\b", code, re.MULTILINE)
        )
    return path.is_file() and (f"{path.stem}(" if path.suffix == ".m" else path.name) in code


def _is_inside(link: Path, root: Path) -> bool:
    return Path(os.path.realpath(link)).is_relative_to(root)


def _check_depth(name: str) -> None:
    _check(name.count("/") <= DEPTH_LIMIT, f"has folders nested more than {DEPTH_LIMIT} deep")


def _check(within_limit: bool, otherwise: str) -> None:
    if not within_limit:
        raise BadSubmission(f"The submission {otherwise}. Hand in a folder that holds just this exercise.")
