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
    """The edit, in words that are the same for all whom it fixes. A blocked part's fault is elsewhere."""
    if part.get("mistake") or part["status"] == "blocked":
        return ""
    excerpts = mark.result.record.get("code", {}).get(part["name"], [])
    edits = [
        edit for each in part.get("repair") or () for edit in _edits(_line(excerpts, each), each["text"])
    ]
    removed = {old for old, new in edits if not new}
    added = {new for old, new in edits if not old}
    words = []
    for old, new in edits:
        if old and new:
            words.append(f"{old} → {new}")
        elif not old and not new:
            words.append("change the indentation")
        elif (piece := old or new) in removed & added:
            words.append(f"move {piece}")
        else:
            words.append(f"{'remove' if old else 'add'} {'brackets' if piece in ('(', ')') else piece}")
    return "; ".join(dict.fromkeys(words))


def _line(excerpts: list[Json], place: Json) -> str:
    own = (each for each in excerpts if (each["file"], each["cell"]) == (place["file"], place.get("cell")))
    return next((text for each in own for number, text in each["lines"] if number == place["line"]), "")


@cache
def _edits(old: str, new: str) -> list[tuple[str, str]]:
    """The tokens that go and come, so that the same edit groups lines that are otherwise different."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    edits = [(_joined(before[a:b]), _joined(after[c:d])) for action, a, b, c, d in steps if action != "equal"]
    return edits or [("", "")]


def _joined(tokens: list[str]) -> str:
    return re.sub(r"(?<=[(\[.]) | (?=[)\].,:])|(?<=\w) (?=[(\[])", "", " ".join(tokens))
