"""Set Python beside Octave: on a student's inputs for `--octave`, or on many for `grade compare`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from grader.course.exercise import TOLERANCE
from grader.course.key import Definition, Key
from grader.course.live import Live
from grader.errors import GraderError
from grader.judge import diagnosis, plots
from grader.judge.grading import DEFAULT_TIMEOUT, Grading, job_for
from grader.judge.numbers import difference, show_call, show_outputs
from grader.result import Agreement, PartResult, Report, Row, made_printable
from grader.run.attempt import TIMEOUT, Attempt, Axes, Call, Series
from grader.run.runner import Runner, Session
from grader.submission.finding import find_parts
from grader.submission.reading import Submission, read_submission

CASES_PER_PLOT = 40  # a figure takes as long as this many numeric cases


class Side:
    """The functions in one folder, in one language."""

    def __init__(
        self, definition: Definition, path: Path, octave: bool, runner: Runner, timeout: float
    ) -> None:
        other_language = (".py", ".ipynb") if octave else (".m",)
        files = read_submission(path).files
        submission = Submission(
            {name: files[name] for name in files if not name.endswith(other_language)}, {}
        )
        layout = find_parts(submission, definition.name, [part.name for part in definition.exercise.parts])
        for name, found in layout.parts.items():
            if len(found.places) > 1:
                raise GraderError(
                    f"{name} is defined in {' and '.join(p.file for p in found.places)}. Keep one in {path}."
                )
        self.path, self._places = path, layout.places
        if not self._places:
            raise GraderError(
                f"{path} has no {'Octave' if octave else 'Python'} function of {definition.name} to compare."
            )
        self.session = Session(runner, submission.files, octave, timeout)
        self.session.prepare(draws=not octave and any(part.plot for part in definition.exercise.parts))

    def run(self, key: Key) -> Attempt | None:
        """The part's results, or None if it is missing or not started."""
        if key.part.name not in self._places:
            return None
        attempt = self.session.run(job_for(key, self._places))
        return None if self.session.octave and diagnosis.is_placeholder(key, attempt) else attempt


def octave_side(definition: Definition, folder: Path | None, runner: Runner, timeout: float) -> Side:
    folder = folder or definition.course / "solutions" / definition.name / "octave"
    if not folder.is_dir():
        raise GraderError(
            f"{definition.name} comes with no Octave solutions here. Give some with --octave-dir DIR."
        )
    return Side(definition, folder, True, runner, timeout)


