"""Write a course's files: the stubs for `init`, a new exercise, or a handout."""

import keyword
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from grader.course import trust
from grader.errors import GraderError
from grader.files import PACKAGE, read_tree, write_new

COMMON = "common"  # the folder in exercises/ that is provided to every exercise
BACKUP = re.compile(r"(~|#|\.(bak|orig|old|swp|tmp|pyc|asv)|\.(py|m|ipynb)\.[^/]*)$")  # may hold an answer


def student_files(course: Path, names: Iterable[str], octave: bool) -> dict[str, bytes]:
    files = read_tree(course, f"exercises/{COMMON}")
    for name in names:
        files |= read_tree(course, f"exercises/{name}") | read_tree(course, f"data/{name}")
    files |= {f"exercises/{page.name}": page.read_bytes() for page in course.glob("exercises/*.md")}
    return {
        name: content
        for name, content in files.items()
        if (octave or not ("/octave/" in name or name.endswith(".m"))) and not BACKUP.search(name)
    }


def new_exercise(course: Path, name: str) -> list[str]:
    if (
        not re.fullmatch(r"[A-Za-z][\w-]*", name)
        or keyword.iskeyword(name)
        or name in {*sys.stdlib_module_names, "grader", "numpy", COMMON}
    ):
        raise GraderError(
            f"{name} cannot name an exercise. Use letters and digits, such as hw1, "
            "and no Python module's name."
        )
    for folder in (course / "exercises" / name, course / "solutions" / name):
        if folder.exists():
            raise GraderError(f"{folder} exists already. Choose another name.")
    template = read_tree(PACKAGE / "course" / "template")
    files = {
        file.replace("/", f"/{name}/", 1).removesuffix(".in"): content.replace(b"@NAME@", name.encode())
        for file, content in template.items()
    }
    if not any(course.glob("solutions/*/exercise.py")):  # all its code is then the user's own
        trust.trust(course)
    return write_new(course, files)
