"""The search for one part: which cases it uses, the child that it runs in, and the check of its result."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from functools import cached_property
from typing import NamedTuple

import numpy as np

from grader.course.key import Definition
from grader.course.live import Live
from grader.diagnosers.base import Failure
from grader.examination import Examination
from grader.languages.dialect import dialect_of
from grader.languages.syntax import Function
from grader.locate import places
from grader.locate.bench import Bench, Lost, Program
from grader.locate.drafts import Draft
from grader.locate.guidance import Guidance
from grader.locate.likeness import RETURNS, likeness
from grader.locate.places import Mark
from grader.locate.search import Search
from grader.locate.traits import sizes
from grader.protocol import ENDLESS, WORK, Trials
from grader.run.attempt import Call
from grader.run.runner import remove
from grader.run.session import Session
from grader.values.kinds import Case, Value

MOST_SMALL = {"numbers": 4, "lists": 20}  # cases that every promising edit is run on
SMALL_WEIGHT, MIDDLE_WEIGHT = 400, 4_000  # heavier cases are left to the last check
MORE_CASES = 3  # times as many as the verdict had, where a wrong program can pass a few by luck
SLOWEST_CALL = 500  # tries; too few edits could be tried on a slower function
BATCH_TIMEOUT = 3  # seconds; only work that cannot be counted in steps gets this far
MOST_RIVALS, MOST_CHECKED = 6, 3  # repairs
RIGHT_VALUE = 0.5  # how much cost one more right value makes up for


class Found(NamedTuple):
    marks: list[Mark]
    program: Program | None  # one that passes
    spent: float


class Experiment:
    """`functions` may be edited, and the part's own comes first. `repaired` has the earlier parts' edits."""

    def __init__(
        self,
        failure: Failure,
        definition: Definition,
        seed: int,
        functions: Sequence[Function],
        repaired: Mapping[Function, str],
    ) -> None:
        self._failure, self._definition, self._seed = failure, definition, seed
        self._functions, self._repaired = functions, repaired
        self._start = tuple(repaired.get(function, function.text) for function in functions)
        self._dialect = dialect_of(failure.language)
        self._topics = _topics([*failure.key.cases, *failure.key.expected])

    def run(self, budget: float) -> Found:
        small = self._small_cases()
        cases = enumerate(self._exam.key.cases)
        rest = [number for number, case in cases if number not in small and _weight(case) <= MIDDLE_WEIGHT]
        with self._bench() as bench:
            search, ranked = Search(bench, self._start, small, rest), []
            with suppress(Lost):
                self._allow_enough_steps(bench, small)
                if bench.spent > SLOWEST_CALL * len(small):
                    return Found([], None, bench.spent)
                self._guidance.meet_reference(bench, self._start, small[-3:])
                search.run(budget, self._guidance.read)
                ranked = self._ranked(search, bench)
        likeliest = self._first_passing(ranked or search.repairs)
        # A large edit can be the natural one, and shows the line. The repair is then a smaller one, if any.
        is_large = likeliest and search.is_large(likeliest)
        smaller = [each for each in search.repairs if not search.is_large(each)] if is_large else []
        repair = self._first_passing(smaller) or likeliest
        marks = places.marks(search, likeliest, self._functions)
        return Found(marks, repair.program if repair else None, bench.spent)

    def _first_passing(self, repairs: list[Draft]) -> Draft | None:
        return next((each for each in repairs[:MOST_CHECKED] if self.passes(each.program)), None)

    def passes(self, program: Program) -> bool:
        """Grade the edited files as any others are. The bench takes short cuts, and its child may lie."""
        exam = copy(self._failure.exam)
        with Session(exam.session.runner, self._files(program), exam.language) as exam.session:
            return exam.first_miss(exam.run()) is None

    @cached_property
    def _exam(self) -> Examination:
        exam, key = self._failure.exam, self._failure.key
        if not isinstance(self._definition, Live) or "numbers" in self._topics or key.part.random:
            return exam
        more = self._definition.draw(key.part, self._seed + 1, MORE_CASES * len(key.cases))[1:]
        return exam.with_key(self._definition.key_for(key.part, key.cases + more))

    @cached_property
    def _guidance(self) -> Guidance:
        return Guidance(self._definition, self._exam, self._topics)

    def _ranked(self, search: Search, bench: Bench) -> list[Draft]:
        """Of repairs to different lines, the true one leaves more values as the reference has them."""
        rivals = sorted(search.repairs, key=lambda each: each.cost)[:MOST_RIVALS]
        if len({places.lines_of(each, self._functions) for each in rivals}) < 2:
            return rivals

        def rank(draft: Draft) -> tuple[float, list[int]]:
            facts = bench.watch(draft.program, search.original.probes[:1], [])
            right = len({value for each in facts for value in self._guidance.right_values(each)})
            later_first = [-line for _, line in places.lines_of(draft, self._functions)]
            return round(draft.cost - RIGHT_VALUE * right, 6), later_first

        return sorted(rivals, key=rank)

    def _small_cases(self) -> list[int]:
        """Some that fail, and then the first of the others that are quick to run."""
        cases, failed = self._failure.key.cases, self._failure.failed
        most = min(MOST_SMALL[topic] for topic in self._topics)
        quick = [
            n for n, case in enumerate(cases) if _weight(case) <= SMALL_WEIGHT and not self._exam.job.draws
        ]
        failing = [n for n in quick if n in failed][: most // 2] or failed[:1]
        return sorted(list(dict.fromkeys([*failing, *quick]))[:most])

    @contextmanager
    def _bench(self) -> Iterator[Bench]:
        exam, runner = self._exam, self._exam.session.runner
        preload = exam.job.draws and exam.language.loads_plots_late
        child = runner.start(self._files(self._start), self._dialect.runtime, preload)
        runner.admit(child)

        def ask(trials: Trials) -> bytes:
            return child.ask(
                trials, max(BATCH_TIMEOUT, exam.key.part.timeout or 0) + exam.job.script_seconds
            )[0]

        job = exam.job._replace(
            cases=[exam.native_arguments(case, n) for n, case in enumerate(exam.key.cases)]
        )
        may_not_end = "numbers" not in self._topics or any("while" in each.text for each in self._functions)
        steps = [_steps(case) * (1 if may_not_end else 100) for case in exam.key.cases]
        try:
            yield Bench(ask, job, self._functions, self._judge, steps)
        finally:
            child.stop()
            remove(child.scratch)

    def _allow_enough_steps(self, bench: Bench, small: list[int]) -> None:
        """A call that ended when it was graded is slow, and not endless."""
        bench.run([self._start], small[:1])
        bench.spent = 0  # a first call may import a library
        for _ in range(0 if self._failure.attempt.is_out_of_time else 3):
            if not any(outcome.error.endswith(ENDLESS) for outcome in bench.run([self._start], small)[0]):
                break
            bench.steps = [8 * steps for steps in bench.steps]
        bench.steps = [2 * steps for steps in bench.steps]

    def _judge(self, number: int, call: Call) -> tuple[float, ...]:
        exam = self._exam
        call = exam.canonical(number, call, exam.language)
        if (
            call.error
            or exam.key.raised(number)
            or not exam.needed <= len(call.values) <= len(exam.key.part.checks)
        ):
            return (1 if exam.is_right(number, call) else 0 if call.error else RETURNS / 2,) * len(
                exam.judged
            )
        return tuple(
            likeness(call.values[output], exam.key.target(number, output), check)
            for output, check in exam.judged.items()
        )

    def _files(self, program: Program) -> dict[str, bytes]:
        files = dict(self._failure.exam.session.files)
        texts = {**self._repaired, **dict(zip(self._functions, program, strict=True))}
        for function in sorted(texts, key=lambda function: -function.line):
            lines, first = files[f"{WORK}/{function.file}"].split(b"\n"), function.line - 1
            lines[first : first + function.text.count("\n")] = texts[function].encode().split(b"\n")[:-1]
            files[f"{WORK}/{function.file}"] = b"\n".join(lines)
        return files


def _topics(rows: Sequence[tuple[Value, ...]]) -> frozenset[str]:
    """Which of the rules for edits suit these arguments and results."""
    values = [value for row in rows for value in row]
    values += [item for value in values if type(value) is list for item in value[:1]]
    has_numbers = any(isinstance(value, np.ndarray | float) for value in values)
    has_lists = any(type(value) in (list, tuple, str) for value in values)
    return frozenset(
        topic for topic, has in [("numbers", has_numbers), ("lists", has_lists or not has_numbers)] if has
    )


def _weight(case: Case) -> int:
    """Roughly the work of a call: its items, times any whole number that may be a count of rounds."""
    items = sum(value.size for value in case if isinstance(value, np.ndarray))
    counts = [abs(count) for (_, axis), count in sizes(case).items() if axis is None]
    return (
        items * max([1, *counts])
        if items
        else sum(count for (_, axis), count in sizes(case).items() if axis == 0)
    )


def _steps(case: Case) -> int:
    longest = max([0, *(count for (_, axis), count in sizes(case).items() if axis is not None)])
    return 60 + 5 * _weight(case) + 2 * min(longest, 100) ** 2
