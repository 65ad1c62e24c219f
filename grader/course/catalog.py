"""Find a course and the exercises in it. Listing them imports none."""

from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import GraderError
from grader.files import PACKAGE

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
    live = {path.parent.name for path in course.glob("solutions/*/exercise.py")}
    frozen = {
        path.stem for path in course.glob("checks/*.json") if (course / "exercises" / path.stem).is_dir()
    }
    return sorted(live | frozen)


def load(name: str, chosen: Path | None = None) -> "Definition":
    """An exercise of the course. The built-in ones stay available unless a course was chosen."""
    courses = [find_course(chosen)] + ([] if chosen else [BUILT_IN])
    course = next((course for course in courses if name in exercises_in(course)), None)
    if not course:
        names = ", ".join(sorted({name for course in courses for name in exercises_in(course)}))
        raise GraderError(
            f"There is no exercise or command called {name}. The exercises are {names}; see grade --help."
        )
    if (course / "solutions" / name / "exercise.py").is_file():
        from grader.course.live import Live

        return Live(course, name)
    from grader.course.frozen import Frozen

    return Frozen(course, name)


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
