"""Blackboard's download: flat files called ASSIGNMENT_USER_attempt_TIME_FILE, with a receipt for each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from os.path import commonprefix

from grader.classroom.download.listing import Listing, Student

ENTRY = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<when>\d[\d-]{11,})(?:_(?P<file>.+)|\.txt)", re.DOTALL)


def students(listing: Listing, claimed: set[str]) -> Iterator[Student]:
    attempts: dict[str, dict[str, dict[str, str | None]]] = defaultdict(lambda: defaultdict(dict))
    for path, match in listing.matching(ENTRY).items():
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
        attempt = f"{max(times)} (attempt {len(times)} of {len(times)})"
        yield Student(user, name, sources, None, attempt, "Blackboard", max(times))
