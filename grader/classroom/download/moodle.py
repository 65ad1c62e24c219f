"""Moodle's download: a folder or flat files called NAME_PARTICIPANT_assignsubmission_file..."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from grader.classroom.download.listing import Listing, Student

ENTRY = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_+assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL)
TEAM = re.compile(r"\b(team|group|groupe|gruppe|grupo|gruppo|groep|grupp|grupa|[eé]quip[eo])(\b|\d)", re.I)


def students(listing: Listing, claimed: set[str]) -> Iterator[Student]:
    found: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for path, match in listing.matching(ENTRY).items():
        claimed.add(path)
        found[match["id"] or "", match["name"]][path] = match["file"] or "text"
    uses = Counter(number for number, _ in found)
    are_teams = any(looks_like_a_team(name, number) for number, name in found)
    for (number, name), sources in found.items():
        own_id = number if number and uses[number] == 1 else f"{name}_{number}".rstrip("_")
        back = "" if are_teams else return_name(name, number)
        yield Student(own_id, name, sources, platform="Moodle", return_as=back)


def looks_like_a_team(name: str, number: str) -> bool:
    """Moodle would take a team's number for a participant's, and give its feedback to a stranger."""
    return not number.isdecimal() or bool(TEAM.search(name))


def return_name(name: str, participant: str) -> str:
    """Moodle splits this at underscores, and skips it if it starts with a dot or a tilde."""
    name = re.sub(r"[_/\\]", " ", name).lstrip(".~ ") or "Participant"
    return f"{name}_{participant}_assignsubmission_file/feedback.html"
