"""Grade one submission: find each part, run it, judge it, and give one cause only one failure."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.child.protocol import Job, Place
from grader.course.exercise import Case, Part
from grader.course.key import Definition, Key
from grader.judge.memory import PlotMemory
from grader.judge.verdict import Verdict
from grader.result import PartResult, Report, made_printable
from grader.run.attempt import Attempt
from grader.run.runner import Runner, Session
from grader.submission.finding import OCTAVE_STUB, find_parts
from grader.submission.notebook import position
from grader.submission.reading import Submission

DEFAULT_TIMEOUT = 5.0
PROBE_TIMEOUT = 1.0
MOST_RIVALS = 4


class Options(NamedTuple):
    seed: int
    timeout: float = DEFAULT_TIMEOUT
    only: Sequence[str] = ()  # the parts to report; none means all
    remember_as: str = ""  # the submission's address, if its plot may be remembered


def fresh_seed(definition: Definition) -> int:
    return int.from_bytes(os.urandom(3)) if definition.fixed_seed is None else definition.fixed_seed


def job_for(key: Key, places: dict[str, Place]) -> Job:
    return Job(key.part.name, places, key.cases, len(key.part.returns), bool(key.part.plot))


class Grading:
    def __init__(
        self, definition: Definition, submission: Submission, runner: Runner, options: Options
    ) -> None:
        self.definition, self.options = definition, options
        self.attempts: dict[str, Attempt] = {}
        self._submission = submission
        self._parts = [definition.part(name) for name in options.only] or definition.exercise.parts
        self._layout = find_parts(
            submission, definition.name, [part.name for part in definition.exercise.parts]
        )
        self._session = Session(runner, submission.files, self._layout.octave, options.timeout)
        self._results: dict[str, PartResult] = {}
        self._memory = None
        if options.remember_as and not self._layout.octave:
            self._memory = PlotMemory(
                definition, submission, options.remember_as, (options.timeout, runner.rules.confine)
            )

    @property
    def rivals(self) -> list[str]:
        """The files of the first part that has several definitions with an equal claim."""
        return next(
            (
                [place.file for place in found.places]
                for found in self._layout.parts.values()
                if len(found.places) > 1
            ),
            [],
        )

    def report(self) -> Report:
        with self._session:
            for part in self._parts:
                if part.plot and (places := self._layout.parts[part.name].places):
                    if remembered := self._memory and self._memory.recall(part.name, places):
                        self._results[part.name] = remembered
                    else:
                        self._session.prepare(draws=True)
            if any(self._layout.parts[part.name].places and not part.plot for part in self._parts):
                self._session.prepare(draws=False)
            for part in sorted(self._parts, key=lambda part: bool(part.plot)):  # pyplot is loading meanwhile
                self._result(part)
        parts = tuple(self._finished(part) for part in self.definition.exercise.parts if part in self._parts)
        notes = tuple(self._submission.unreadable.values())[:5]
        name, title = self.definition.name, self.definition.exercise.title
        return made_printable(
            Report(name, title, self.options.seed, parts, "", notes, self._session.confined)
        )

    def _finished(self, part: Part) -> PartResult:
        result, found = self._results[part.name], self._layout.parts[part.name]
        remark = (found.remark,) if found.remark and found.places else ()
        return result._replace(max_score=part.points, file=found.file, notes=result.notes + remark)

    def _result(self, part: Part) -> PartResult:
        if part.name not in self._results:
            found = self._layout.parts[part.name]
            if not found.places:
                absent = (
                    "" if found.has_stub or not part.points else f"No function called {part.name} was found."
                )
                result = PartResult(part.name, "not_started", message=found.remark or absent)
            elif len(found.places) > 1:
                result = self._settle_rivals(part, found.places)
            else:
                result = self._grade(part, found.places[0])
                if self._memory and part.plot and not part.needs:
                    self._memory.keep(result, found.places, {found.file, *self.attempts[part.name].opened})
            self._results[part.name] = result
        return self._results[part.name]

    def _settle_rivals(self, part: Part, places: list[Place]) -> PartResult:
        """Definitions with an equal claim count only if it makes no difference which is meant."""
        files = ", ".join(place.file for place in places[:10])
        results = [self._grade(part, place) for place in places] if len(places) <= MOST_RIVALS else []
        if len({(result.status, result.mistake) for result in results}) == 1:
            return results[0]._replace(
                notes=(*results[0].notes, f"{part.name} is defined in {files}, with the same verdict.")
            )
        return PartResult(
            part.name,
            "error",
            message=f"{part.name} is defined in {files}, and it is not clear which one you mean.",
            mistake="rival-definitions",
            hint="Remove all but one, or give grade just the file that you mean.",
            details=tuple(
                (place.file, result.status) for place, result in zip(places, results, strict=False)
            ),
        )

    def _grade(self, part: Part, place: Place) -> PartResult:
        key = self.definition.key(part, self.options.seed)
        job = job_for(key, self._layout.places | {part.name: place})
        job = job._replace(lists_files=job.draws and self._memory is not None)
        unmet = {
            need: result
            for need in part.needs
            if not (result := self._result(self.definition.part(need))).passed
        }
        # A part stands or falls by its first output, so that one is never waived.
        vital = [need for need in unmet if part.returns and part.returns[0] in part.needs[need]]
        waived = [output for need in unmet if need not in vital for output in part.needs[need]]
        verdict = Verdict(key, self._submission, self._layout.octave, waived)

        for need, result in unmet.items():  # rather than wait for it a second time
            if result.status == "timeout" and self._without(job, need).stood_in:
                return _blocked(part, need)
        attempt = self._session.run(job)
        failure = verdict.first_failure(attempt)
        # An earlier part may be to blame for a failure that is nothing known.
        if failure is not None and not verdict.is_familiar(attempt) and self._session.start_afresh(job.draws):
            attempt = self._session.run(job)
            failure = verdict.first_failure(attempt)
        self.attempts[part.name] = attempt

        if failure is None:
            result = verdict.passed(attempt)
            if waived:
                note = f"{', '.join(waived)} is not checked until {' and '.join(unmet)} passes."
                result = result._replace(notes=(*result.notes, note))
        elif culprit := self._culprit(job, attempt, unmet, vital):
            return _blocked(part, culprit)
        elif not attempt.fatal and (spoiler := self._spoiler(job, part, verdict)):
            return PartResult(
                part.name,
                "blocked",
                message=f"It would be right, but it calls {spoiler}, which changes its arguments in place.",
                hint=f"In {spoiler}, write a = a - b rather than a -= b, or work on a copy.",
            )
        elif (
            (error := attempt.calls[0].error)
            and error.kind in ("NotImplementedError", OCTAVE_STUB)
            and error.file == place.file
        ):
            where = position(error.file, self._submission.text(error.file), error.line)
            return PartResult(
                part.name, "not_started", message=f"The stub's last line is still there ({where}). Remove it."
            )
        else:
            result = verdict.failed(
                attempt, failure, self.options.timeout, lambda cases: self._probe(job, cases)
            )
        return result._replace(notes=(*result.notes, *self._script_notes(attempt)))

    def _culprit(self, job: Job, attempt: Attempt, unmet: Iterable[str], vital: list[str]) -> str | None:
        """The failed part that this one really calls, and that stops it or spoils its main result."""
        for need in unmet:
            if attempt.error or need in vital:
                probe = self._without(job, need)
                if probe.stood_in and (need in vital or probe.error != attempt.error):
                    return need
        return None

    def _spoiler(self, job: Job, part: Part, verdict: Verdict) -> str | None:
        """The part that passed by itself, but spoils this one's result by changing what it is given."""
        for need in part.needs:
            if need in self.attempts and any(call.changed for call in self.attempts[need].calls):
                probe = self._probe(job._replace(shielded=(need,)), job.cases)
                if verdict.first_failure(probe) is None:
                    return need
        return None

    def _without(self, job: Job, need: str) -> Attempt:
        """Run the job with a dummy in place of another part."""
        timeout = self.options.timeout if self._layout.octave else min(PROBE_TIMEOUT, self.options.timeout)
        return self._session.run(job._replace(stand_ins=(need,)), timeout)

    def _probe(self, job: Job, cases: list[Case]) -> Attempt:
        return self._session.run(job._replace(cases=cases), min(PROBE_TIMEOUT, self.options.timeout))

    def _script_notes(self, attempt: Attempt) -> list[str]:
        return [
            "Script code outside the functions was skipped "
            f"({position(file, self._submission.text(file), line)})."
            for file, line in attempt.script
        ]


def _blocked(part: Part, need: str) -> PartResult:
    return PartResult(
        part.name,
        "blocked",
        message=f"It calls {need}, which has to be mended first.",
        hint=f"Mend {need}. Leave --part out to see how.",
    )
