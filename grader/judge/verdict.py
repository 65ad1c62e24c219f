"""From one part's attempt to its result."""

from collections.abc import Callable, Sequence

import numpy as np

from grader.course.exercise import Case
from grader.course.key import Key
from grader.files import digest
from grader.judge import charts, diagnosis, plots
from grader.judge.diagnosis import Finding
from grader.judge.numbers import agree, show_call
from grader.result import PartResult, Row, Status
from grader.run.attempt import STOPPED, TIMEOUT, Attempt, Call, Failure
from grader.submission.notebook import position
from grader.submission.reading import Submission


class Verdict:
    """Judges attempts at one part.

    Outputs in `waived` rest on a part that failed, and are not held against it.
    """

    def __init__(self, key: Key, submission: Submission, octave: bool, waived: Sequence[str] = ()) -> None:
        self.key, self._submission, self._octave = key, submission, octave
        self._expected = [
            [
                None if name in waived else value
                for name, value in zip(key.part.returns, outputs, strict=False)
            ]
            for outputs in key.expected
        ]

    def first_failure(self, attempt: Attempt) -> int | None:
        """The number of the smallest case that failed."""
        return next((n for n, call in enumerate(attempt.calls) if not self._is_right(n, call)), None)

    def _is_right(self, number: int, call: Call) -> bool:
        if call.error:
            return False
        if self.key.part.plot:
            return not plots.best_axes(self.key, number, call)[1]
        return agree(call.values, self._expected[number], self.key.part.tolerance)

    def is_familiar(self, attempt: Attempt) -> bool:
        """Whether it ran to its end, and drew something or gave the results of a known mistake."""
        return not attempt.error and bool(self.key.part.plot or diagnosis.known_mistake(self.key, attempt))

    def passed(self, attempt: Attempt) -> PartResult:
        key, part = self.key, self.key.part
        changed = sorted({position for call in attempt.calls for position in call.changed})
        notes = [
            f"It changes the caller's {key.parameters[n]} in place. Working on a copy is safer."
            for n in changed
        ]
        chart = None
        if part.plot:
            axes, _ = plots.best_axes(key, -1, attempt.calls[-1])
            notes += plots.notes(part.plot, key.expected[-1], axes)
            chart = charts.of_plot(axes)
        return PartResult(part.name, "passed", notes=tuple(notes), chart=chart)

    def failed(
        self, attempt: Attempt, number: int, timeout: float, retry: Callable[[list[Case]], Attempt]
    ) -> PartResult:
        """Explain a failure on case `number`. `retry` runs the function on other forms of the inputs."""
        from grader.judge import exceptions, symptoms  # a passing run needs neither

        key, call = self.key, attempt.calls[number]
        called = ("call", show_call(key.part.name, key.parameters, key.cases[number]))
        if call.error and call.error.kind == TIMEOUT:
            printing = " It was printing all the while." if len(attempt.printed) > 1000 else ""
            finding = Finding(
                None,
                f"It was still running after {timeout:g} s.{printing}",
                "Look for a loop that never ends.",
            )
            return self._result("timeout", finding, self._source(call.error, "stopped at"))
        if self._octave and diagnosis.is_placeholder(key, attempt):
            message = "It still gives only its placeholder. Is the result assigned to the output?"
            return PartResult(
                key.part.name, "not_started", message="It draws nothing yet." if key.part.plot else message
            )
        printed = _printed(attempt)
        if call.error:
            finding = self._cause(attempt, retry) or exceptions.explain(key, attempt, call.error)
            error = _summary(call.error)
            details = (
                *self._source(call.error, "at"),
                *([("error", error)] if error else []),
                called,
                *printed,
            )
            return self._result("error", finding, details)._replace(
                signature=digest([call.error.kind, error])[:12]
            )
        if key.part.plot:
            axes, flaw = plots.best_axes(key, number, call)
            assert flaw
            largest, _ = plots.best_axes(key, -1, attempt.calls[-1])
            result = self._result("wrong", flaw, (called, ("drawn", plots.describe(axes)), *printed))
            return result._replace(
                chart=charts.of_plot(largest), signature=_signature([s.points for s in axes.series])
            )
        finding = self._cause(attempt, retry) or Finding(
            None,
            symptoms.symptom(key, attempt.calls, self._expected, number),
            "Work through the call shown by hand.",
        )
        details = symptoms.evidence(key, number, call, self._expected[number], self._octave)
        return self._result("wrong", finding, (*details, *printed))._replace(
            chart=charts.of_history(key, attempt),
            signature=_signature([v for c in attempt.calls for v in c.values]),
        )

    def _cause(self, attempt: Attempt, retry: Callable[[list[Case]], Attempt]) -> Finding | None:
        key = self.key
        if attempt.fatal or key.part.plot:
            return None

        def is_right_for(cases: list[Case]) -> bool:
            rounds = cases[:1], cases  # most guesses fail on the small example already
            return not self._octave and all(self.first_failure(retry(some)) is None for some in rounds)

        known = diagnosis.known_mistake(key, attempt)
        if known and not attempt.error:  # matching numbers say more than a matching error does
            return known
        found = (
            diagnosis.wrong_outputs(key, attempt)
            or diagnosis.reordered_parameters(key, attempt, is_right_for)
            or diagnosis.expects_columns(key, is_right_for)
        )
        if found:
            return found
        matrix = diagnosis.expects_matrix(key, is_right_for, with_row=False)
        if known and matrix:
            return known._replace(message=f"{known.message} It would be right only for np.matrix arguments.")
        return matrix or diagnosis.expects_matrix(key, is_right_for, with_row=True) or known

    def _source(self, error: Failure, label: str) -> tuple[Row, ...]:
        if error.file not in self._submission.files:
            return ()
        text = self._submission.text(error.file)
        source = "".join(text.split("\n")[error.line - 1 : error.line]).strip()[:200]
        return ((label, position(error.file, text, error.line) + (source and f":  {source}")),)

    def _result(self, status: Status, finding: Finding, details: tuple[Row, ...]) -> PartResult:
        return PartResult(
            self.key.part.name, status, 0, finding.message, finding.mistake, finding.hint, details
        )


def _printed(attempt: Attempt) -> tuple[Row, ...]:
    text = " ".join(attempt.printed.split())
    return (("printed", text[:100] + "..." * (len(text) > 100)),) if text else ()


def _summary(error: Failure) -> str:
    if error.kind == STOPPED:
        return ""
    text = " ".join(error.text.split())[:300]
    return (
        f"{error.kind}: {text}".removesuffix(": ") if error.kind.isidentifier() else text
    )  # Octave's kinds are codes


def _signature(values: Sequence[np.ndarray | str]) -> str:
    return digest(
        v if isinstance(v, str) else [f"{n + 0:.5g}" for n in v.ravel()[:20].tolist()] for v in values
    )[:12]
