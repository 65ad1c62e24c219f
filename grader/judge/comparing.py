"""Set Python beside Octave: on a student's inputs for `--octave`, or on many for `grade compare`."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from grader.course.exercise import Part
from grader.course.key import Definition, Key
from grader.course.live import Live
from grader.errors import GraderError
from grader.examination import Examination
from grader.judge import evidence
from grader.judge.grading import DEFAULT_TIMEOUT, Grading, time_limit
from grader.judge.verdict import Verdict
from grader.languages.base import Language, Progress
from grader.languages.known import PYTHON
from grader.languages.octave.language import OctaveThroughOct2py
from grader.protocol import Job
from grader.result import Agreement, Report, Row, made_printable
from grader.run.attempt import Attempt, Call
from grader.run.runner import Runner
from grader.run.session import Session
from grader.submission.reading import read_submission

OCTAVE = OctaveThroughOct2py()
CASES_PER_PLOT = 40  # a figure takes as long as this many numeric cases
CASES_PER_TIMEOUT = 25


class Run(NamedTuple):
    exam: Examination
    attempt: Attempt


class Side:
    """The functions in one folder, in one language."""

    def __init__(
        self, definition: Definition, path: Path, language: Language, runner: Runner, timeout: float
    ) -> None:
        self.path, self._definition, self._timeout = path, definition, timeout
        submission = read_submission(path)
        layout = definition.layout_of(submission)
        self._found, self._places = layout.by_language[language.name], layout.places(language)
        for name, found in self._found.items():
            if len(found.places) > 1:
                files = " and ".join(place.file for place in found.places)
                raise GraderError(f"{name} is defined in {files}. Keep one in {path}.")
        if not self._places:
            raise GraderError(f"{path} has no {language.title} function of {definition.name} to compare.")
        self.session = Session(runner, definition.provided.beside(submission.files), language)
        for part in definition.exercise.parts:
            self.session.prepare(Job(part.function, {}, [], part.observed))

    def run(self, key: Key) -> Run | None:
        """The part's results, or None if it is missing or not started."""
        from grader.diagnosers.base import Failure
        from grader.diagnosers.stubs import still_a_stub

        found = self._found[key.part.function]
        if not found.places:
            return None
        timeout = time_limit(key.part, self._timeout) * max(1, len(key.cases) / CASES_PER_TIMEOUT)
        exam = Examination(key, self.session, self._places, self._definition.signatures, timeout)
        attempt = exam.run(forbids=())
        if found.progress is not Progress.WRITTEN and (miss := exam.first_miss(attempt)):
            failure = Failure(
                exam, attempt, miss, read_submission(self.path), found.progress or Progress.BARE, {}
            )
            return None if still_a_stub(failure) else Run(exam, attempt)
        return Run(exam, attempt)


def octave_side(definition: Definition, folder: Path | None, runner: Runner, timeout: float) -> Side:
    folder = folder or definition.course / "solutions" / definition.name / OCTAVE.folder
    if not folder.is_dir():
        raise GraderError(
            f"{definition.name} comes with no Octave solutions here. Give some with --octave-dir DIR."
        )
    return Side(definition, folder, OCTAVE, runner, timeout)


def compare(
    definition: Live, path: Path, octave_dir: Path | None, runner: Runner, seed: int, count: int
) -> list[Agreement]:
    octave = octave_side(definition, octave_dir, runner, DEFAULT_TIMEOUT)
    with octave.session, (python := Side(definition, path, PYTHON, runner, DEFAULT_TIMEOUT)).session:
        parts = definition.exercise.parts
        keys = [
            definition.unanswered_key(part, definition.draw(part, seed, _case_count(part, count)))
            for part in parts
        ]
        in_python = [python.run(key) for key in keys]  # while Octave starts
        agreements = []
        for key, ours in zip(keys, in_python, strict=True):
            if ours and (theirs := octave.run(key)):
                agreements.append(_agreement(ours, theirs))
            else:
                reason = ("missing", f"not written in {octave.path if ours else path}")
                agreements.append(Agreement(key.part.name, "not_compared", details=(reason,)))
    if not any(agreement.cases for agreement in agreements):
        raise GraderError(
            f"No part is written in both {path} and {octave.path}, so there is nothing to compare."
        )
    return made_printable(agreements)


