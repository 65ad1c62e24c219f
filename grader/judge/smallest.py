"""Show the smallest call that fails, with what just that call printed, and the code to replay it."""

from dataclasses import replace
from functools import partial

import numpy as np

from grader.course.key import Definition
from grader.course.live import Live
from grader.diagnosers import symptoms
from grader.diagnosers.base import PROBE_TIMEOUT, Failure, Finding
from grader.errors import GraderError
from grader.judge import evidence
from grader.languages.dialect import dialect_of
from grader.locate.reach import places_of_functions
from grader.locate.shrinking import shrink
from grader.result import PartResult
from grader.values.kinds import Case

LONGEST_REPLAY = 50_000  # characters
MORE_VALID = 24  # inputs to learn the exercise's rules from
NUDGE = 1e-7


def with_smallest_call(result: PartResult, failure: Failure, definition: Definition) -> PartResult:
    part = failure.key.part
    is_one_call = not (failure.attempt.forbidden or failure.attempt.is_fatal or part.random)
    if is_one_call and result.status != "timeout":
        case = failure.key.cases[failure.miss.case]
        if failure.miss.case and isinstance(definition, Live) and not failure.exam.job.draws:
            valid = failure.key.cases + ([] if part.arrays else definition.draw(part, 0, MORE_VALID))
            case = shrink(case, valid, partial(_first_failing, failure, definition))
        if small := _alone(failure, definition, case):
            result, failure = _described(result, failure, small), small
    code = _replay(failure, definition)
    return result._replace(replay=code if len(code) <= LONGEST_REPLAY else "")


def _first_failing(failure: Failure, definition: Live, cases: list[Case]) -> Case | None:
    """The first that is a fair input, and that fails in the same way."""
    fair = [case for case in cases if _is_fair(case, failure, definition)]
    if not fair:
        return None
    exam = failure.exam.with_key(definition.key_for(failure.key.part, fair))
    attempt = exam.run(timeout=exam.timeout if exam.key.part.timeout else PROBE_TIMEOUT)
    kind = failure.call.error and failure.call.error.kind
    for number, call in enumerate(attempt.calls):
        is_alike = (call.error and call.error.kind) == kind
        misses = [miss.output for miss in exam.misses(number, call) if miss.flaw.is_certain]
        if is_alike and failure.miss.output in misses:
            return fair[number]
    return None


def _is_fair(case: Case, failure: Failure, definition: Live) -> bool:
    """The reference has to take it. Rounding must not have made a tie, which has several right answers."""
    part, first = failure.key.part, failure.key.cases[failure.miss.case]
    try:
        expected = definition.expected(part, case)
        nudged = (definition.expected(part, _nudged(case, first, way)) for way in (NUDGE, -NUDGE))
        pairs = (pair for other in nudged for pair in zip(other, expected, strict=True))
        return all(np.allclose(a, b, 1e-3, 1e-4) for a, b in pairs if isinstance(b, np.ndarray))
    except (GraderError, ValueError, TypeError):
        return False


def _nudged(case: Case, first: Case, size: float) -> Case:
    """Each number a little different, in the arrays that were not of whole numbers at `first`."""
    return tuple(
        value + size * np.sin(np.arange(1, value.size + 1) ** 2).reshape(value.shape)
        if isinstance(value, np.ndarray) and value.dtype.kind == "f" and (before % 1).any()
        else value
        for value, before in zip(case, first, strict=True)
    )


def _alone(failure: Failure, definition: Definition, case: Case) -> Failure | None:
    """The failure on just this case. None if there is nothing new to see, or if it passes alone."""
    key, number = failure.key, failure.miss.case
    if case is not key.cases[number]:
        assert isinstance(definition, Live)
        key = definition.key_for(key.part, [case])
    elif failure.attempt.printed:
        key = key.only(number)
    else:
        return None
    exam = failure.exam.with_key(key)
    attempt = exam.run()
    miss = exam.first_miss(attempt)
    return replace(failure, exam=exam, attempt=attempt, miss=miss) if miss else None


def _described(result: PartResult, failure: Failure, small: Failure) -> PartResult:
    details = tuple(evidence.details(small, Finding(None, "")))
    if (
        not small.call.error
        and not failure.call.error
        and result.message == symptoms.symptom(failure).message
    ):
        result = result._replace(message=symptoms.symptom(small).message)
    return result._replace(details=details)


def _replay(failure: Failure, definition: Definition) -> str:
    exam, number = failure.exam, failure.miss.case
    case, order = exam.native_arguments(exam.key.cases[number], number), exam.place.order
    places = places_of_functions(exam, definition)
    outputs = [
        name for name, kind in zip(exam.key.part.checks, exam.job.outputs, strict=True) if kind != "drawing"
    ]
    arguments = (*(case[n] for n in order), *case[len(order) :])
    return dialect_of(exam.language).replay(exam.job.function, arguments, outputs[: exam.job.needed], places)
