"""Say why a part failed. To add a way, write a function from a `Failure` to a `Finding`, and list it here."""

from grader.diagnosers import (
    arguments,
    blame,
    errors,
    known,
    outputs,
    patterns,
    rules,
    state,
    stubs,
    symptoms,
)
from grader.diagnosers.base import Diagnoser, Failure, Finding

# The first finding is the one reported.
DIAGNOSERS: list[Diagnoser] = [
    stubs.still_a_stub,
    blame.calls_a_failed_part,
    blame.calls_an_unwritten_part,
    blame.spoiled_by_another_part,
    errors.out_of_time,
    errors.stopped,
    rules.forbidden,
    rules.cannot_be_checked,
    rules.missing_exception,
    symptoms.named_by_the_check,
    known.by_results,  # matching numbers say more than a matching error does, so that comes later
    outputs.no_return,
    outputs.wrong_count,
    outputs.wrong_order,
    outputs.hard_coded,
    state.keeps_state,
    arguments.wrong_order,
    arguments.other_convention,
    arguments.expects_columns,
    arguments.expects_matrix,
    known.by_error,
    arguments.expects_lists,
    arguments.expects_booleans,
    patterns.simple_change,
    arguments.wrong_axis,
    errors.wrong_signature,
    errors.missing_import,
    errors.explained,
    symptoms.still_zero,
    symptoms.symptom,
]


def diagnose(failure: Failure) -> Finding:
    return next(finding for diagnoser in DIAGNOSERS if (finding := diagnoser(failure)))
