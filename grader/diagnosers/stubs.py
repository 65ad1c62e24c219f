"""Tell a part that has not been started from one that is wrong."""

import numpy as np

from grader.checks import Exact, Target
from grader.diagnosers.base import Failure, Finding
from grader.languages.base import Progress
from grader.values.encoding import encode
from grader.values.kinds import Drawing, Value
from grader.values.numbers import as_numbers


def still_a_stub(failure: Failure) -> Finding | None:
    """The code must be a stub's, and behave as one: a result of zero is not enough."""
    error, file = failure.call.error, failure.exam.place.file
    if error and failure.language.is_stub_error(error) and error.file == file:
        if _is_inside(failure, error.line):
            where = failure.language.position(file, failure.submission.text(file), error.line)
            return _not_started(
                f"The stub's line that says it is not written is still there ({where}). Replace it."
            )
        return None
    if failure.progress is Progress.WRITTEN:
        return None
    if failure.progress is Progress.EMPTY_GAP and _only_calls_an_earlier_part(failure):
        return _not_started("It has none of your code yet.")
    if failure.error:
        has_blanks = failure.progress is Progress.EMPTY_GAP and "NoneType" in failure.error.text
        calls_a_stub = failure.language.is_stub_error(failure.error)
        return _not_started("It has none of your code yet.") if has_blanks or calls_a_stub else None
    if all(
        _is_blank(failure, n, output)
        for n, values in failure.results.items()
        for output in range(len(values))
    ):
        draws = "drawing" in failure.key.part.observed
        return _not_started("It draws nothing yet." if draws else "It still gives only its placeholder.")
    return None


def _not_started(message: str) -> Finding:
    return Finding(None, message, status="not_started")


def _only_calls_an_earlier_part(failure: Failure) -> bool:
    """As the stub of a regularised cost may: it gives what the plain cost gives, or stops where that does."""
    job = failure.exam.job
    for need in (need for need in failure.needs.values() if need.function != job.function):
        if need.status == "not_started" and failure.error:
            if failure.probe(swaps={need.function: "dummy"}).stood_in:
                return True
        elif need.function in job.places and not failure.error:
            cases = [case[: need.argument_count] for case in failure.key.cases]
            theirs = failure.probe(cases, function=need.function).calls
            if [encode(call.values) for call in theirs] == list(map(encode, failure.results.values())):
                return True
    return False


def _is_inside(failure: Failure, line: int) -> bool:
    """Whether a line is this function's, rather than that of another part in the same file."""
    job = failure.exam.job
    functions = failure.language.functions(failure.submission.text(failure.exam.place.file))
    above = [function.name for function in functions if function.line <= line]
    others = {*job.unwritten, *job.places} - {job.function}
    return not above or above[-1] not in others


def _is_blank(failure: Failure, number: int, output: int) -> bool:
    value, case = failure.results[number][output], failure.key.cases[number]
    if isinstance(value, Drawing):
        return not any(axes.series or axes.bars.size for axes in value.axes)
    if value is None or _is_empty(value) or output not in failure.exam.judged:
        return True
    if all(miss.output != output for miss in failure.exam.misses(number, failure.attempt.calls[number])):
        return True  # given with the stub, or an output that is missing
    has_gap = failure.progress is Progress.EMPTY_GAP
    numbers = as_numbers(failure.exam.native_output(value, number, output))
    if isinstance(numbers, np.ndarray) and (case or has_gap):
        is_filler = (output or (has_gap and len(failure.key.cases) == 1)) and (
            numbers == numbers.flat[0]
        ).all()
        if is_filler or not numbers.any():
            return True
    return any(Exact().flaw(value, Target(argument)) is None for argument in case)


def _is_empty(value: Value) -> bool:
    if isinstance(value, np.ndarray):
        return not value.size
    return type(value) in (list, tuple, dict, set, str) and not value
