"""Give one cause only one failure: find by experiment whether another part is to blame."""

from grader.diagnosers.base import Failure, Finding
from grader.result import Status


def calls_a_failed_part(failure: Failure) -> Finding | None:
    """One that it really calls, and that stops it or spoils its main result."""
    exam = failure.exam
    for need in (need for need in failure.needs.values() if need.status not in ("passed", "unchecked")):
        is_vital = not set(need.outputs) <= set(exam.waived)
        if is_vital and need.function == exam.job.function:
            message = f"It builds on an earlier part of {need.function}, which has to pass first."
            return Finding(None, message, "Fix that part. Leave --part out to see how.", status="blocked")
        if failure.error or is_vital:
            probe = failure.probe(swaps={need.function: "dummy"})
            if probe.stood_in and (is_vital or probe.error != failure.attempt.error):
                return blocked_by(need.function, need.status, exam.language.title)
    return None


def calls_an_unwritten_part(failure: Failure) -> Finding | None:
    """One that the exercise does not expect it to need, as when a cost is returned with its gradient."""
    if not (error := failure.error) or failure.attempt.is_fatal:
        return None
    for name in failure.exam.job.unwritten:
        if failure.language.is_stub_error(error) or name in error.text:
            probe = failure.probe(swaps={name: "dummy"})
            if probe.stood_in and probe.error != failure.attempt.error:
                return blocked_by(name, "not_started", failure.language.title)
    return None


def blocked_by(name: str, status: Status, language: str) -> Finding:
    if status == "not_started":
        message, hint = f"It calls {name}, which is not written in {language} yet.", f"Write {name} first."
    else:
        message, hint = (
            f"It calls {name}, which has to be fixed first.",
            f"Fix {name}. Leave --part out to see how.",
        )
    return Finding(None, message, hint, status="blocked")


def spoiled_by_another_part(failure: Failure) -> Finding | None:
    """One that passes by itself, but changes what it is given."""
    if failure.attempt.is_fatal or failure.attempt.is_out_of_time:
        return None
    for name in (need.function for need in failure.needs.values() if need.changes_arguments):
        if failure.is_right_for(failure.key.cases, swaps={name: "on copies"}):
            message = f"It would be right, but it calls {name}, which changes its arguments in place."
            hint = f"In {name}, write a = a - b rather than a -= b, or work on a copy."
            return Finding(None, message, hint, status="blocked")
    return None
