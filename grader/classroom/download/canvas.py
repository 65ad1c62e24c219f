"""Canvas's download: flat files called NAME[_LATE]_USER_UPLOAD_FILE."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from grader.classroom.download.listing import Listing, Student

# The first ids in a name are Canvas's. All that follows them is the student's own, whatever it looks like.
ENTRY = re.compile(
    r"(?P<before>.*?)_(?P<ids>(?:\d+|(?<=anon_)[a-z0-9]+)_(?:\d+_.+|(?:text|link)\.html))",
    re.IGNORECASE | re.DOTALL,
)
IDS = re.compile(r"(\w+?)_(?:(\d+)_(.+)|((?:text|link)\.html))", re.DOTALL)
LATE = re.compile(r"_late$|^late_(?=anon$)", re.IGNORECASE)
RENAMING = re.compile(r"(-\d+)?(-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})?(?=\.\w+$)")

_YEAR, _DAY, _MONTH = r"20[0-4]\d", r"(0?[1-9]|[12]\d|3[01])", r"(0?[1-9]|1[0-2])"
DATE = re.compile(
    rf"{_YEAR}_{_DAY}|{_DAY}_{_DAY}|{_MONTH}_{_YEAR}|({_YEAR}[01]\d[0-3]\d|[0-3]\d[0-3]\d{_YEAR})_\d{{1,6}}"
    rf"|\d+_({_YEAR}[01]\d[0-3]\d|0\d*)|0\d*_\d+"
)


class Upload(NamedTuple):
    number: int  # in the order of uploading; 0 for a text or link entry
    user: str
    name: str
    late: bool
    file: str
    path: str
    ids: str  # the user and the number, as they are written


def students(listing: Listing, claimed: set[str]) -> Iterator[Student]:
    readings = [
        list(_readings(path, match["before"], match["ids"]))
        for path, match in listing.matching(ENTRY).items()
        if not listing.names[match[0]]
    ]
    usual = Counter(_widths(options[0]) for options in readings if len(options) == 1)
    # A name may end in digits and a file may start with them. Ids are long, and alike within a class.
    found = [max(options, key=lambda each: _likeness(each, usual)) for options in readings]
    if not _are_canvas_ids(found):
        return
    by_user = defaultdict(list)
    for upload in found:
        by_user[upload.user].append(upload)
    for user, uploads in by_user.items():
        claimed.update(upload.path for upload in uploads)
        yield _student(user, uploads, listing)


def _student(user: str, uploads: list[Upload], listing: Listing) -> Student:
    originals = _original_names({upload.file for upload in uploads}, listing)
    latest = _latest_attempt(sorted(uploads), originals)
    attempt = ", ".join(upload.file for upload in latest)
    if len(latest) < len(uploads):
        attempt += f" (the latest; {len(uploads) - len(latest)} earlier left out)"
    last, sources = latest[-1], {upload.path: originals[upload.file] for upload in latest}
    order = f"{last.number:020}" if last.number else ""
    return Student(user, last.name, sources, last.late, attempt, "Canvas", order, _return_name(last))


def _return_name(upload: Upload) -> str:
    """Canvas takes the first two numbers in the name for the user and one of their files."""
    if not (upload.name and upload.number):
        return ""
    name = re.sub(r"(^|_)\d+(?=_|$)", "", upload.name) or "student"
    return f"{name}{'_LATE' if upload.late else ''}_{upload.ids}_feedback.html"


def _readings(path: str, before: str, rest: str) -> Iterator[Upload]:
    """Each way to take two ids from the first run of numbers."""
    while (ids := IDS.fullmatch(rest)) and (ids[1].isdigit() or before.endswith("anon")):
        name = LATE.sub("", before)
        is_late, is_anonymous = name != before, name == "anon"
        number, file = ids[2] or "", ids[3] or ids[4]
        yield Upload(
            int(number or 0), ids[1], "" if is_anonymous else name, is_late, file, path, f"{ids[1]}_{number}"
        )
        if is_late or is_anonymous:
            return  # the ids come straight after either word
        before, rest = f"{before}_{ids[1]}", rest.partition("_")[2]


def _widths(upload: Upload) -> tuple[int, int]:
    return len(upload.user), len(str(upload.number))


def _likeness(upload: Upload, usual: Counter[tuple[int, int]]) -> tuple[bool, bool, int]:
    is_plausible = len(upload.user) >= 3 and not 0 < upload.number < 100 and not DATE.fullmatch(upload.ids)
    # Users who came at different times have ids of different widths, but uploads are made in the same week.
    support = sum(count for (_, width), count in usual.items() if width == _widths(upload)[1])
    return is_plausible or _widths(upload) in usual, bool(support), -len(upload.name)


def _are_canvas_ids(uploads: Sequence[Upload]) -> bool:
    """Judged over the whole download, since people put dates and versions in file names too."""
    files = [upload for upload in uploads if upload.ids[-1] != "_"]
    dated = sum(bool(DATE.fullmatch(upload.ids)) or _starts_a_date(upload) for upload in files)
    versions = sum(upload.number < 10 for upload in files)
    has_text_entries = len(files) < len(uploads)  # nobody else would name a file ann_4211_text.html
    if 2 * max(dated, versions) > len(files) and not has_text_entries:
        return False
    users, people = {upload.user for upload in uploads}, {(upload.user, upload.name) for upload in uploads}
    if len(users) == 1 and len(uploads) > 1 and not any(upload.late for upload in uploads):
        # In hw_1_4211_ex1.py and hw_1_4212_ex1.py, the first number is the course's and no user's.
        is_repeated = len({upload.file for upload in uploads}) < len(uploads)
        if is_repeated or re.fullmatch(rf"\d\d?|{_YEAR}", uploads[0].user):
            return False
    # Someone may change their name between two downloads, but not many do.
    return len(people) - len(users) <= len(users) // 5


def _starts_a_date(upload: Upload) -> bool:
    """As in ann_4211_2026_10_05.py, where the second number and what follows it are a date."""
    rest = f"{upload.number}_{upload.file}"
    return bool(re.match(rf"({_YEAR}_{_MONTH}_{_DAY}|{_DAY}_{_DAY}_{_YEAR})(?!\d)", rest))


def _original_names(files: set[str], listing: Listing) -> dict[str, str]:
    """Undo Canvas's renaming of a resubmitted file."""
    originals = {file: RENAMING.sub("", file, 1) for file in files}
    uses = Counter(originals.values())
    # part-1.py and part-2.py, with no part.py, are two files rather than two attempts.
    return {
        file: old if uses[old] == 1 or old in files or listing.is_course_word(old) else file
        for file, old in originals.items()
    }


def _latest_attempt(uploads: list[Upload], originals: dict[str, str]) -> list[Upload]:
    """A download holds one attempt for each student, but two downloads may have been merged."""
    uploads = [upload for upload in uploads if upload.late] or uploads
    seen: dict[str, int] = {}
    for position, upload in enumerate(uploads):
        if (earlier := seen.get(originals[upload.file])) is not None:
            # One attempt ends at the widest gap in the numbering before a name comes again.
            gaps = [
                (b.number - a.number, n)
                for n, (a, b) in enumerate(pairwise(uploads[earlier : position + 1]), earlier + 1)
            ]
            return _latest_attempt(uploads[max(gaps)[1] :], originals)
        seen[originals[upload.file]] = position
    return uploads
