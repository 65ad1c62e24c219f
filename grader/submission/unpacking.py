"""Read a submission's files into memory, byte for byte, opening each zip among them."""

import io
import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from grader.errors import BadSubmission
from grader.submission.entries import Entry, steps_of, zip_entries
from grader.submission.limits import FILE_LIMIT, PACKED_LIMIT, SIZE_LIMIT, ZIP_DEPTH_LIMIT, check, check_depth

CODE = (".py", ".ipynb", ".m")


class Unpacked(NamedTuple):
    files: dict[str, bytes]  # as the student saved them
    unreadable: dict[str, str]  # name -> why


def unpack(entries: Iterable[Entry]) -> Unpacked:
    reader = _Reader()
    reader.add(entries)
    return Unpacked(dict(sorted(reader.files.items())), reader.unreadable)


def cannot_open(name: str, error: Exception) -> str:
    return f"{name} cannot be opened ({error}). Save or zip it again."


class _Reader:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.unreadable: dict[str, str] = {}
        self._folders: set[str] = set()
        self._count = self._size = self._zip_count = self._zip_size = 0

    def add(self, entries: Iterable[Entry], zips: int = 0) -> None:
        for entry in entries:
            check_depth(entry.name)
            try:
                if entry.name.lower().endswith(".zip"):
                    self._add_zip(entry, zips)
                else:
                    self._add_file(entry)
            except (BadSubmission, MemoryError):
                raise
            except Exception as error:  # zipfile and its decompressors have many ways to say "damaged"
                if isinstance(error, OSError) and error.errno:
                    raise  # the machine's fault, not the student's
                self.unreadable[entry.name] = cannot_open(entry.name, error)

    def _add_zip(self, entry: Entry, zips: int) -> None:
        """What is in a zip counts towards the limits on files, so the zip itself does not."""
        from zipfile import ZipFile

        self._zip_count, self._zip_size = self._zip_count + 1, self._zip_size + entry.size
        check(zips < ZIP_DEPTH_LIMIT, f"has zips nested more than {ZIP_DEPTH_LIMIT} deep")
        check(self._zip_count <= FILE_LIMIT, f"has more than {FILE_LIMIT:,} zips")
        check(self._zip_size <= PACKED_LIMIT, f"has more than {PACKED_LIMIT >> 20} MB of zips")
        self.add(zip_entries(ZipFile(io.BytesIO(_content(entry))), entry.name + "/"), zips + 1)

    def _add_file(self, entry: Entry) -> None:
        self._count, self._size = self._count + 1, self._size + entry.size
        check(self._count <= FILE_LIMIT, f"has more than {FILE_LIMIT:,} files")
        check(self._size <= SIZE_LIMIT, f"is larger than {SIZE_LIMIT >> 20} MB when unpacked")
        stem, suffix = os.path.splitext(entry.name)
        name = stem + suffix.lower() if suffix.lower() in CODE else entry.name
        self._claim(name)
        self.files[name] = _content(entry)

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


def _content(entry: Entry) -> bytes:
    with entry.open() as file:
        return file.read(entry.size)