def _case_count(part: Part, count: int) -> int:
    return max(2, count // CASES_PER_PLOT) if "drawing" in part.observed else count


def _agreement(ours: Run, theirs: Run) -> Agreement:
    key, outcomes = ours.exam.key, list(_compared(ours, theirs))
    gaps = [gap for _, gap in outcomes]
    largest = max(gaps) if np.isfinite(gaps).all() else None
    if apart := [number for number, (agree, _) in enumerate(outcomes) if not agree]:
        smallest = min(apart, key=lambda n: sum(getattr(argument, "size", 1) for argument in key.cases[n]))
        details = _side_by_side(smallest, {"Python": ours, "Octave": theirs}, evidence.MOST_DIGITS)
        return Agreement(key.part.name, "disagrees", len(gaps), largest, details)
    return Agreement(key.part.name, "agrees", len(gaps), largest)


def _compared(ours: Run, theirs: Run) -> Iterator[tuple[bool, float]]:
    """For each case, whether the two agree by the part's own checks, and their relative difference."""
    key, needed = ours.exam.key, ours.exam.needed
    for number, (a, b) in enumerate(zip(ours.attempt.calls, theirs.attempt.calls, strict=True)):
        if key.raised(number) and ours.exam.is_right(number, a) and theirs.exam.is_right(number, b):
            yield True, 0
        elif key.raised(number) or a.error or b.error or min(len(a.values), len(b.values)) < needed:
            yield False, np.inf
        else:
            checks = ((n, check) for n, check in enumerate(key.part.checks.values()) if check)
            each = [check.compare(a.values[n], b.values[n], key.target(number, n)) for n, check in checks]
            yield all(agree for agree, _ in each), max(gap for _, gap in each)


def beside_octave(report: Report, grading: Grading, octave: Side) -> Report:
    """Add Octave's results to a report. The verdicts stay as they are: they rest on the Python reference."""
    parts, notes = [], list(report.notes)
    for part, result in zip(grading.parts, report.parts, strict=True):
        rows, note = _beside(grading.definition.key(part, report.seed), grading.verdicts[part.name], octave)
        parts.append(result._replace(beside_octave=rows))
        notes += [note] if note else []
    return made_printable(report._replace(parts=tuple(parts), notes=tuple(notes)))


def _beside(key: Key, verdict: Verdict, octave: Side) -> tuple[tuple[Row, ...], str]:
    if not (theirs := octave.run(key)):
        return (("Octave", f"not compared: not written in {octave.path}"),), ""
    answers = [
        Call(error=key.raised(n)) if key.raised(n) else Call(each) for n, each in enumerate(key.expected)
    ]
    runs = {"yours": Run(verdict.exam, verdict.attempt)} if verdict.exam and verdict.attempt else {}
    in_python = Examination(key, Session(octave.session.runner, {}, PYTHON), {}, (), 0)  # only to show values
    runs |= {"Python": Run(in_python, Attempt(answers)), "Octave": theirs}
    apart = [n for n, call in enumerate(theirs.attempt.calls) if not theirs.exam.is_right(n, call)]
    if not apart:
        return _side_by_side(0, runs, 6), ""
    note = f"The Python and Octave references disagree on {key.part.name}. That is no fault of the submission"
    if "yours" in runs and all(agree for agree, _ in _compared(runs["yours"], theirs)):
        note += ", which agrees with Octave"
    return _side_by_side(apart[0], runs, evidence.MOST_DIGITS), f"{note}. Check {octave.path}."


def _side_by_side(number: int, runs: dict[str, Run], digits: int) -> tuple[Row, ...]:
    """All in the first one's conventions, so that they can be read against each other."""
    exam = next(iter(runs.values())).exam
    rows = [
        (label, evidence.show_results(exam, number, run.attempt.calls[number], digits))
        for label, run in runs.items()
    ]
    return (("call", evidence.show_call(exam, number)), *rows)
