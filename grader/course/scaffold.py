"""Write a course's files: the stubs for `init`, a new exercise, or a handout."""

import keyword
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import GraderError
from grader.files import PACKAGE, read_tree, write_new, write_whole

if TYPE_CHECKING:
    from grader.course.live import Live

BACKUP = re.compile(
    r"(~|#|\.(bak|orig|old|swp|tmp|pyc|asv)|\.(py|m|ipynb)\.[^/]*)$"
)  # which may hold an answer


def student_files(course: Path, names: Iterable[str], octave: bool) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name in names:
        files |= read_tree(course, f"exercises/{name}") | read_tree(course, f"data/{name}")
    files |= {f"exercises/{page.name}": page.read_bytes() for page in course.glob("exercises/*.md")}
    return {
        name: content
        for name, content in files.items()
        if (octave or "/octave/" not in name) and not BACKUP.search(name)
    }


def new_exercise(course: Path, name: str) -> list[str]:
    if (
        not re.fullmatch(r"[A-Za-z][\w-]*", name)
        or keyword.iskeyword(name)
        or name in {*sys.stdlib_module_names, "grader", "numpy"}
    ):
        raise GraderError(
            f"{name} cannot name an exercise. Use letters and digits, such as ex3, "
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
    return write_new(course, files)


def write_handout(definition: "Live", out: Path, seed: int) -> None:
    from grader.course.frozen import freeze
    from grader.submission.finding import find_parts
    from grader.submission.reading import Submission

    files = student_files(definition.course, [definition.name], octave=True)
    # An instructor who has tried the exercise in place has left answers among the stubs.
    for language in ((".py", ".ipynb"), (".m",)):
        stubs = Submission({name: content for name, content in files.items() if name.endswith(language)}, {})
        for place in find_parts(
            stubs, definition.name, [part.name for part in definition.exercise.parts]
        ).places.values():
            raise GraderError(
                f"{definition.course / place.file} has code in {place.function}, which may be a solution. "
                "Leave only its description and the line that says it is not written."
            )
    is_handout = any(out.glob("checks/*.json")) and not (out / "solutions").exists()
    if out.is_dir() and not is_handout and any(not path.name.startswith(".") for path in out.iterdir()):
        raise GraderError(
            f"{out} holds other files. Give --out a new folder, or an earlier handout to add to."
        )
    for name, content in files.items():
        if (out / name).exists() and (out / name).read_bytes() != content:
            raise GraderError(
                f"{out / name} differs from the course's, and may be someone's work. Remove it, "
                "or use a new folder."
            )
    write_whole(out / "checks" / f"{definition.name}.json", freeze(definition, seed))
    write_new(out, files)
