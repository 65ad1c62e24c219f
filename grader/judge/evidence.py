"""The facts that a report shows under a verdict, in the student's own language."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from grader.diagnosers.base import Failure, Finding
from grader.examination import Examination
from grader.files import digest
from grader.result import Row
from grader.run.attempt import STOPPED, TIMEOUT, Attempt, Call
from grader.values.kinds import Drawing, Method, Raised, Value
from grader.values.numbers import difference
from grader.values.showing import show

MOST_PRINTED, LONGEST_PRINTED = 12, 120  # lines, and characters in each
MOST_DIGITS = 12


def details(failure: Failure, finding: Finding) -> Iterator[Row]:
    exam, number, error = failure.exam, failure.miss.case, failure.call.error
    if finding.places:
        yield from (row for file, line in finding.places for row in _source(failure, "at", file, line))
        return
    if error and error.kind == TIMEOUT:
        yield from _source(failure, "stopped at", error.file, error.line)
        return
    if error:
        yield from _source(failure, "at", error.file, error.line)
        yield from [("error", summary(error))] if summary(error) else []
    yield "call", show_call(exam, number)
    if not error:
        yield from _comparison(failure)
    if failure.attempt.printed.strip():
        yield "printed", _shortened(failure.attempt.printed)


def _shortened(printed: str) -> str:
    lines = [line.rstrip() for line in printed.split("\n") if line.strip()]
    shown = [line if len(line) <= LONGEST_PRINTED else f"{line[:LONGEST_PRINTED]}..." for line in lines]
    return "\n".join(shown if len(shown) <= MOST_PRINTED else [*shown[: MOST_PRINTED - 1], "..."])


def _source(failure: Failure, label: str, file: str, line: int) -> Iterator[Row]:
    if file in failure.submission.files:
        position = failure.language.position(file, failure.submission.text(file), line)
        source = failure.line(file, line)[:200]
        yield label, f"{position}:  {source}" if source else position


def _comparison(failure: Failure) -> Iterator[Row]:
    exam, (number, output, flaw) = failure.exam, failure.miss
    values = failure.call.values
    if output is not None and isinstance(values[output], Drawing):
        yield "drawn", exam.judged[output].describe(values[output], exam.key.target(number, output), str)
        return
    is_near = output is not None and difference(values[output], exam.key.expected[number][output]) <= 1e-4
    digits = MOST_DIGITS if is_near else 6
    yield "expected", show_expected(exam, number, digits)
    yield "got", show_results(exam, number, failure.call, digits)
    if output is not None and flaw.path:
        target = exam.key.target(number, output)
        target = target._replace(value=exam.native_output(target.value, number, output))
        flaw = exam.judged[output].flaw(exam.native_output(values[output], number, output), target) or flaw
        got, right = (exam.language.show(value, digits) for value in (flaw.got, flaw.expected))
        place = list(exam.key.part.checks)[output] + exam.language.show_path(flaw.path)
        yield "differs", f"first at {place}: {got}, not {right}"


def show_call(exam: Examination, number: int) -> str:
    show, case = exam.language.show, exam.native_arguments(exam.key.cases[number], number)
    given = [value for value in case if not isinstance(value, Method)]
    names = [f"{name}=" for name in exam.key.parameters] + [""] * len(given)
    arguments = ", ".join(name + show(value) for name, value in zip(names, given, strict=False))
    steps = ", ".join(show(value) for value in case if isinstance(value, Method))
    return f"{exam.key.part.function}({arguments})" + (f", then {steps}" if steps else "")


def show_expected(exam: Examination, number: int, digits: int) -> str:
    if raised := exam.key.raised(number):
        return f"it raises {exam.language.name_of_error(raised)}"
    shown = []
    for output, (name, check) in enumerate(exam.key.part.checks.items()):
        if check:
            show = partial(_show_output, exam, number, output, digits)
            shown.append(f"{name} = {check.describe_target(exam.key.target(number, output), show)}")
    return ", ".join(shown)


def show_results(exam: Examination, number: int, call: Call, digits: int) -> str:
    if call.error:
        return (
            "out of time"
            if call.error.kind == TIMEOUT
            else f"error: {summary(call.error) or call.error.text}"
        )
    if all(value is None for value in call.values) and exam.key.expected[number][0] is not None:
        return "nothing"
    if exam.key.raised(number) or not exam.needed <= len(call.values) <= len(exam.key.part.checks):
        return ", ".join(exam.language.show(_squeezed(value), digits) for value in call.values)
    shown = []
    for output, ((name, check), value) in enumerate(
        zip(exam.key.part.checks.items(), call.values, strict=False)
    ):
        if check:
            show = partial(_show_output, exam, number, output, digits)
            shown.append(f"{name} = {check.describe(value, exam.key.target(number, output), show)}")
    return ", ".join(shown)


def _show_output(exam: Examination, number: int, output: int, digits: int, value: Value) -> str:
    return exam.language.show(_squeezed(exam.native_output(value, number, output)), digits)


def _squeezed(value: Value) -> Value:
    return value.squeeze() if isinstance(value, np.ndarray) else value


def summary(error: Raised) -> str:
    if error.kind == STOPPED:
        return ""
    text = " ".join(error.text.split())[:300]
    return (
        f"{error.kind}: {text}".removesuffix(": ") if error.kind.isidentifier() else text
    )  # Octave's are codes


def signature(attempt: Attempt, error: Raised | None) -> str:
    """Equal for equal wrong results under one seed."""
    facts = [error.kind, summary(error)] if error else [_rounded(call.values) for call in attempt.calls]
    return digest(facts)[:12]


def _rounded(value: Value) -> object:
    if isinstance(value, Drawing):
        return [_rounded(series.points) for axes in value.axes[-1:] for series in axes.series]
    if isinstance(value, np.ndarray):
        return [f"{number + 0:.5g}" for number in value.ravel()[:20].tolist()]
    if isinstance(value, list | tuple):
        return list(map(_rounded, value[:20]))
    if isinstance(value, dict | set | frozenset):
        return sorted(str(_rounded(item)) for item in (value.items() if isinstance(value, dict) else value))
    return show(value, 5)
