"""A draft is a program that some edits have made. These are the measures by which drafts are ranked."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from grader.languages.syntax import distance, tokens
from grader.locate.bench import Outcome, Program
from grader.locate.edits.code import Edit

FURTHER_EDIT = 1.5  # the cost of supposing one more fault
GAIN = 0.045  # in likeness, that counts as better
PROBES = 3
LEAST_PROGRESS = -0.1  # one fix may uncover another fault, and so make things much worse for a while
HARM, EMPTY, FURTHER = 0.1, 0.3, 0.2  # as shares of the progress
MOST_ADDED = 15  # tokens


class Step(NamedTuple):
    function: int
    edit: Edit
    before: str  # that function's text


@dataclass(eq=False)
class Draft:
    program: Program
    original: Program
    steps: tuple[Step, ...] = ()
    cost: float = 0
    outcomes: dict[int, Outcome] = field(default_factory=dict)  # by case; empty until they are needed
    progress: float = 0  # the share of what was wrong at first that is right now
    promise: float = 0
    tried: int = 0  # how many edits have been made to it
    reach: float = 0  # the cost of the last of those
    probes: list[int] = field(default_factory=list)  # the failing cases that they are tried on
    proposals: Iterator[tuple[Edit, int]] | None = None

    def then(self, edit: Edit, function: int) -> "Draft":
        program = (*self.program[:function], edit.text, *self.program[function + 1 :])
        steps = (*self.steps, Step(function, edit, self.program[function]))
        return Draft(
            program, self.original, steps, self.cost + edit.cost + (FURTHER_EDIT if self.steps else 0)
        )

    @property
    def added_lines(self) -> int:
        """By its last edit."""
        return self.steps[-1].edit.text.count("\n") - self.steps[-1].before.count("\n")

    @cached_property
    def size(self) -> int:
        """In tokens."""
        return sum(distance(a, b) for a, b in zip(self.original, self.program, strict=True) if a != b)

    @property
    def is_rewrite(self) -> bool:
        """Several edits can add up to the whole answer, which fixes any program and so locates nothing."""
        before, after = (Counter(tokens("".join(each))) for each in (self.original, self.program))
        return len(self.steps) > 1 and (after - before).total() > MOST_ADDED


def probes_among(outcomes: Mapping[int, Outcome]) -> list[int]:
    """One case for each way of failing. The example is not first: its round numbers can hide a fault."""
    ways: dict[Hashable, int] = {}
    for case in sorted(outcomes, key=lambda case: case == 0):
        if outcomes[case].score < 1:
            ways.setdefault(outcomes[case].way, case)
    if not ways:
        return []
    first, *others = ways.values()
    return [first, *sorted(others)][: 2 if outcomes[first].is_numbers else PROBES]


def is_better(before: Sequence[Outcome], after: Sequence[Outcome]) -> bool:
    pairs = zip(before, after, strict=True)
    return any(new.score >= min(old.score + GAIN / len(old.likeness), 1) for old, new in pairs)


def sidestep(before: Sequence[Outcome], after: Sequence[Outcome], added_lines: int) -> float | None:
    """The progress of an edit that is different and no worse. A first fix of two often shows no more."""
    pairs = list(zip(before, after, strict=True))
    if all(a.identity == b.identity for a, b in pairs) or any(b.score <= a.score - GAIN for a, b in pairs):
        return None
    return FURTHER if any(a.error and b.lines > a.lines + max(added_lines, 0) for a, b in pairs) else -0.01


def progress(original: Mapping[int, Outcome], outcomes: Mapping[int, Outcome]) -> float:
    start, now = (sum(each[case].score for case in original) for each in (original, outcomes))
    share = max(LEAST_PROGRESS, (now - start) / (len(original) - start or 1))
    if any(old.score == 1 > outcomes[case].score for case, old in original.items()):
        share -= HARM  # a true fix seldom breaks a case that passed
    if _is_constant(outcomes) and not _is_constant(original):
        share -= EMPTY  # one result for everything only switches the work off
    return share


def _is_constant(outcomes: Mapping[int, Outcome]) -> bool:
    return len({outcome.identity for outcome in outcomes.values() if not outcome.error}) == 1
