"""A student's mark: the automatic result, with the instructor's adjustments on top."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from grader.classroom.records.adjustments import AUTOMATIC, TOTAL, Adjustment, Rules
from grader.classroom.records.folder import ClassFolder
from grader.classroom.records.result import Json, Result
from grader.classroom.spreadsheet import shown
from grader.files import digest


class Mark(NamedTuple):
    result: Result
    max_score: float
    scores: dict[str, Adjustment]  # those in force, by part
    comments: list[Adjustment]
    warnings: list[str]  # about adjustments that may no longer fit

    @property
    def id(self) -> str:
        return self.result.id

    @property
    def score(self) -> float | None:
        if TOTAL in self.scores:
            return float(self.scores[TOTAL].score)
        if self.result.score is None or not self.scores:
            return self.result.score
        return round(sum(self.part_score(part) or 0 for part in {*self.result.parts, *self.scores}), 6)

    def part_score(self, part: str) -> float | None:
        return float(self.scores[part].score) if part in self.scores else automatic(self.result, part)

    @property
    def adjustments(self) -> list[Adjustment]:
        return [*self.scores.values(), *self.comments]

    @property
    def adjusted(self) -> str:
        return "; ".join(f"{part or 'total'}={each.score}" for part, each in self.scores.items())

    @property
    def comment(self) -> str:
        return "\n".join(
            f"{each.part}: {each.comment}" if each.part else each.comment for each in self.comments
        )

    @property
    def problem(self) -> str:
        return " ".join(filter(None, [self.result.problem, *self.warnings]))


def rules_for(folder: ClassFolder, newcomers: Mapping[str, str] = {}) -> Rules:
    names = {student: result.student.name for student, result in folder.results.items()}
    known = dict.fromkeys([*folder.ledger.removed, *folder.ledger.published], "")
    return Rules(known | dict(newcomers) | names, folder.terms.points)


def marks_of(folder: ClassFolder, adjustments: Iterable[Adjustment]) -> list[Mark]:
    """Everyone's mark. The ledger learns what each new adjustment was made for."""
    own = defaultdict(list)
    for adjustment in adjustments:
        own[adjustment.student].append(adjustment)
    return [_mark(folder, result, own[student]) for student, result in sorted(folder.results.items())]


def automatic(result: Result, part: str) -> float | None:
    return result.parts.get(part, {}).get("score") if part else result.score


def basis_key(adjustment: Adjustment) -> str:
    return digest([adjustment.student, adjustment.part, adjustment.score or adjustment.comment])[:16]


def _mark(folder: ClassFolder, result: Result, adjustments: list[Adjustment]) -> Mark:
    latest = {each.part: each for each in adjustments if each.score}
    scores = {part: each for part, each in latest.items() if each.score != AUTOMATIC}
    # A student may be in several groups, so a comment replaces only one that was made in the same way.
    comments = list({(each.part, each.group): each for each in adjustments if each.comment}.values())
    warnings = [
        _warning(result, each, folder.ledger.basis.setdefault(basis_key(each), {}))
        for each in [*scores.values(), *(each for each in comments if not each.score)]
    ]
    if TOTAL in scores and [each.part for each in adjustments if each.score][-1] in scores.keys() - {TOTAL}:
        warnings.append("The total is set by hand, so the adjusted parts do not change it.")
    elif scores and TOTAL not in scores and result.score is None:
        warnings.append("The work is not graded, so the adjusted parts make no total. Set the total.")
    max_score = result.record.get("max_score", folder.terms.total)
    return Mark(result, max_score, scores, comments, list(dict.fromkeys(filter(None, warnings))))


def _warning(result: Result, adjustment: Adjustment, basis: Json) -> str:
    now, what = automatic(result, adjustment.part), adjustment.part or "the total"
    then = basis.setdefault("automatic", now)
    if result.work and basis.setdefault("work", result.work.digest) != result.work.digest:
        return f"The work has changed since {what} was adjusted. The adjustment still applies."
    if adjustment.score and now != then and now != float(adjustment.score):
        return (
            f"Since {what} was adjusted to {adjustment.score}, its automatic score has changed from "
            f"{shown(then) or 'none'} to {shown(now) or 'none'}. The adjustment still applies."
        )
    return ""
