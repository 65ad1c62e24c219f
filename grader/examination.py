"""Run one part of a submission, and mark what comes back against the answer key."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

from grader.checks import Check, Flaw
from grader.course.key import REPEATS, Key
from grader.languages.base import Language
from grader.protocol import Job, Place
from grader.result import Status
from grader.run.attempt import Attempt, Call
from grader.run.session import Session
from grader.values.encoding import encode
from grader.values.kinds import Case, Value


class Miss(NamedTuple):
    """Where an attempt fails."""

    case: int
    output: int | None = None  # None if it is the call as a whole
    flaw: Flaw = Flaw()


class Need(NamedTuple):
    """Another part's function that this one may call."""

    function: str
    outputs: Sequence[str]  # of this part, that rest on it
    status: Status  # not_started, too, if it is written only in another language
    changes_arguments: bool
    argument_count: int


NOT_RANDOM = Flaw(
    "It gives the same result every time.",
    mistake="not-random",
    hint="Draw random numbers inside the function, and do not set their seed there.",
)


class Marker:
    """Outputs in `waived` rest on a part that failed, and are not held against this one."""

    def __init__(self, key: Key, language: Language, waived: Collection[str] = ()) -> None:
        self.key, self.language, self.waived = key, language, waived
        checks = key.part.checks.items()
        self.judged: dict[int, Check] = {
            n: c for n, (name, c) in enumerate(checks) if c and name not in waived
        }
        # Unjudged outputs may be missing at the end, as the gradient is while only the cost is written.
        self.needed = max(n for n, (_, check) in enumerate(checks, 1) if check)

    def first_miss(self, attempt: Attempt) -> Miss | None:
        """On the smallest case that fails. One that is certain comes before any that is not."""
        if attempt.forbidden:
            return Miss(0)
        doubtful = None
        for miss in (miss for number, call in enumerate(attempt.calls) for miss in self.misses(number, call)):
            if miss.flaw.is_certain:
                return miss
            doubtful = doubtful or miss
        if self.key.part.random and len(attempt.calls) == len(self.key.cases) and _repeats_itself(attempt):
            return Miss(len(attempt.calls) - 1, None, NOT_RANDOM)
        return doubtful

    def misses(self, number: int, call: Call) -> Iterator[Miss]:
        """None if the call is right for this case."""
        if wanted := self.key.raised(number):
            if not (call.error and self.language.is_raised_as(call.error, wanted)):
                yield Miss(number)
        elif call.error or not self.needed <= len(call.values) <= len(self.key.part.checks):
            yield Miss(number)
        else:
            for output, check in self.judged.items():
                if flaw := check.flaw(call.values[output], self.key.target(number, output)):
                    yield Miss(number, output, flaw)

    def is_right(self, number: int, call: Call) -> bool:
        return next(self.misses(number, call), None) is None


def _repeats_itself(attempt: Attempt) -> bool:
    first, *others = (encode(call.values) for call in attempt.calls[-REPEATS:])
    return all(other == first for other in others)


class Examination(Marker):
    """One definition of a part's function, ready to be run."""

    def __init__(
        self,
        key: Key,
        session: Session,
        places: dict[str, Place],
        functions: Collection[str],
        timeout: float,
        waived: Collection[str] = (),
    ) -> None:
        super().__init__(key, session.language, waived)
        self.session, self.timeout = session, timeout
        part = key.part
        unwritten = tuple(name for name in functions if name not in places)
        needed = sum(kind != "drawing" for kind in part.observed[: self.needed])
        self.job = Job(
            part.function, places, key.cases, part.observed, unwritten, needed, tuple(part.forbids)
        )

    @property
    def place(self) -> Place:
        return self.job.places[self.job.function]

    def with_key(self, key: Key) -> "Examination":
        """The same function, on other cases."""
        other = copy(self)
        other.key, other.job = key, self.job._replace(cases=key.cases)
        return other

    def run(
        self,
        cases: Sequence[Case] | None = None,
        timeout: float | None = None,
        conventions: Language | None = None,
        **changes: Any,
    ) -> Attempt:
        """Cases go in, and results come out, in Python's conventions.

        `cases` stand for the key's, from the first on. `conventions` are those that the code is taken to
        follow, if not its own language's. `changes` are made to the job.
        """
        speaker = conventions or self.language
        cases = self.job.cases if cases is None else cases
        given = [self.native_arguments(case, n, speaker) for n, case in enumerate(cases)]
        meanwhile = None if self.key.is_worked_out else self.key.answers
        attempt = self.session.run(
            self.job._replace(cases=given, **changes), timeout or self.timeout, meanwhile
        )
        return attempt._replace(
            calls=[self.canonical(n, call, speaker) for n, call in enumerate(attempt.calls)]
        )

    def native_arguments(self, case: Case, number: int, speaker: Language | None = None) -> Case:
        """A case like the key's of this number, as the student's language writes it."""
        arguments = list(case)
        for n, name in enumerate(self.key.parameters[: len(case)]):
            if convention := self.key.part.conventions.get(name):
                arguments[n] = (speaker or self.language).native(case[n], convention, self.key.cases[number])
        return tuple(arguments)

    def native_output(self, value: Value, number: int, output: int) -> Value:
        convention = self.key.part.convention_of(list(self.key.part.checks)[output])
        return self.language.native(value, convention, self.key.cases[number]) if convention else value

    def canonical(self, number: int, call: Call, speaker: Language) -> Call:
        values = list(call.values)
        for n, (name, expected) in enumerate(
            zip(self.key.part.checks, self.key.expected[number], strict=True)
        ):
            if n < len(values):
                values[n] = self.language.like(values[n], expected)
                if convention := self.key.part.convention_of(name):
                    values[n] = speaker.canonical(values[n], convention, self.key.cases[number])
        return call._replace(values=tuple(values))
