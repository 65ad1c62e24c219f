"""Sort the parts that did not pass into groups, so that one decision settles many students."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from grader.classroom.excerpts import is_reviewed
from grader.classroom.marks import Mark
from grader.classroom.records.adjustments import TOTAL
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

    @property
    def name(self) -> str:
        """As `grade adjust` is given it."""
        return self.label if self.kind == MISTAKE else self.id

    def has_decided(self, mark: Mark) -> bool:
        """Whether an adjustment of this member's already answers for the part."""
        return TOTAL in mark.scores or any(
            each.part == self.part or each.group == self.name for each in mark.adjustments
        )


def groups_of(marks: Iterable[Mark]) -> list[Group]:
    """Each part that is to be reviewed is in exactly one."""
    failures = [
        (mark, part, _repair(mark, part))
        for mark in marks
        for part in mark.result.parts.values()
        if is_reviewed(part)
    ]
    uses = Counter((part["name"], repair) for _, part, repair in failures)
    members = defaultdict(list)
    for mark, part, repair in failures:
        if part.get("mistake"):
            likeness = MISTAKE, part["mistake"], ""
        elif repair and uses[part["name"], repair] > 1:
            likeness = REPAIR, repair, ""
        else:
            likeness = RESULT, part["status"], part.get("signature") or _stand_in_signature(mark, part)
        members[part["name"], *likeness].append(mark)
    return [
        Group(kind, part, label, digest([part, kind, label, detail])[:8], alike)
        for (part, kind, label, detail), alike in members.items()
    ]


def _stand_in_signature(mark: Mark, part: Json) -> str:
    """A message does not show that two wrong values are equal, but it does tell other failures apart."""
    return mark.id if part["status"] in ("wrong", "unchecked") else part.get("message", "")


def _repair(mark: Mark, part: Json) -> str:
    """The edit, in words that are the same for all whom it fixes."""
    excerpts = mark.result.record.get("code", {}).get(part["name"], [])
    repairs = [] if part.get("mistake") else part.get("repair") or []
    return "; ".join(edit for each in repairs for edit in _edits(_line(excerpts, each), each["text"]))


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
