"""The grader's side of running edits: send them to the child, and judge what comes back."""

import json
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from grader.languages.syntax import Function
from grader.locate.edits.code import Facts
from grader.protocol import EDITED, Job, Json, Trials
from grader.run.attempt import Call, read_call
from grader.values.encoding import only, short_text
from grader.values.kinds import Raised

Program = tuple[str, ...]  # the text of each function that may be edited

JUDGING = 0.5  # tries, for each array that was not seen before
ROOM_TO_PASS = 20  # times the usual steps, for a program that has passed all the small cases


class Outcome(NamedTuple):
    """What a program did on one case."""

    likeness: tuple[float, ...]  # for each output: 1 if it is right
    identity: Hashable  # equal for equal results
    error: str = ""
    lines: int = 0  # how many different ones ran before the error

    @property
    def score(self) -> float:
        return sum(self.likeness) / len(self.likeness)

    @property
    def is_numbers(self) -> bool:
        return isinstance(self.identity, tuple)

    @property
    def way(self) -> Hashable:
        """Equal for failures of one kind. Wrong numbers differ from case to case, and that says nothing."""
        if self.is_numbers:
            return tuple(each == 1 for each in self.likeness)
        return self.error or self.identity


class Lost(Exception):
    """The child ended, ran out of time or answered with nonsense. The search ends with what it has."""


class Bench:
    """`judge` gives each output's likeness for a call on a case, and `steps` each case's limit."""

    def __init__(
        self,
        ask: Callable[[Trials], bytes],
        job: Job,
        functions: Sequence[Function],
        judge: Callable[[int, Call], tuple[float, ...]],
        steps: list[int],
    ) -> None:
        self.spent = 0.0  # in tries
        self.steps = steps
        self._ask, self._job, self._judge = ask, job, judge
        self._functions = [(function.file, function.name) for function in functions]
        self._outcomes: dict[tuple[int, str], Outcome] = {}

    def run(self, programs: Sequence[Program], cases: Sequence[int]) -> list[list[Outcome]]:
        return self._exchange(programs, cases, self._table)

    def first_failure(self, program: Program, cases: Sequence[int]) -> tuple[int, Outcome] | None:
        outcomes = self._exchange([program], cases, self._table, ROOM_TO_PASS)[0] if cases else []
        return next((each for each in zip(cases, outcomes, strict=True) if each[1].score < 1), None)

    def watch(self, program: Program, failing: Sequence[int], others: Sequence[int]) -> list[Facts]:
        """The lines are those that run on the failing cases. The others only show more variables."""

        def read(reply: Json, *_: object) -> list[Facts]:
            errors = [self._call(reply, index).error for index in reply["table"][0][: len(failing)]]
            return [_facts(reply, number, failing, errors) for number in range(len(program))]

        return self._exchange([program], [*failing, *others], read, watch=True)

    def _exchange(
        self,
        programs: Sequence[Program],
        cases: Sequence[int],
        read: Callable[[Json, int, Sequence[int]], Any],
        room: int = 1,
        watch: bool = False,
    ) -> Any:
        job = self._job._replace(cases=[self._job.cases[case] for case in cases])
        steps = [room * self.steps[case] for case in cases]
        line = self._ask(Trials(job, self._functions, list(programs), steps, watch))
        try:
            reply = json.loads(line)
            self.spent += max(len(programs) / 10, float(reply["work"]))
            return read(reply, len(programs), cases)
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
            raise Lost from error

    def _table(self, reply: Json, programs: int, cases: Sequence[int]) -> list[list[Outcome]]:
        rows = (reply["table"][number] for number in range(programs))
        return [[self._outcome(reply, *each) for each in zip(cases, row, strict=True)] for row in rows]

    def _outcome(self, reply: Json, case: int, index: int) -> Outcome:
        key = case, reply["calls"][index]
        if key not in self._outcomes:
            call = self._call(reply, index)
            likeness = self._judge(case, call)
            # Results that differ only by rounding are the same, and likeness tells all other numbers apart.
            is_numbers = any(isinstance(value, np.ndarray) for value in call.values)
            identity = tuple(round(each, 10) for each in likeness) if is_numbers else key[1]
            self._outcomes[key] = Outcome(likeness, identity, *_stop(key[1], call))
            self.spent += JUDGING * len(likeness) if is_numbers else JUDGING / 2
        return self._outcomes[key]

    @staticmethod
    def _call(reply: Json, index: int) -> Call:
        return read_call(json.loads(reply["calls"][index]), 0)


def _stop(text: str, call: Call) -> tuple[str, int]:
    return (call.error.kind, only(int, json.loads(text).get("lines", 0))) if call.error else ("", 0)


def _facts(reply: Json, function: int, failing: Sequence[int], errors: Sequence[Raised | None]) -> Facts:
    lines = [only(int, line) for case in reply["lines"][: len(failing)] for line in case[function]]
    return Facts(
        {short_text(name): tuple(map(short_text, sort)) for name, sort in reply["sorts"][function].items()},
        frozenset(lines) if reply["lines"] else None,
        next((error.line for error in errors if error and error.file == f"{EDITED}{function}"), None),
        failing[0],
        {short_text(name): (float(a), float(b)) for name, (a, b) in reply["checksums"][function].items()},
    )
