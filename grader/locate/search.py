"""Try edits, the likeliest first, and build on those that bring the results nearer to the right ones."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice, takewhile

from grader.locate import drafts
from grader.locate.bench import Bench, Outcome, Program
from grader.locate.drafts import Draft
from grader.locate.edits import propose
from grader.locate.edits.code import Code, Edit, Facts

# In tries
READING, PROPOSING = 0.1, 0.4  # for each character of a draft, and for each edit to it
SLOW_BATCH = 500
AFTERTHOUGHT = 600  # that go on looking for rivals to a repair
# In edits
BATCH = 60
FEWEST_EDITS = 200  # for a function that is slow by nature, the budget stretches towards these
MOST_EDITS = 4  # in one draft
# In cost
LIKELY = 3.25  # single edits up to this are all tried before any pair
MARGIN = 0.8  # a repair that costs no more than this above the best is a rival to it
LARGE = 3  # added for a repair of more than SMALL_REPAIR tokens, so that a smaller one is looked for
SMALL_REPAIR = 12
# In progress
COST_WEIGHT = 0.1  # what makes up for 1 of cost
ECHO_WEIGHT = 0.04  # and for each earlier draft that gave the same results
REAL_PROGRESS = 0.1
# In ranks
GUESS = 8


class Search:
    """A program that shows promise is run on the `small` cases, and then, if it passes, on the `rest`."""

    def __init__(self, bench: Bench, program: Program, small: Sequence[int], rest: Sequence[int]) -> None:
        self._bench, self._small, self._rest = bench, small, rest
        self.original = Draft(program, program)
        self.repairs: list[Draft] = []  # the best first
        self.improved: list[Draft] = []  # better on some case, but not right
        self._open = [self.original]  # still worth editing
        self._seen = {program}
        self._behaviours = Counter[Hashable]()

    def run(self, budget: float, read: Callable[[int, str, Facts], Code]) -> None:
        """`read` prepares the text of a function, given its number, for editing."""
        self._read, before = read, self._bench.spent
        self._examine([self.original])
        one_call = (self._bench.spent - before) / len(self._small)
        self._batch = max(2, min(BATCH, int(SLOW_BATCH / one_call)))
        budget = max(budget, min(FEWEST_EDITS * one_call, 2 * budget))
        while self._open and self._bench.spent < budget and self.original not in self.repairs:
            self._extend(self._choose())
            if self.repairs and not self.is_large(self.repairs[0]):
                budget = min(budget, self._bench.spent + AFTERTHOUGHT)

    def is_large(self, repair: Draft) -> bool:
        """Formulas are long, so there a natural edit may well be."""
        return repair.size > SMALL_REPAIR and not any(each.is_numbers for each in repair.outcomes.values())

    def _price(self, repair: Draft) -> float:
        return repair.cost + (LARGE if self.is_large(repair) else 0)

    @property
    def _ceiling(self) -> float:
        return self._price(self.repairs[0]) + MARGIN if self.repairs else math.inf

    def _choose(self) -> Draft:
        """Each draft gets a share of the tries that falls with its rank."""
        is_open = self.original in self._open
        if is_open and (
            self.original.reach < LIKELY or (self.repairs and not self.is_large(self.repairs[0]))
        ):
            return self.original
        edited = heapq.nlargest(
            40, (each for each in self._open if each.steps), key=lambda each: each.promise
        )
        # Without progress, a first edit is only a guess.
        ranks = {each: n if each.progress > REAL_PROGRESS else n + GUESS for n, each in enumerate(edited, 1)}
        ranks |= {self.original: 1} if is_open else {}
        return min(ranks, key=lambda draft: (draft.tried + BATCH) * ranks[draft])

    def _extend(self, draft: Draft) -> None:
        ceiling = self._ceiling
        is_hopeless = draft.steps and draft.cost + drafts.FURTHER_EDIT + 1 > ceiling
        made = () if is_hopeless else (draft.then(*proposal) for proposal in self._proposals(draft))
        wanted = min(self._batch, draft.tried + BATCH // 2)
        batch = list(islice(filter(self._is_new, takewhile(lambda each: each.cost <= ceiling, made)), wanted))
        if len(batch) < wanted:
            self._open.remove(draft)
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
                self._run_small([draft])
            draft.probes = drafts.probes_among(draft.outcomes)
            others = [case for case in self._small if case not in draft.probes][-drafts.PROBES :]
            facts = self._bench.watch(draft.program, draft.probes, others) if draft.probes else []
            streams = [self._edits(number, draft.program[number], each) for number, each in enumerate(facts)]
            draft.proposals = heapq.merge(*streams, key=lambda proposal: proposal[0].cost)
        return draft.proposals

    def _edits(self, function: int, text: str, facts: Facts) -> Iterator[tuple[Edit, int]]:
        self._bench.spent += len(text) * READING
        try:
            code = self._read(function, text, facts)
        except (SyntaxError, RecursionError):
            return
        for edit in propose(code):
            self._bench.spent += PROPOSING
            yield edit, function

    def _try(self, draft: Draft, batch: list[Draft]) -> None:
        if draft.reach > LIKELY and draft.outcomes[draft.probes[0]].is_numbers:
            del draft.probes[1:]  # the others help to tell two faults apart, and this far out there is one
        before, better = [draft.outcomes[case] for case in draft.probes], []
        results = self._bench.run([each.program for each in batch], draft.probes)
        for each, after in zip(batch, results, strict=True):
            if drafts.is_better(before, after):
                better.append(each)
            elif (
                len(each.steps) < 3 and (gain := drafts.sidestep(before, after, each.added_lines)) is not None
            ):
                self._keep(each, draft.progress + gain, after)
        if better:
            self._examine(better)

    def _run_small(self, batch: list[Draft]) -> None:
        results = self._bench.run([draft.program for draft in batch], self._small)
        for draft, outcomes in zip(batch, results, strict=True):
            draft.outcomes = dict(zip(self._small, outcomes, strict=True))

    def _examine(self, batch: list[Draft]) -> None:
        self._run_small(batch)
        start = {case: self.original.outcomes[case] for case in self._small}
        for draft in batch:
            if all(outcome.score == 1 for outcome in draft.outcomes.values()):
                if draft.is_rewrite or self._price(draft) > self._ceiling:
                    continue
                if not (failure := self._bench.first_failure(draft.program, self._rest)):
                    self.repairs = sorted([*self.repairs, draft], key=self._price)
                    continue
                draft.outcomes[failure[0]] = failure[1]
            if draft.steps:
                self.improved.append(draft)
                self._keep(draft, drafts.progress(start, draft.outcomes), list(draft.outcomes.values()))

    def _keep(self, draft: Draft, progress: float, outcomes: list[Outcome]) -> None:
        behaviour = tuple(outcome.identity for outcome in outcomes)
        echoes = self._behaviours[behaviour]
        self._behaviours[behaviour] += 1
        draft.progress, draft.promise = progress, progress - COST_WEIGHT * draft.cost - ECHO_WEIGHT * echoes
        if len(draft.steps) < MOST_EDITS and echoes < (4 if len(draft.steps) == 1 else 2):
            self._open.append(draft)
