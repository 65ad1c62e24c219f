"""What a diagnoser is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from grader.course.key import Key
from grader.examination import Examination, Miss, Need
from grader.languages.base import Language, Progress
from grader.result import Status
from grader.run.attempt import Attempt, Call
from grader.submission.reading import Submission
from grader.values.kinds import Case, Raised, Value

PROBE_TIMEOUT = 1.0


class Finding(NamedTuple):
    mistake: str | None
    message: str
    hint: str = ""
    places: Sequence[tuple[str, int]] = ()  # files and lines, where the error does not give one
    status: Status | None = None  # if it is not simply wrong, or an error


@dataclass
class Failure:
    """A part that has failed, with the means to run it again."""

    exam: Examination
    attempt: Attempt
    miss: Miss
    submission: Submission
    progress: Progress
    needs: Mapping[str, Need]

    @property
    def key(self) -> Key:
        return self.exam.key

    @property
    def language(self) -> Language:
        return self.exam.language

    @property
    def call(self) -> Call:
        """The first that failed."""
        return self.attempt.calls[self.miss.case]

    @cached_property
    def failed(self) -> list[int]:
        """The numbers of the cases that it fails on."""
        return [n for n, call in enumerate(self.attempt.calls) if not self.exam.is_right(n, call)]

    @property
    def error(self) -> Raised | None:
        """The first that should not have come."""
        return next(filter(None, (self.attempt.calls[n].error for n in self.failed)), None)

    @property
    def results(self) -> dict[int, tuple[Value, ...]]:
        """What came back on each case that has a result. Nothing if there was an error."""
        calls = enumerate(self.attempt.calls)
        return {} if self.error else {n: call.values for n, call in calls if not self.key.raised(n)}

    def probe(self, cases: Sequence[Case] | None = None, **changes: Any) -> Attempt:
        """Run it again in some other way, but do not wait long."""
        return self.exam.run(cases, self.exam.timeout if self.key.part.timeout else PROBE_TIMEOUT, **changes)

    def is_right_for(self, cases: Sequence[Case], **changes: Any) -> bool:
        """Whether it passes when given these in place of the key's cases."""
        if "drawing" in self.key.part.observed:
            return False
        rounds = cases[: self.miss.case + 1], cases  # most guesses fail on the smallest already
        return all(self.exam.first_miss(self.probe(some, **changes)) is None for some in rounds)

    def line(self, file: str, number: int) -> str:
        return "".join(self.submission.text(file).split("\n")[number - 1 : number]).strip()


Diagnoser = Callable[[Failure], Finding | None]
