"""Decide which platform made a download, from all of its names, and list its students."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.classroom.download import blackboard, canvas, gradescope, moodle, plain
from grader.classroom.download.listing import PLAIN, Listing, Student, is_hidden, squashed
from grader.classroom.download.tree import open_tree
from grader.errors import GraderError

Reader = Callable[[Listing, set[str]], Iterator[Student]]  # adds to the set each path that it accounts for


class Roster(NamedTuple):
    download: Path
    students: list[Student]
    strays: list[str]  # files that belong to nobody

    @property
    def platform(self) -> str:
        return self.students[0].platform


def read_roster(path: Path, out: Path, exercise: str, parts: Collection[str]) -> Roster:
    """The class at `path`, or in the platform's zip that is all there is at `path`."""
    roster = _read(path, out, exercise, parts)
    sources = [path / source for student in roster.students for source in student.sources]
    if roster.platform == PLAIN and len(sources) == 1 and sources[0].suffix == ".zip" and path.is_dir():
        with suppress(GraderError):
            inner = _read(sources[0], out, exercise, parts)
            if inner.platform != PLAIN or plain.CLASS_NAME.fullmatch(sources[0].stem):
                return inner
    return roster


def _read(path: Path, out: Path, exercise: str, parts: Collection[str]) -> Roster:
    functions = {squashed(part.partition(".")[0]) for part in parts}
    listing = Listing(open_tree(path, out), "", exercise, functions, {}).at("")
    strays: list[str] = []
    while inner := _unwrapped(listing, out):
        strays += [listing.folder + name for name, is_folder in listing.names.items() if not is_folder]
        listing = inner
    students, claimed = _from_a_platform(listing) or _run(plain.students, listing)
    if not students:
        raise GraderError(
            "No students were found there. Give a folder or zip with one folder, zip, script or notebook "
            f"for each student. To grade one submission, run: grade {exercise} PATH"
        )
    for name, is_folder in listing.tree.list(listing.folder).items():
        is_worth_telling = not is_hidden(name) or (is_folder and name not in ("__MACOSX", ".git"))
        if is_worth_telling and listing.folder + name not in claimed:
            strays.append(listing.folder + name)
    return Roster(path, students, strays)


def _from_a_platform(listing: Listing) -> tuple[list[Student], set[str]] | None:
    """The reading that accounts for most of the work, if any platform's does."""
    if gradescope.METADATA in listing.names:
        return _run(gradescope.students, listing)
    # A student's own file name may look like any platform's. Canvas's are the easiest to match by chance.
    readings = [_run(platform.students, listing) for platform in (moodle, blackboard, canvas)]
    students, claimed = max(readings, key=lambda reading: (len(reading[1]), len(reading[0])))
    others = sum(listing.folder + name not in claimed for name in listing.work)
    is_unmistakable = bool(students) and students[0].platform != "Canvas"
    if len(claimed) > others or (len(claimed) == others and is_unmistakable):
        return students, claimed
    return None


def _run(reader: Reader, listing: Listing) -> tuple[list[Student], set[str]]:
    claimed: set[str] = set()
    return sorted(reader(listing, claimed), key=lambda student: student.id), claimed


def _unwrapped(listing: Listing, out: Path) -> Listing | None:
    """The inside of the only folder, if that is the class."""
    work = listing.work
    if len(work) != 1 or not listing.names[work[0]] or _from_a_platform(listing):
        return None
    if (out / "results" / f"{work[0][:200]}.json").is_file():
        return None  # a student who was graded before
    inner = listing.at(f"{listing.folder}{work[0]}/")
    return inner if _from_a_platform(inner) or plain.is_class(inner) else None
