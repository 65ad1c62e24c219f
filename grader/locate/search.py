"""Try edits, the likeliest first, and build on those that bring the results nearer to the right ones."""

import heapq
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from grader.languages.syntax import distance
from grader.locate.bench import Bench, Outcome, Program
from grader.locate.edits import propose
from grader.locate.edits.code import Code, Edit, Facts

BATCH = 60
MOST_EDITS = 4
PROBES = 3  # the failing cases that every edit is tried on
GAIN = 0.045  # in likeness, on one of them, that earns an edit a run on the other cases
LIKELY = 3.25  # single edits up to this cost are all tried before any pair
FURTHER_EDIT = 1.5  # the cost of supposing one more fault
MARGIN = 0.6  # a repair that costs no more than this above the best is a rival to it
AFTERTHOUGHT = 500  # the tries that go on looking for rivals
COST_WEIGHT = 0.1  # how much progress makes up for 1 of cost
ECHO_WEIGHT = 0.04  # the same, for each earlier draft that gave the same results
LEAST_PROGRESS = -0.1  # one fix may uncover another fault, and so make things much worse for a while
SMALL_REPAIR = 12  # tokens


class Step(NamedTuple):
    function: int
    edit: Edit
    before: str  # that function's text


@dataclass(eq=False)
class Draft:
    """A program that some edits have made."""

    program: Program
    steps: tuple[Step, ...] = ()
    cost: float = 0
    outcomes: dict[int, Outcome] = field(default_factory=dict)  # empty until they are needed
    promise: float = 0
    tried: int = 0
    reach: float = 0  # the cost of the last edit tried on it
    probes: list[int] = field(default_factory=list)
    proposals: Iterator[tuple[Edit, int]] | None = None

    def then(self, edit: Edit, function: int) -> "Draft":
        program = (*self.program[:function], edit.text, *self.program[function + 1 :])
        step = Step(function, edit, self.program[function])
        return Draft(
            program, (*self.steps, step), self.cost + edit.cost + (FURTHER_EDIT if self.steps else 0)
        )


