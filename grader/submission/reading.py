"""Read a folder, file or zip as a submission, with its code in one encoding."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from grader.errors import BadSubmission
from grader.submission.code import as_utf8
from grader.submission.entries import Entry, file_entry, folder_entries
from grader.submission.limits import CODE_LIMIT, check
from grader.submission.litter import is_litter
from grader.submission.unpacking import CODE, Unpacked, cannot_open, unpack

__all__ = ["CODE", "Submission", "as_submission", "is_litter", "read_entries", "read_submission"]


class Submission(NamedTuple):
    files: dict[str, bytes]  # code is UTF-8 with plain newlines, and a notebook has become a script
    unreadable: dict[str, str]  # name -> why

    def text(self, name: str) -> str:
        return self.files.get(name, b"").decode(errors="replace")


def read_submission(path: Path) -> Submission:
    if not path.exists():
        raise BadSubmission(f"{path} does not exist. Give the folder or file that holds your work.")
    if path.is_dir():
        return read_entries(folder_entries(path))
    if not path.is_file() or path.suffix.lower() not in (*CODE, ".zip"):
        raise BadSubmission(f"{path} is not a folder, or a .py, .ipynb, .m or .zip file. Give one of those.")
    entry = file_entry(path, path.name)
    submission = read_entries([entry])
    if submission.unreadable and not submission.files:
        raise BadSubmission(" ".join(submission.unreadable.values()))
    return submission if path.suffix.lower() == ".zip" else with_neighbours(entry, path.parent, submission)


def read_entries(entries: Iterable[Entry]) -> Submission:
    return as_submission(unpack(entries))


def as_submission(unpacked: Unpacked) -> Submission:
    files, unreadable, code_size = {}, dict(unpacked.unreadable), 0
    for name, content in unpacked.files.items():
        suffix = os.path.splitext(name)[1]
        if suffix in CODE:
            try:
                content = as_utf8(suffix, content)
            except ValueError as error:
                unreadable[name] = cannot_open(name, error)
                continue
            code_size += len(content)
            check(code_size <= CODE_LIMIT, f"has more than {CODE_LIMIT >> 20} MB of code")
        files[name] = content
    return Submission(files, unreadable)


def with_neighbours(entry: Entry, folder: Path, submission: Submission) -> Submission:
    """Add what lies beside a single file and is used by its code: modules, functions and data."""
    neighbours = [p for p in sorted(folder.iterdir()) if p.name != entry.name and not p.is_symlink()]
    while True:
        code = "\n".join(submission.text(name) for name in submission.files if name.endswith(CODE))
        entries = [entry]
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
