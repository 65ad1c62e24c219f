"""Explain errors in a beginner's words."""

import re

from grader.course.key import Key
from grader.diagnosers.base import Failure, Finding
from grader.run.attempt import STOPPED

MUCH_PRINTING = 1_000  # characters


def out_of_time(failure: Failure) -> Finding | None:
    if not failure.attempt.is_out_of_time:
        return None
    printing = " It was printing all the while." if len(failure.attempt.printed) > MUCH_PRINTING else ""
    message = f"It was still running after {failure.exam.timeout:g} s.{printing}"
    return Finding(None, message, "Look for a loop that never ends.", status="timeout")


def stopped(failure: Failure) -> Finding | None:
    error = failure.call.error
    if error and error.kind == STOPPED:
        return Finding(
            None, f"It never returned: {error.text}.", "Take out whatever does that, and return the result."
        )
    return explained(failure) if failure.attempt.is_fatal else None


def wrong_signature(failure: Failure) -> Finding | None:
    error = failure.call.error
    if not error:
        return None
    is_refused = error.kind == "TypeError" and not error.file and "argument" in error.text
    if is_refused or f"{failure.exam.place.function}: function called with too many inputs" in error.text:
        return signature_finding(
            failure.key, f"It cannot be called with these {len(failure.key.parameters)} arguments."
        )
    return None


def signature_finding(key: Key, message: str) -> Finding:
    return Finding(
        "wrong-signature", message, f"Define it as {key.part.function}({', '.join(key.parameters)})."
    )


def missing_import(failure: Failure) -> Finding | None:
    """The name of another part, or of a provided file, is used as if it were always there."""
    missing = re.match(r"NameError: name '(\w+)'", str(failure.call.error))
    files = {file.rpartition("/")[2] for file in failure.exam.session.files}
    if missing and (missing[1] in failure.needs or f"{missing[1]}.py" in files):
        hint = f"Add: from {missing[1]} import {missing[1]}"
        return Finding("missing-import", "Python does not find other files by itself.", hint)
    return None


def explained(failure: Failure) -> Finding | None:
    if not (error := failure.call.error):
        return None
    errors = [call.error for n, call in enumerate(failure.attempt.calls) if not failure.key.raised(n)]
    if known := failure.language.explain(errors, error, failure.line(error.file, error.line)):
        return Finding(known.mistake, known.message, known.hint)
    return Finding(
        None, "It stopped with an error.", "Make the call shown yourself, and print the values on that line."
    )
