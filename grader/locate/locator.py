"""Search each failed part of a graded submission, and add what is found to its report."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from grader.course.key import Definition
from grader.diagnosers.base import Failure
from grader.files import digest, write_whole
from grader.languages.syntax import Function
from grader.locate import spots
from grader.locate.experiment import Experiment, Found
from grader.locate.places import Mark
from grader.locate.reach import Reach
from grader.result import PartResult, Report, Spot, made_printable

BUDGET = 9_500  # tries, for a whole submission
LEAST_BUDGET = 600  # for any one part
# These are about the function as a whole, and their message says it all.
NOT_IN_ONE_LINE = {"expects-columns", "expects-matrix", "wrong-signature"}
MOST_FUNCTIONS = 8
LONGEST_FUNCTION = 10_000  # characters


class Locator:
    def __init__(
        self,
        definition: Definition,
        results: Mapping[str, PartResult],
        failures: Mapping[str, Failure],
        seed: int,
        repairs: bool,
        memory: Path | None,
    ) -> None:
        self._definition, self._results, self._failures, self._seed = definition, results, failures, seed
        self._wants_repairs, self._memory = repairs, memory
        self._left: float = BUDGET
        self._repaired: dict[Function, str] = {}  # a later part builds on an earlier one's repair
        self._spots: dict[Function, list[Spot]] = {}
        self._sound = {name for name, result in results.items() if result.passed}  # and then the repaired

    def added_to(self, report: Report) -> Report:
        parts = {part.name: part for part in report.parts}
        failed = [part for part in report.parts if part.status in ("wrong", "error", "timeout")]
        # These come last, so that asking for repairs changes nothing that a student sees.
        blocked = [part for part in report.parts if part.status == "blocked" and self._wants_repairs]
        for position, part in enumerate([*failed, *blocked], 1):
            if failure := self._failures.get(part.name):
                share = self._left / (1 + len(failed[position:]) / 2)
                budget = LEAST_BUDGET if part.mistake in NOT_IN_ONE_LINE else max(LEAST_BUDGET, share)
                parts[part.name] = self._located(part, failure, budget)
        return report._replace(parts=tuple(parts.values()))

    def _located(self, result: PartResult, failure: Failure, budget: float) -> PartResult:
        reach = Reach(failure, self._definition.provided.files)
        reached = reach.of(failure.exam.place)
        editable = reach.of(failure.exam.place, list(self._settled(reach, failure)))[:MOST_FUNCTIONS]
        editable = [function for function in editable if len(function.text) <= LONGEST_FUNCTION]
        where = spots.evident(failure)
        if editable and not where and not failure.attempt.is_fatal:
            where = self._search(failure, reached, editable, budget) or spots.likely(failure)
        if result.name in self._sound and self._wants_repairs:
            changes = (spots.changes(failure, f, self._repaired[f]) for f in reached if f in self._repaired)
            result = result._replace(repair=tuple(change for each in changes for change in each))
        if result.status == "blocked":
            return result
        listings = tuple(spots.listings(failure, where, reached))
        return result._replace(where=made_printable(tuple(where)), listings=made_printable(listings))

    def _settled(self, reach: Reach, failure: Failure) -> Iterator[Function]:
        """Another part's function has its own verdict. One that passes must keep its helpers too."""
        for name in self._results:
            function = self._definition.part(name).function
            if function != failure.key.part.function and (place := failure.exam.job.places.get(function)):
                yield from reach.of(place) if name in self._sound else reach.of(place)[:1]

    def _search(
        self, failure: Failure, reached: list[Function], editable: list[Function], budget: float
    ) -> list[Spot]:
        found = self._experiment(failure, editable, budget)
        self._left -= found.spent
        where = [
            spots.spot(failure, editable[number].file, editable[number].line + line, fault, start, end)
            for number, line, fault, start, end in found.marks
        ]
        if found.program:
            texts = dict(zip(editable, found.program, strict=True))
            if all(text == self._repaired.get(function, function.text) for function, text in texts.items()):
                where = [spot for function in reached for spot in self._spots.get(function, ())]
            self._repaired |= texts
            self._spots.setdefault(editable[0], where)
            self._sound.add(failure.key.part.name)
        return where

    def _experiment(self, failure: Failure, editable: list[Function], budget: float) -> Found:
        """Equal functions with equal results are searched once, whatever else their files hold."""
        result = self._results[failure.key.part.name]
        texts = [*(function.text for function in editable), *self._repaired.values()]
        question = digest([self._definition.name, result.name, result.signature, self._seed, budget, texts])
        file = self._memory and self._memory / f"{question}.json"
        experiment = Experiment(failure, self._definition, self._seed, editable, self._repaired)
        found = file and _recalled(file)
        if not found or (found.program and self._wants_repairs and not experiment.passes(found.program)):
            found = experiment.run(budget)
            if file:
                with suppress(OSError):
                    write_whole(file, json.dumps(found))
        return found


def _recalled(file: Path) -> Found | None:
    try:
        marks, program, spent = json.loads(file.read_bytes())
    except (OSError, ValueError):
        return None
    return Found([Mark(*mark) for mark in marks], program and tuple(program), spent)
