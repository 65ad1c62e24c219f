"""Find a course and the exercises in it. Listing them imports none."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from grader.course import trust
from grader.errors import GraderError
from grader.files import PACKAGE, read_tree

if TYPE_CHECKING:
    from grader.course.key import Definition
    from grader.course.live import Live

BUILT_IN = PACKAGE / "builtin" if (PACKAGE / "builtin").is_dir() else PACKAGE.parent  # a wheel, or a checkout


def find_course(chosen: Path | None = None) -> Path:
    """The chosen course, else the one that the current folder is in, else the built-in one."""
    if chosen:
        if not exercises_in(chosen):
            raise GraderError(
                f"{chosen} is not a course: it has no solutions/NAME/exercise.py and no checks/NAME.json."
            )
        return chosen.resolve()
    return enclosing_course() or BUILT_IN


def enclosing_course() -> Path | None:
    here = Path.cwd()
    # Loading a course runs its code, so look no further up than exercises/NAME/octave.
    inside = [
        parent
        for parent in here.parents[:3]
        if here.relative_to(parent).parts[0] in ("exercises", "solutions", "data")
    ]
    return next((folder for folder in (here, *inside) if exercises_in(folder)), None)


def exercises_in(course: Path) -> list[str]:
    """In the course's order: hw2 comes before hw10."""
    live = {path.parent.name for path in course.glob("solutions/*/exercise.py")}
    frozen = {
        path.stem for path in course.glob("checks/*.json") if (course / "exercises" / path.stem).is_dir()
    }
    return sorted(live | frozen, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(9), name))


def load(name: str, chosen: Path | None = None, work: Path | None = None) -> "Definition":
    """An exercise of the course. The built-in ones stay available unless a course was chosen.

    `work` is the submission that it is for, if there is one.
    """
    course = course_with(name, chosen)
    if not (course / "solutions" / name / "exercise.py").is_file():
        from grader.course.frozen import Frozen

        return Frozen(course, name)
    from grader.course.live import Live

    if chosen and course != BUILT_IN:
        trust.trust(course)
    return Live(course if chosen or course == BUILT_IN else _safe_to_run(course, name, work), name)


def course_with(name: str, chosen: Path | None) -> Path:
    courses = [find_course(chosen)] + ([] if chosen else [BUILT_IN])
    if course := next((course for course in courses if name in exercises_in(course)), None):
        return course
    names = ", ".join(sorted({name for course in courses for name in exercises_in(course)}))
    raise GraderError(
        f"There is no exercise or command called {name}. The exercises are {names}; see grade --help."
    )


def _safe_to_run(course: Path, name: str, work: Path | None) -> Path:
    """Loading a course runs its code and sets the marks, and one that was only found may be a student's."""
    if trust.is_trusted(course):
        return course
    is_built_in = name in exercises_in(BUILT_IN)
    if is_built_in and read_tree(course, f"solutions/{name}") == read_tree(BUILT_IN, f"solutions/{name}"):
        return BUILT_IN  # a clone of this project
    if is_built_in or (work and _is_one_with(course, work.resolve())):
        raise GraderError(
            f"{course} has its own solutions/{name}, and you have not used it as a course before. "
            "Its code would run with all your rights, and would set the marks. "
            f'If it is your course, add --course "{course}" this once. '
            f"If it is a student's work, go to another folder and run: grade {name} PATH"
        )
    return course


def _is_one_with(course: Path, work: Path) -> bool:
    """Whether the work and the course could have been handed in together."""
    folder = work if work.is_dir() else work.parent
    return course.is_relative_to(folder) or folder.is_relative_to(course / "exercises")


def with_solutions(definition: "Definition") -> "Live":
    from grader.course.live import Live

    if not isinstance(definition, Live):
        raise GraderError(
            f"This needs the solutions of {definition.name}, but {definition.course} is a handout. "
            "Give the full course with --course DIR."
        )
    return definition


def secrets(course: Path) -> list[Path]:
    """What student code must not read, even where it lies among Python's libraries."""
    return [home / folder for home in {course, BUILT_IN} for folder in ("solutions", "checks")]


def default_submission(exercise: str) -> Path:
    return next((path for path in (Path("exercises", exercise), Path(exercise)) if path.is_dir()), Path())
