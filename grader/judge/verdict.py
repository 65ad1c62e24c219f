"""From one definition of a part's function to its result. Right work never imports the diagnosers."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from grader.examination import Examination, Need
from grader.judge.charts import chart_of, history_of
from grader.languages.base import Progress
from grader.result import PartResult
from grader.run.attempt import Attempt
from grader.submission.reading import Submission

if TYPE_CHECKING:
    from grader.diagnosers.base import Failure


class Verdict(NamedTuple):
    result: PartResult
    exam: Examination | None = None  # None if nothing was run
    attempt: Attempt | None = None
    failure: "Failure | None" = None


def judge(
    exam: Examination, submission: Submission, progress: Progress, needs: Mapping[str, Need]
) -> Verdict:
    endless = [need for need in needs.values() if need.status == "timeout"]
    for need in endless:  # rather than wait for it again
        if exam.run(swaps={need.function: "dummy"}).stood_in:
            from grader.diagnosers.blame import blocked_by

            _, message, hint, _, _ = blocked_by(need.function, need.status, exam.language.title)
            return Verdict(PartResult(exam.key.part.name, "blocked", message=message, hint=hint))
    attempt = exam.run()
    if miss := exam.first_miss(attempt):
        from grader.diagnosers.base import Failure
        from grader.diagnosers.stubs import still_a_stub

        failure = Failure(exam, attempt, miss, submission, progress, needs)
        # An untouched stub needs no second chance, for which a whole notebook might have to run.
        if not (progress is Progress.EMPTY_GAP and still_a_stub(failure)):
            attempt = _fairest_attempt(exam, attempt)
        miss = exam.first_miss(attempt)
    if miss:
        failure = Failure(exam, attempt, miss, submission, progress, needs)
        return Verdict(_failed(failure), exam, attempt, failure)
    notes = (*_notes_on_a_pass(exam, attempt, needs), *_script_notes(exam, attempt, submission))
    return Verdict(
        PartResult(exam.key.part.name, "passed", notes=notes, chart=chart_of(exam, attempt)), exam, attempt
    )


def _fairest_attempt(exam: Examination, attempt: Attempt) -> Attempt:
    """A failure counts only once the code has had each chance that it would have had by itself."""
    if attempt.is_out_of_time:
        return attempt
    from grader.diagnosers import arguments, known

    # An earlier part may be to blame for a failure that is nothing known.
    is_familiar = not attempt.error and (exam.job.draws or known.matching(exam.key, attempt.calls))
    if not is_familiar and exam.session.start_afresh(exam.job):
        attempt = exam.run()
    if attempt.has_skipped and exam.first_miss(attempt):
        whole = exam.run(script_seconds=exam.timeout)
        if not exam.first_miss(whole) or (attempt.error and not whole.error):
            exam.job, attempt = exam.job._replace(script_seconds=exam.timeout), whole
    if exam.place.order and exam.first_miss(attempt):  # it may have the stub's names with other meanings
        places = {**exam.job.places, exam.job.function: exam.place._replace(order=())}
        if not exam.first_miss(by_position := exam.run(places=places)):
            exam.job, attempt = exam.job._replace(places=places), by_position
    if (names := exam.key.part.either_shape) and exam.first_miss(attempt):
        columns = dict.fromkeys(map(exam.key.parameters.index, names), arguments.as_column)
        other = exam.run(arguments.changed(exam.key.cases, columns))
        if not exam.first_miss(other):
            return other
    return attempt


def _notes_on_a_pass(exam: Examination, attempt: Attempt, needs: Mapping[str, Need]) -> Iterator[str]:
    changed = {position for call in attempt.calls for position in call.changed}
    for name in (name for position, name in enumerate(exam.key.parameters) if position in changed):
        yield f"It changes the caller's {name} in place. Working on a copy is safer."
    if not exam.key.raised(-1):
        for output, check in exam.judged.items():
            yield from check.notes(attempt.calls[-1].values[output], exam.key.target(-1, output))
    if exam.waived:
        unmet = " and ".join(name for name, need in needs.items() if need.status != "passed")
        yield f"{', '.join(exam.waived)} is not checked until {unmet} passes."


def _failed(failure: "Failure") -> PartResult:
    from grader.diagnosers import diagnose
    from grader.judge import evidence

    exam, attempt, finding = failure.exam, failure.attempt, diagnose(failure)
    status = finding.status or ("error" if failure.call.error else "wrong")
    result = PartResult(exam.key.part.name, status, 0, finding.message, finding.mistake, finding.hint)
    if status in ("blocked", "not_started"):
        return result
    file, function, _ = exam.place
    warnings = exam.language.warnings(function, file, failure.submission.text(file))
    return result._replace(
        details=tuple(evidence.details(failure, finding)),
        notes=(*warnings, *_script_notes(exam, attempt, failure.submission)),
        signature=""
        if status in ("timeout", "unchecked")
        else evidence.signature(attempt, failure.call.error),
        chart=chart_of(exam, attempt) or history_of(exam, attempt),
    )


def _script_notes(exam: Examination, attempt: Attempt, submission: Submission) -> Iterator[str]:
    for file, line in attempt.script:
        position = exam.language.position(file, submission.text(file), line)
        yield f"Script code outside the functions was skipped ({position})."
