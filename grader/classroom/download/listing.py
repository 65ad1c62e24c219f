"""The entries of a class's download, and the students to whom they belong."""

import re
from collections.abc import Collection
from os.path import splitext
from typing import NamedTuple

from grader.classroom.download.tree import Tree
from grader.submission.litter import is_litter
from grader.submission.unpacking import CODE

FOREIGN_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2")
WORK = (*CODE, ".zip", *FOREIGN_ARCHIVES)
PLAIN = "folder"  # the platform of a download that no platform made


class Student(NamedTuple):
    id: str
    name: str
    sources: dict[str, str]  # a path in the download -> the name it has in the submission, if it is a file
    late: bool | None = None  # None where the platform does not say
    attempt: str = ""  # which one is graded
    platform: str = PLAIN
    order: str = ""  # sorts a student's attempts from first to last, where the platform tells
    return_as: str = ""  # the name under which the platform takes a feedback page back


class Listing(NamedTuple):
    tree: Tree
    folder: str
    exercise: str
    functions: Collection[str]  # the exercise's, each as `squashed` spells it
    names: dict[str, bool]  # whether each is a folder

    def at(self, folder: str) -> "Listing":
        names = {name: is_folder for name, is_folder in self.tree.list(folder).items() if not is_hidden(name)}
        return self._replace(folder=folder, names=names)

    @property
    def work(self) -> list[str]:
        """The entries that could each be a student's."""
        return [
            name
            for name, is_folder in self.names.items()
            if is_folder or (name.lower().endswith(WORK) and not self.is_course_word(name))
        ]

    def matching(self, pattern: re.Pattern[str]) -> dict[str, re.Match[str]]:
        return {self.folder + name: match for name in self.names if (match := pattern.fullmatch(name))}

    def is_course_word(self, name: str) -> bool:
        """Whether the name means the exercise or a part, and so no student."""
        return squashed(splitext(name)[0]) in (squashed(self.exercise), "exercises", *self.functions)

    def text(self, path: str) -> str:
        entry = next(iter(self.tree.entries(path, "")))
        with entry.open() as file:
            return file.read(200 << 20).decode("utf-8-sig", errors="replace")


def is_hidden(name: str) -> bool:
    return is_litter(name) or name == "venv"


def squashed(name: str) -> str:
    """The spelling that computeCost and compute_cost share, and "Roe, Ann" and roeann."""
    return re.sub(r"[\W_]", "", name).casefold()
