"""Notice work that is right only the first time that it is called."""

from grader.diagnosers.base import PROBE_TIMEOUT, Failure, Finding

MOST_TRIED = 3  # of the failing cases; one could pass by chance, if the code draws random numbers

HINT = {
    "python": "Start each call afresh. A global variable, or a default such as seen=[], is made only once.",
    "octave": "Start each call afresh. A global or persistent variable keeps its value.",
}


def keeps_state(failure: Failure) -> Finding | None:
    if not failure.miss.case or not all(_is_right_alone(failure, n) for n in failure.failed[:MOST_TRIED]):
        return None
    message = "The call shown is right by itself, but not after another call: something is left over."
    return Finding("keeps-state", message, failure.language.advice(HINT))


def _is_right_alone(failure: Failure, number: int) -> bool:
    exam = failure.exam.with_key(failure.key.only(number))
    return exam.first_miss(exam.run(timeout=PROBE_TIMEOUT)) is None
