"""Canvas's download: flat files called NAME[_LATE]_USER_UPLOAD_FILE."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from grader.classroom.listing import Listing, Student

ENTRY = re.compile(r".*(_\d+|anon_[a-z0-9]+)_(\d+_.+|(text|link)\.html)", re.IGNORECASE | re.DOTALL)
IDS = re.compile(
    r"(?=_(\d+|(?<=anon_)[a-z0-9]+)_(?:(\d+)_(.+)|((?:text|link)\.html)$))", re.IGNORECASE | re.DOTALL
)
RENAMING = re.compile(r"(-\d+)?(-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})?(?=\.\w+$)")


class Upload(NamedTuple):
    number: int  # in the order of uploading; 0 for a text or link entry
    user: str
    name: str
    late: bool
    file: str
    path: str


def students(listing: Listing, claimed: set[str]) -> Iterator[Student]:
    readings = [
        list(_readings(path, match[0]))
        for path, match in listing.matching(ENTRY).items()
        if not listing.names[match[0]]
    ]
    usual = Counter(_widths(options[0]) for options in readings if len(options) == 1)
    by_user = defaultdict(list)
    for options in readings:
        # A name may end in digits and a file may start with them. Ids are long, and alike within a class.
        upload = max(options, key=lambda each: (each.late, usual[_widths(each)], sum(_widths(each))))
        by_user[upload.user].append(upload)
    if any(len({upload.name for upload in uploads}) > 1 for uploads in by_user.values()):
        return  # the numbers are something else, such as a date
    for user, uploads in by_user.items():
        claimed.update(upload.path for upload in uploads)
        originals = _original_names({upload.file for upload in uploads}, listing)
        latest = _latest_attempt(sorted(uploads), originals)
        attempt = ", ".join(upload.file for upload in latest)
        if len(latest) < len(uploads):
            attempt += f" (the latest; {len(uploads) - len(latest)} earlier left out)"
        yield Student(
            user, latest[0].name, {u.path: originals[u.file] for u in latest}, latest[0].late, attempt
        )


def _readings(path: str, entry: str) -> Iterator[Upload]:
    for ids in IDS.finditer(entry):
        before = entry[: ids.start()]
        name = re.sub(r"(?i)_late$|^late_(?=anon$)", "", before)
        yield Upload(
            int(ids[2] or 0), ids[1], "" if name == "anon" else name, name != before, ids[3] or ids[4], path
        )


def _widths(upload: Upload) -> tuple[int, int]:
    return len(upload.user), len(str(upload.number))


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
