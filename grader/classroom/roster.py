"""Work out who handed in what, from the names that each learning platform gives to files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from os.path import commonprefix, splitext
from typing import NamedTuple

from grader.child.protocol import plain_name
from grader.classroom import canvas
from grader.classroom.listing import Listing, Student
from grader.classroom.tree import Tree
from grader.errors import GraderError
from grader.submission.litter import is_litter

METADATA = "submission_metadata.yml"

MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_+assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL)
BLACKBOARD = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<when>\d[\d-]+)(?:_(?P<file>.+)|\.txt)", re.DOTALL)


class Roster(NamedTuple):
    platform: str
    students: list[Student]
    strays: list[str]  # files that belong to nobody


Reader = Callable[[Listing, set[str]], Iterator[Student]]  # adds to the set each path that it accounts for


def read_roster(tree: Tree, exercise: str, parts: Collection[str]) -> Roster:
    words = {plain_name(word) for word in (exercise, "exercises", *parts)}
    listing = Listing(tree, "", _visible(tree, ""), words)
    strays: list[str] = []
    while inner := _unwrapped(listing):
        strays += [listing.folder + name for name, is_folder in listing.names.items() if not is_folder]
        listing = inner
    readers: dict[str, Reader] = {
        "Gradescope": _gradescope,
        "Moodle": _moodle,
        "Blackboard": _blackboard,
        "Canvas": canvas.students,
        "folder": _plain,
    }
    for platform, reader in readers.items():
        claimed: set[str] = set()
        if students := sorted(reader(listing, claimed), key=lambda student: student.id):
            strays += [path for name in listing.names if (path := listing.folder + name) not in claimed]
            hidden = [
                name
                for name, is_folder in tree.list(listing.folder).items()
                if is_folder and _is_hidden(name)
            ]
            strays += [listing.folder + name for name in hidden if name not in ("__MACOSX", ".git")]
            return Roster(platform, students, strays)
    raise GraderError(
        "No students were found there. Give a folder or zip with one folder, zip, "
        "script or notebook for each "
        f"student. To grade one submission, run: grade {exercise} PATH"
    )


def _visible(tree: Tree, folder: str) -> dict[str, bool]:
    return {name: is_folder for name, is_folder in tree.list(folder).items() if not _is_hidden(name)}


def _is_hidden(name: str) -> bool:
    return is_litter(name) or name == "venv"


def _unwrapped(listing: Listing) -> Listing | None:
    """The inside of the only folder, if that is the class and not a class of one."""
    work = [name for name in listing.names if listing.names[name] or listing.is_work(name)]
    if len(work) != 1 or not listing.names[work[0]] or MOODLE.fullmatch(work[0]) or METADATA in listing.names:
        return None
    folder = f"{listing.folder}{work[0]}/"
    inner = listing._replace(folder=folder, names=_visible(listing.tree, folder))
    if METADATA in inner.names or any(map(inner.matching, (canvas.ENTRY, MOODLE, BLACKBOARD))):
        return inner
    is_class = sum(map(inner.is_work, inner.names)) > 1 and not any(map(inner.is_course_word, inner.names))
    return inner if is_class else None


def _plain(listing: Listing, claimed: set[str]) -> Iterator[Student]:
    names = [name for name, is_folder in listing.names.items() if is_folder or listing.is_work(name)]
    stems = {name: name if listing.names[name] else splitext(name)[0].removesuffix(".tar") for name in names}
    uses = Counter(stems.values())
    for name, stem in stems.items():
        claimed.add(listing.folder + name)
        # Nothing says which of alice/ and alice.zip is the later, so each gets a row.
        yield Student(stem if uses[stem] == 1 else name, "", {listing.folder + name: name})


def _moodle(listing: Listing, claimed: set[str]) -> Iterator[Student]:
    students: dict[str, Student] = {}
    for path, match in listing.matching(MOODLE).items():
        claimed.add(path)
        participant = match["id"] or match["name"]
        students.setdefault(participant, Student(participant, match["name"], {})).sources[path] = (
            match["file"] or "text"
        )
    yield from students.values()


def _blackboard(listing: Listing, claimed: set[str]) -> Iterator[Student]:
    attempts: dict[str, dict[str, dict[str, str | None]]] = defaultdict(lambda: defaultdict(dict))
    for path, match in listing.matching(BLACKBOARD).items():
        claimed.add(path)
        attempts[match["who"]][match["when"]][path] = match["file"]
    assignment = commonprefix(list(attempts)).rpartition("_")[0]
    for who, times in attempts.items():
        files = times[max(times)]
        receipt = "\n".join(listing.text(path) for path, name in files.items() if not name)
        named = re.search(r"^Name: *(.*) \((.+)\)\s*$", receipt, re.MULTILINE)
        originals = {
            new: old for old, new in re.findall(r"Original filename: *(.*?)\s+Filename: *([^\r\n]*)", receipt)
        }
        sources = {
            path: re.split(r"[/\\]", originals.get(path.rpartition("/")[2], name))[-1]
            for path, name in files.items()
            if name
        }
        user, name = (
            (named[2], named[1])
            if named and who.endswith(named[2])
            else (who.removeprefix(assignment + "_"), "")
        )
        yield Student(user, name, sources, None, f"{max(times)} (attempt {len(times)} of {len(times)})")


def _gradescope(listing: Listing, claimed: set[str]) -> Iterator[Student]:
    if METADATA not in listing.names:
        return
    import yaml

    attempts = defaultdict(list)
    try:
        # The base loader makes only strings, lists and dicts, whatever Ruby types the file names.
        records = yaml.load(
            listing.text(listing.folder + METADATA), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        )
        for name in [
            *records,
            *(name for name in listing.names if listing.is_work(name) and name not in records),
        ]:
            record = records.get(name, {})
            for person in record.get(":submitters") or [{}]:
                user = person.get(":sid") or person.get(":email") or name
                attempts[str(user)].append(
                    (record.get(":created_at", ""), name, str(person.get(":name", "")))
                )
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise GraderError(f"{METADATA} cannot be read ({error}). Export the submissions again.") from error
    claimed.add(listing.folder + METADATA)
    for user, own in attempts.items():
        claimed.update(listing.folder + name for _, name, _ in own)
        when, name, person = max(own)
        sources = {listing.folder + name: name} if name in listing.names else {}
        yield Student(user, person, sources, None, f"{name}, {when[:19]} (attempt {len(own)} of {len(own)})")
