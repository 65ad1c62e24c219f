"""The entries of a class's download, and the students to whom they belong."""

import re
from collections.abc import Collection
from os.path import splitext
from typing import NamedTuple

from grader.child.protocol import plain_name
from grader.classroom.tree import Tree
from grader.submission.reading import CODE

FOREIGN_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2")
WORK = (*CODE, ".zip", *FOREIGN_ARCHIVES)


class Student(NamedTuple):
    id: str
    name: str
    sources: dict[str, str]  # a path in the download -> the name it has in the submission, if it is a file
    late: bool | None = None  # None where the platform does not say
    attempt: str = ""  # which one is graded


class Listing(NamedTuple):
    tree: Tree
    folder: str
    names: dict[str, bool]
    course_words: Collection[str]  # plain names that mean the exercise or a part, and so no student

    def matching(self, pattern: re.Pattern[str]) -> dict[str, re.Match[str]]:
        """The entries named in a platform's way, or none if most of the work is not."""
        matches = {self.folder + name: match for name in self.names if (match := pattern.fullmatch(name))}
        others = [name for name in self.names if self.is_work(name) and self.folder + name not in matches]
        return matches if len(matches) >= len(others) else {}

    def is_work(self, name: str) -> bool:
        return (self.names[name] or name.lower().endswith(WORK)) and not self.is_course_word(name)

    def is_course_word(self, name: str) -> bool:
        return plain_name(splitext(name)[0]) in self.course_words

    def text(self, path: str) -> str:
        entry = next(iter(self.tree.entries(path, "")))
        with entry.open() as file:
            return file.read(200 << 20).decode("utf-8-sig", errors="replace")
