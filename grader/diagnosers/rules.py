"""Failures that follow from a part's own rules."""

from grader.diagnosers.base import Failure, Finding


def forbidden(failure: Failure) -> Finding | None:
    if not failure.attempt.forbidden:
        return None
    rule, file, line = failure.attempt.forbidden
    rule = failure.language.name_of_rule(rule)
    message = f"It uses {'a loop' if rule == 'loops' else rule}, which this part does not allow."
    hint = (
        "Work on whole arrays, or use recursion."
        if rule == "loops"
        else f"Work the result out without {rule}."
    )
    return Finding("forbidden", message, hint, [(file, line)], "wrong")


def cannot_be_checked(failure: Failure) -> Finding | None:
    _, output, flaw = failure.miss
    if flaw.is_certain or output is None:
        return None
    return Finding(
        None,
        f"{list(failure.key.part.checks)[output]} {flaw.message}. There are several right answers, "
        "and this handout knows only one of them. Yours may be right too.",
        "Check the rule yourself on the call shown. Your instructor's grading will decide.",
        status="unchecked",
    )


def missing_exception(failure: Failure) -> Finding | None:
    wanted, error = failure.key.raised(failure.miss.case), failure.call.error
    if not wanted or any(failure.attempt.calls[n].error for n in failure.failed if not failure.key.raised(n)):
        return None
    kind = failure.language.name_of_error(wanted)
    if error:
        message = f"It should raise {kind} on this input, but it stops with another error."
        return Finding(
            "wrong-exception", message, f"Check the input first, and raise {kind}.", status="wrong"
        )
    message = f"It should raise {kind} on this input, but it returns."
    return Finding("missing-exception", message, "Check the input first. Which inputs have no answer?")
