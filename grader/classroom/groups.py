"""Sort the parts that did not pass into groups, so that one decision settles many students."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from grader.classroom.marks import Mark
from grader.classroom.records.result import Json
from grader.files import digest

MISTAKE, REPAIR, RESULT = "mistake", "repair", "result"

_TOKEN = re.compile(r"\d[\w.]*|\w+|[-+*/<>=!~.]=|\*\*|//|\.[*/^']|\S")


class Group(NamedTuple):
    kind: str
    part: str
    label: str  # the mistake's name, the edit, or the status
    id: str  # the same from run to run
    members: list[Mark]


def groups_of(marks: Iterable[Mark]) -> list[Group]:
    """Each part that was tried and did not pass is in exactly one."""
    members = defaultdict(list)
    for mark in marks:
        for name, part in mark.result.parts.items():
            if part["status"] not in ("passed", "not_started"):
                members[name, *_likeness(part, mark.result.record.get("code", {}).get(name, []))].append(mark)
    return [
        Group(kind, part, label, digest([part, kind, label, detail])[:8], alike)
        for (part, kind, label, detail), alike in members.items()
    ]


def _likeness(part: Json, excerpts: list[Json]) -> tuple[str, str, str]:
    if part.get("mistake"):
        return MISTAKE, part["mistake"], ""
    if edits := [
        edit
        for repair in part.get("repair") or ()
        for edit in _edits(_line(excerpts, repair), repair["text"])
    ]:
        return REPAIR, "; ".join(edits), ""
    return RESULT, part["status"], part.get("signature") or part.get("message", "")


def _line(excerpts: list[Json], place: Json) -> str:
    own = (each for each in excerpts if (each["file"], each["cell"]) == (place["file"], place.get("cell")))
    return next((text for each in own for number, text in each["lines"] if number == place["line"]), "")


@cache
def _edits(old: str, new: str) -> list[str]:
    """The tokens that change, so that the same edit groups lines that are otherwise different."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    if before == after:
        return ["change the indentation"]
    edits = []
    for action, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        gone, added = " ".join(before[a:b]), " ".join(after[c:d])
        wording = {"replace": f"{gone} → {added}", "delete": f"remove {gone}", "insert": f"add {added}"}
        if action in wording:
            edits.append(wording[action])
    return edits