class Search:
    """A program that shows promise is run on the `small` cases, and then, if it passes, on the `rest`."""

    def __init__(self, bench: Bench, program: Program, small: Sequence[int], rest: Sequence[int]) -> None:
        self._bench, self._small, self._rest = bench, small, rest
        self.original = Draft(program)
        self.repairs: list[Draft] = []  # the likeliest first
        self.drafts = [self.original]  # that are still worth editing
        self.improved: list[Draft] = []
        self._seen = {program}
        self._behaviours = Counter[Hashable]()

    def run(self, budget: float, read: Callable[[int, str, Facts], Code]) -> None:
        """`read` prepares the text of a function, given its number, for editing."""
        self._read = read
        self._examine([self.original])
        if self.repairs:
            return
        while self.drafts and self._bench.spent < budget:
            self._extend(self._choose())
            if self.repairs and self._size(self.repairs[0]) <= SMALL_REPAIR:
                budget = min(budget, self._bench.spent + AFTERTHOUGHT)

    def _choose(self) -> Draft:
        """Each draft gets a share of the tries that falls with its rank."""
        if self.original in self.drafts and (self.original.reach < LIKELY or self.repairs):
            return self.original
        others = heapq.nlargest(
            40, (d for d in self.drafts if d is not self.original), key=lambda d: d.promise
        )
        shares = {draft: 1 / rank for rank, draft in enumerate(others, 1)}
        if self.original in self.drafts:
            shares[self.original] = 1
        return min(shares, key=lambda draft: (draft.tried + 2 * BATCH) / shares[draft])

    def _extend(self, draft: Draft) -> None:
        ceiling = self.repairs[0].cost + MARGIN if self.repairs else float("inf")
        if draft.cost + FURTHER_EDIT + 1 > ceiling and draft is not self.original:
            self.drafts.remove(draft)
            return
        made = (draft.then(*proposal) for proposal in self._proposals(draft))
        batch = [each for each in islice(filter(self._is_new, made), BATCH) if each.cost <= ceiling]
        if len(batch) < BATCH:
            self.drafts.remove(draft)
        if batch:
            draft.tried, draft.reach = draft.tried + len(batch), batch[-1].steps[-1].edit.cost
            self._try(draft, batch)

    def _is_new(self, draft: Draft) -> bool:
        is_new = draft.program not in self._seen
        self._seen.add(draft.program)
        return is_new

    def _proposals(self, draft: Draft) -> Iterator[tuple[Edit, int]]:
        if draft.proposals is None:
            if not draft.outcomes:
                draft.outcomes = dict(
                    zip(self._small, self._bench.run([draft.program], self._small)[0], strict=True)
                )
            draft.probes = _probes(draft.outcomes)
            others = [case for case in self._small if case not in draft.probes]
            facts = self._bench.watch(draft.program, draft.probes, others[-PROBES:]) if draft.probes else []
            streams = [self._edits(number, draft.program[number], each) for number, each in enumerate(facts)]
            draft.proposals = heapq.merge(*streams, key=lambda proposal: proposal[0].cost)
        return draft.proposals

    def _edits(self, function: int, text: str, facts: Facts) -> Iterator[tuple[Edit, int]]:
        try:
            for edit in propose(self._read(function, text, facts)):
                yield edit, function
        except (SyntaxError, RecursionError):
            return

    def _try(self, draft: Draft, batch: list[Draft]) -> None:
        before = [draft.outcomes[case] for case in draft.probes]
        better = []
        for each, after in zip(
            batch, self._bench.run([each.program for each in batch], draft.probes), strict=True
        ):
            if any(
                new.score >= min(old.score + GAIN / len(old.likeness), 1)
                for old, new in zip(before, after, strict=True)
            ):
                better.append(each)
            elif _is_sidestep(before, after) and len(each.steps) < 3:
                self._keep(each, self._progress(draft) - 0.01, after)
        self._examine(better)

    def _examine(self, drafts: list[Draft]) -> None:
        results = self._bench.run([draft.program for draft in drafts], self._small) if drafts else []
        for draft, outcomes in zip(drafts, results, strict=True):
            draft.outcomes = dict(zip(self._small, outcomes, strict=True))
            if all(outcome.score == 1 for outcome in outcomes):
                if self.repairs and draft.cost > self.repairs[0].cost + MARGIN:
                    continue
                if not (failure := self._bench.first_failure(draft.program, self._rest)):
                    draft.cost += max(0, self._size(draft) - SMALL_REPAIR) / 4 * (len(draft.steps) > 1)
                    self.repairs = sorted([*self.repairs, draft], key=lambda repair: repair.cost)
                    continue
                draft.outcomes[failure[0]] = failure[1]
            if draft is not self.original:
                self.improved.append(draft)
                self._keep(draft, self._progress(draft) - self._harm(draft), outcomes)

    def _keep(self, draft: Draft, progress: float, outcomes: list[Outcome]) -> None:
        behaviour = tuple(outcome.identity for outcome in outcomes)
        draft.promise = progress - COST_WEIGHT * draft.cost - ECHO_WEIGHT * self._behaviours[behaviour]
        self._behaviours[behaviour] += 1
        if len(draft.steps) < MOST_EDITS and self._behaviours[behaviour] <= (
            4 if len(draft.steps) == 1 else 2
        ):
            self.drafts.append(draft)

    def _progress(self, draft: Draft) -> float:
        """The share of what was wrong at first that is right now."""
        start, now = (
            sum(each.outcomes[case].score for case in self._small) for each in (self.original, draft)
        )
        return max(LEAST_PROGRESS, (now - start) / (len(self._small) - start or 1))

    def _harm(self, draft: Draft) -> float:
        """A true fix seldom breaks a case that passed."""
        passed = [case for case in self._small if self.original.outcomes[case].score == 1]
        return 0.1 if any(draft.outcomes[case].score < 1 for case in passed) else 0

    def _size(self, draft: Draft) -> int:
        return sum(
            distance(a, b) for a, b in zip(self.original.program, draft.program, strict=True) if a != b
        )


def _probes(outcomes: dict[int, Outcome]) -> list[int]:
    """Failing cases that differ in how they fail, if they can."""
    failing = [case for case, outcome in outcomes.items() if outcome.score < 1]
    unlike = {(outcomes[case].error, round(outcomes[case].score, 1)): case for case in reversed(failing)}
    return list(dict.fromkeys([*sorted(unlike.values()), *failing[len(failing) // 2 :], *failing]))[:PROBES]


def _is_sidestep(before: list[Outcome], after: list[Outcome]) -> bool:
    """Different and no worse: of two faults in one formula, the first fix often shows no more than that."""
    pairs = list(zip(before, after, strict=True))
    return any(a.identity != b.identity for a, b in pairs) and all(b.score > a.score - GAIN for a, b in pairs)
