"""index.html, for the instructor alone: the class at a glance, and its mistakes group by group."""

import base64
import hashlib
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from statistics import mean, median
from typing import NamedTuple

from grader.classroom.changes import Move
from grader.classroom.groups import MISTAKE, Group, groups_of
from grader.classroom.marks import Mark
from grader.classroom.records.folder import ClassFolder
from grader.classroom.records.result import Json
from grader.files import PACKAGE
from grader.render import html

MOST_BARS = 21


class Line(NamedTuple):
    kind: str  # plain, faulty or repair
    number: str
    text: str
    piece: str = ""  # what is at fault, which follows `text`
    rest: str = ""


class Excerpt(NamedTuple):
    place: str
    lines: tuple[Line, ...]


class Review(NamedTuple):
    """A group, as the page shows it."""

    group: Group
    message: str
    points: float  # the part's
    decided: int  # how many of its members
    command: str
    versions: list[tuple[tuple[Excerpt, ...], list[Mark]]]  # each distinct piece of code, and who wrote it

    @property
    def at_stake(self) -> float:
        return self.points * len(self.group.members)


def class_page(
    folder: ClassFolder, marks: Sequence[Mark], looks: Sequence[tuple[Mark, str]], moves: Sequence[Move]
) -> bytes:
    scores = [mark.score for mark in marks if mark.score is not None]
    graded = [mark.result.parts for mark in marks if mark.result.parts]
    reviews = [_review(folder, group) for group in groups_of(marks)]
    script = (PACKAGE / "render" / "templates" / "class.js").read_text("utf-8")
    return html.page(
        "class.html",
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),  # no other may run
        terms=folder.terms,
        marks=marks,
        scores=scores,
        average=(mean(scores), median(scores)) if scores else None,
        distribution=_distribution(scores, folder.terms.total),
        statuses={
            part: Counter(parts[part]["status"] for parts in graded if part in parts)
            for part in folder.terms.points
        },
        reviews=sorted(reviews, key=_urgency),
        looks=looks,
        moves=moves,
    ).encode(errors="replace")


def _urgency(review: Review) -> tuple[bool, bool, int, float]:
    """The largest groups first. There is less to decide about work that is optional, missing or blocked."""
    is_untried = review.group.label in ("not_started", "blocked")
    return not review.points, is_untried, -len(review.group.members), -review.points


def _review(folder: ClassFolder, group: Group) -> Review:
    versions = defaultdict(list)
    for mark in group.members:
        excerpts = mark.result.record.get("code", {}).get(group.part, [])
        versions[tuple(_excerpt(each, mark.result.parts[group.part]) for each in excerpts)].append(mark)
    messages = Counter(mark.result.parts[group.part].get("message", "") for mark in group.members)
    option = "--mistake" if group.kind == MISTAKE else "--group"
    return Review(
        group,
        messages.most_common(1)[0][0],
        folder.terms.points.get(group.part, 0),
        sum(map(group.has_decided, group.members)),
        f"grade adjust {folder.as_argument} " + shlex.join([option, group.name, "--part", group.part]),
        sorted(versions.items(), key=lambda version: -len(version[1])),
    )


def _excerpt(excerpt: Json, part: Json) -> Excerpt:
    def is_here(place: Json) -> bool:
        return (place["file"], place.get("cell")) == (excerpt["file"], excerpt["cell"])

    marked = zip_longest(part.get("where", ()), (mark["code"] for mark in part.get("marks", ())))
    faulty = {place["line"]: pieces for place, pieces in marked if is_here(place)}
    repairs = {place["line"]: place["text"] for place in part.get("repair", ()) if is_here(place)}
    title = excerpt["file"] + (f", cell {excerpt['cell']}" if excerpt["cell"] else "")
    return Excerpt(title, tuple(_lines(excerpt["lines"], faulty, repairs)))


def _lines(
    lines: list[tuple[int, str]], faulty: dict[int, list[str] | None], repairs: dict[int, str]
) -> Iterator[Line]:
    for number, text in lines:
        kind = "faulty" if number in faulty or number in repairs else "plain"
        pieces = faulty.get(number) or [text]
        yield Line(kind, str(number), *(pieces if "".join(pieces).rstrip() == text.rstrip() else [text]))
        if number in repairs:
            for repaired in repairs[number].splitlines() or ["(remove this line)"]:
                yield Line("repair", "+", repaired)


def _distribution(scores: Sequence[float], total: float) -> list[tuple[str, int]]:
    """How many got each score, highest first; by tenths of the total if there are too many scores."""
    if len(set(scores)) <= MOST_BARS:
        return [(f"{score:g}", count) for score, count in sorted(Counter(scores).items(), reverse=True)]
    tenths = Counter(min(10, int(10 * score / total)) for score in scores)
    return [
        (f"{total * tenth / 10:g}{'+' if tenth < 10 else ''}", tenths[tenth]) for tenth in range(10, -1, -1)
    ]