def compare(
    definition: Live, path: Path, octave_dir: Path | None, runner: Runner, seed: int, count: int
) -> list[Agreement]:
    timeout = DEFAULT_TIMEOUT * max(1, count / 50)
    octave = octave_side(definition, octave_dir, runner, timeout)
    with octave.session, (python := Side(definition, path, False, runner, timeout)).session:
        keys = [
            definition.key_for(
                part, definition.draw(part, seed, max(2, count // CASES_PER_PLOT) if part.plot else count)
            )
            for part in definition.exercise.parts
        ]
        in_python = [python.run(key) for key in keys]  # while Octave starts
        agreements = [
            _agreement(key, ours, theirs)
            if ours and (theirs := octave.run(key))
            else Agreement(
                key.part.name,
                "not_compared",
                details=(("missing", f"not written in {octave.path if ours else path}"),),
            )
            for key, ours in zip(keys, in_python, strict=True)
        ]
    if not any(agreement.cases for agreement in agreements):
        raise GraderError(
            f"No part is written in both {path} and {octave.path}, so there is nothing to compare."
        )
    return made_printable(agreements)


def _agreement(key: Key, ours: Attempt, theirs: Attempt) -> Agreement:
    gaps = _gaps(key, ours, theirs)
    largest = max(gaps) if np.isfinite(gaps).all() else None
    if apart := [number for number, gap in enumerate(gaps) if gap > TOLERANCE]:
        smallest = min(apart, key=lambda n: sum(np.size(argument) for argument in key.cases[n]))
        details = _side_by_side(key, smallest, {"Python": ours, "Octave": theirs}, 12)
        return Agreement(key.part.name, "disagrees", len(gaps), largest, details)
    return Agreement(key.part.name, "agrees", len(gaps), largest)


def beside_octave(report: Report, grading: Grading, octave: Side) -> Report:
    """Add Octave's results to a report. The verdicts stay as they are: they rest on the Python reference."""
    parts, notes = [], list(report.notes)
    for result in report.parts:
        key = grading.definition.key(grading.definition.part(result.name), report.seed)
        rows, disagreement = _beside(key, result, grading.attempts.get(result.name), octave)
        parts.append(result._replace(beside_octave=rows))
        notes += [disagreement] if disagreement else []
    return made_printable(report._replace(parts=tuple(parts), notes=tuple(notes)))


def _beside(key: Key, result: PartResult, yours: Attempt | None, octave: Side) -> tuple[tuple[Row, ...], str]:
    theirs = octave.run(key)
    if not theirs:
        return (("Octave", f"not compared: not written in {octave.path}"),), ""
    reference = Attempt([_as_call(key, outputs) for outputs in key.expected])
    apart = [number for number, gap in enumerate(_gaps(key, reference, theirs)) if gap > TOLERANCE]
    attempts = ({"yours": yours} if yours else {}) | {"Python": reference, "Octave": theirs}
    rows = _side_by_side(key, min(apart, default=0), attempts, 12 if apart else 6)
    if not apart:
        return rows, ""
    message = (
        f"The Python and Octave references disagree on {result.name}. That is no fault of the submission"
    )
    if yours and max(_gaps(key, yours, theirs)) <= TOLERANCE:
        message += ", which agrees with Octave"
    return rows, f"{message}. Check {octave.path}."


def _as_call(key: Key, expected: tuple[np.ndarray, ...]) -> Call:
    if not (plot := key.part.plot):
        return Call(expected)
    series = [Series(points, str(number), (0, 0, 0), False) for number, points in enumerate(expected)]
    return Call(axes=(Axes("".join(plot.across[:1]), "".join(plot.up[:1]), series),))


def _gaps(key: Key, ours: Attempt, theirs: Attempt) -> list[float]:
    return [
        _gap(key, number, *calls) for number, calls in enumerate(zip(ours.calls, theirs.calls, strict=True))
    ]


def _gap(key: Key, number: int, ours: Call, theirs: Call) -> float:
    if ours.error or theirs.error or len(ours.values) != len(theirs.values):
        return np.inf
    if not (plot := key.part.plot):
        gaps = (
            np.inf if isinstance(b, str) else difference(a, b)
            for a, b in zip(ours.values, theirs.values, strict=True)
        )
        return max(gaps, default=np.inf)
    # The wording of a label may differ, but not what it means; a marker may differ, but not its absence.
    (a, a_flaw), (b, b_flaw) = (plots.best_axes(key, number, call) for call in (ours, theirs))
    meanings = [[plots.meaning(plot, label) for label in axes[:2]] for axes in (a, b)]
    if a_flaw != b_flaw or (plot.across and meanings[0] != meanings[1]):
        return np.inf
    return difference(_points(a.series), _points(b.series))


def _points(series: Sequence[Series]) -> np.ndarray:
    return np.unique(np.concatenate([np.empty((0, 2)), *(each.points for each in series)]), axis=0)


def _side_by_side(key: Key, number: int, attempts: dict[str, Attempt], digits: int) -> tuple[Row, ...]:
    def shown(call: Call) -> str:
        if call.error:
            return (
                "out of time"
                if call.error.kind == TIMEOUT
                else "error: " + " ".join(call.error.text.split())[:200]
            )
        if key.part.plot:
            return plots.describe(plots.best_axes(key, number, call)[0])
        return show_outputs(key.part.returns, call.values, digits)

    called = ("call", show_call(key.part.name, key.parameters, key.cases[number]))
    return (called, *((label, shown(attempt.calls[number])) for label, attempt in attempts.items()))
