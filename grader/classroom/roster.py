"""Work out who handed in what, from the names that each learning platform gives to files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from os.path import commonprefix, splitext
from typing import NamedTuple

from grader.child.protocol import plain_name
from grader.classroom.tree import Tree
from grader.errors import GraderError
from grader.submission.reading import CODE

FOREIGN_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2")
WORK = (*CODE, ".zip", *FOREIGN_ARCHIVES)
METADATA = "submission_metadata.yml"

CANVAS = re.compile(
    r"(?:(?P<late_too>late_)?anon_(?P<anonymous>[a-z0-9]+)|(?P<name>.*?)(?P<late>_late)?_(?P<id>\d+))"
    r"_(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)",
    re.IGNORECASE | re.DOTALL,
)
CANVAS_RENAMING = re.compile(r"(-\d+)?(-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})?(?=\.\w+$)")
MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_+assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL)
BLACKBOARD = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<when>\d[\d-]+)(?:_(?P<file>.+)|\.txt)", re.DOTALL)


class Student(NamedTuple):
    id: str
    name: str
    sources: dict[str, str]  # a path in the download -> the name it has in the submission, if it is a file
    late: bool | None = None  # None where the platform does not say
    attempt: str = ""  # which one is graded


class Roster(NamedTuple):
    platform: str
    students: list[Student]
    strays: list[str]  # files that belong to nobody


class _Listing(NamedTuple):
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


Reader = Callable[[_Listing, set[str]], Iterator[Student]]  # adds to the set each path that it accounts for


def read_roster(tree: Tree, exercise: str, parts: Collection[str]) -> Roster:
    words = {plain_name(word) for word in (exercise, "exercises", *parts)}
    listing = _Listing(tree, "", tree.list(""), words)
    strays: list[str] = []
    while inner := _unwrapped(listing):
        strays += [listing.folder + name for name, is_folder in listing.names.items() if not is_folder]
        listing = inner
    readers: dict[str, Reader] = {
        "Gradescope": _gradescope,
        "Moodle": _moodle,
        "Blackboard": _blackboard,
        "Canvas": _canvas,
        "folder": _plain,
    }
    for platform, reader in readers.items():
        claimed: set[str] = set()
        if students := sorted(reader(listing, claimed), key=lambda student: student.id):
            strays += [path for name in listing.names if (path := listing.folder + name) not in claimed]
            return Roster(platform, students, strays)
    raise GraderError(
        "No students were found there. Give a folder or zip with one folder, zip, "
        "script or notebook for each "
        f"student. To grade one submission, run: grade {exercise} PATH"
    )


def _unwrapped(listing: _Listing) -> _Listing | None:
    """The inside of the only folder, if that is the class and not a class of one."""
    work = [name for name in listing.names if listing.names[name] or listing.is_work(name)]
    if len(work) != 1 or not listing.names[work[0]] or MOODLE.fullmatch(work[0]) or METADATA in listing.names:
        return None
    folder = f"{listing.folder}{work[0]}/"
    inner = listing._replace(folder=folder, names=listing.tree.list(folder))
    if METADATA in inner.names or any(map(inner.matching, (CANVAS, MOODLE, BLACKBOARD))):
        return inner
    is_class = sum(map(inner.is_work, inner.names)) > 1 and not any(map(inner.is_course_word, inner.names))
    return inner if is_class else None


def _plain(listing: _Listing, claimed: set[str]) -> Iterator[Student]:
    names = [name for name, is_folder in listing.names.items() if is_folder or listing.is_work(name)]
    stems = {name: name if listing.names[name] else splitext(name)[0] for name in names}
    uses = Counter(stems.values())
    for name, stem in stems.items():
        claimed.add(listing.folder + name)
        # Nothing says which of alice/ and alice.zip is the later, so each gets a row.
        yield Student(stem if uses[stem] == 1 else name, "", {listing.folder + name: name})


def _canvas(listing: _Listing, claimed: set[str]) -> Iterator[Student]:
    by_user: dict[str, dict[str, re.Match[str]]] = defaultdict(dict)
    for path, match in listing.matching(CANVAS).items():
        if not listing.names[match[0]]:
            by_user[match["id"] or match["anonymous"]][path] = match
    if any(len({match["name"] for match in files.values()}) > 1 for files in by_user.values()):
        return  # the numbers are something else, such as a date
    for user, files in by_user.items():
        claimed.update(files)
        uploads = sorted(
            (int(match["upload"]), path, match["file"]) for path, match in files.items() if match["file"]
        )
        latest = _latest_uploads(uploads, listing)
        counted = [files[path] for path in latest] or list(files.values())
        late = any(match["late"] or match["late_too"] for match in counted)
        attempt = ", ".join(match["file"] for match in counted if match["file"])
        left_out = (
            f" (the latest; {len(uploads) - len(latest)} earlier left out)"
            if len(latest) < len(uploads)
            else ""
        )
        yield Student(user, counted[0]["name"] or "", latest, late, attempt + left_out)


def _latest_uploads(uploads: list[tuple[int, str, str]], listing: _Listing) -> dict[str, str]:
    """Undo Canvas's renaming of a resubmitted file, and keep only the last attempt if there are several."""
    given = {name for _, _, name in uploads}
    original = {name: CANVAS_RENAMING.sub("", name, 1) for name in given}
    uses = Counter(original.values())
    # part-1.py and part-2.py, with no part.py, are two files rather than two attempts.
    original = {
        name: old if uses[old] == 1 or old in given or listing.is_course_word(old) else name
        for name, old in original.items()
    }
    while repeats := [
        (a[0], b[0])
        for n, a in enumerate(uploads)
        for b in uploads[n + 1 :]
        if original[a[2]] == original[b[2]] and a[0] < b[0]
    ]:
        # Uploads are numbered in order, so one attempt ends at the widest gap before a name comes again.
        first, second = repeats[0]
        numbers = [number for number, _, _ in uploads if first <= number <= second]
        start = max(pairwise(numbers), key=lambda pair: (pair[1] - pair[0], pair[1]))[1]
        uploads = [upload for upload in uploads if upload[0] >= start]
    return {path: original[name] for _, path, name in uploads}


def _moodle(listing: _Listing, claimed: set[str]) -> Iterator[Student]:
    students: dict[str, Student] = {}
    for path, match in listing.matching(MOODLE).items():
        claimed.add(path)
        participant = match["id"] or match["name"]
        students.setdefault(participant, Student(participant, match["name"], {})).sources[path] = (
            match["file"] or "text"
        )
    yield from students.values()


def _blackboard(listing: _Listing, claimed: set[str]) -> Iterator[Student]:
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


def _gradescope(listing: _Listing, claimed: set[str]) -> Iterator[Student]:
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
