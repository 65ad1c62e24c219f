"""Grade one submission: find each part, have it judged, and put the report together."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from grader.course.catalog import BUILT_IN
from grader.course.exercise import Part
from grader.course.key import Definition
from grader.examination import Examination, Need
from grader.judge.verdict import Verdict, judge
from grader.languages.base import Language, Progress
from grader.protocol import Job, Place
from grader.result import PartResult, Report, Status, made_printable
from grader.run.runner import Runner
from grader.run.session import Session
from grader.submission.finding import Found
from grader.submission.reading import CODE, Submission

DEFAULT_TIMEOUT = 5.0
MOST_RIVALS = 4
# Whatever goes wrong while a failure is explained further, its verdict stands. The tests empty this.
NEVER_COST_A_MARK: list[type[Exception]] = [Exception]


class Options(NamedTuple):
    seed: int
    timeout: float = DEFAULT_TIMEOUT
    only: Sequence[str] = ()  # the parts to report; none means all


def seed_for(definition: Definition, chosen: int | None = None) -> int:
    """The user's choice, else the exercise's own, else a fresh one."""
    if chosen is not None:
        return chosen
    return int.from_bytes(os.urandom(3)) if definition.fixed_seed is None else definition.fixed_seed


def time_limit(part: Part, timeout: float) -> float:
    """A part's own limit holds, unless the user has asked for a longer one."""
    if not part.timeout:
        return timeout
    return max(part.timeout, timeout) if timeout > DEFAULT_TIMEOUT else part.timeout


class Grading:
    def __init__(
        self, definition: Definition, submission: Submission, runner: Runner, options: Options
    ) -> None:
        self.definition, self.submission, self.runner, self.options = definition, submission, runner, options
        chosen = {part for name in options.only for part in definition.parts_called(name)}
        self.parts = [part for part in definition.exercise.parts if part in chosen or not chosen]
        self.layout = definition.layout_of(submission)
        self.verdicts: dict[str, Verdict] = {}
        self._sessions: dict[str, Session] = {}
        self._open = ExitStack()
        definition.lend(runner)

    @property
    def rivals(self) -> list[str]:
        """The files of the first function that has several definitions with an equal claim."""
        places = (found.places for found in self.layout.functions.values() if len(found.places) > 1)
        return [place.file for place in next(places, ())]

    def report(self, settled: Mapping[str, PartResult] | None = None) -> Report:
        """`settled` has the results that are known already."""
        self.verdicts = {name: Verdict(result) for name, result in (settled or {}).items()}
        waiting = [part for part in self.parts if part.name not in self.verdicts]
        with self._open:
            # Plots come last, and their children start first, so that pyplot loads meanwhile.
            waiting.sort(key=lambda part: "drawing" in part.observed)
            for part in reversed(waiting):
                if (found := self._found(part)).places:
                    self._session(found.language).prepare(Job(part.function, {}, [], part.observed))
            for part in waiting:
                self._verdict(part)
            self._show_smallest_calls()
        parts = tuple(map(self._finished, self.parts))
        obstacles = [session.obstacle for session in self._sessions.values() if session.obstacle is not None]
        report = Report(
            self.definition.name,
            self.definition.exercise.title,
            self.options.seed,
            parts,
            notes=tuple(self._notes(parts, obstacles)),
            confined=not any(obstacles) if obstacles else None,
            course=None if self.definition.course == BUILT_IN else str(self.definition.course),
        )
        return made_printable(report)

    def with_lines(self, report: Report, repairs: bool = False, memory: Path | None = None) -> Report:
        """Add the faulty lines to this grading's report. Its marks stay as they are.

        With `repairs`, the parts also get the edits that make them pass. Gradings that share the folder
        `memory` search equal code only once.
        """
        if not self._failures():
            return report
        from grader.locate.locator import Locator

        results = {name: verdict.result for name, verdict in self.verdicts.items()}
        failures = {name: verdict.failure for name, verdict in self.verdicts.items() if verdict.failure}
        with suppress(*NEVER_COST_A_MARK):
            locator = Locator(self.definition, results, failures, self.options.seed, repairs, memory)
            return locator.added_to(report)
        return report

    def _failures(self) -> list[Verdict]:
        verdicts = self.verdicts.values()
        return [
            each for each in verdicts if each.result.status in ("wrong", "error", "timeout") and each.failure
        ]

    def _show_smallest_calls(self) -> None:
        for verdict in self._failures():
            from grader.judge.smallest import with_smallest_call

            assert verdict.failure
            with suppress(*NEVER_COST_A_MARK):
                result = with_smallest_call(verdict.result, verdict.failure, self.definition)
                self.verdicts[result.name] = verdict._replace(result=result)

    def _found(self, part: Part) -> Found:
        return self.layout.functions[part.function]

    def _session(self, language: Language) -> Session:
        if language.name not in self._sessions:
            files = self.definition.provided.beside(self.submission.files)
            self._sessions[language.name] = self._open.enter_context(Session(self.runner, files, language))
        return self._sessions[language.name]

    def _verdict(self, part: Part) -> Verdict:
        if part.name not in self.verdicts:
            found = self._found(part)
            if not found.places:
                is_absent = found.progress is None and part.points
                message = found.remark or (
                    f"No function called {part.function} was found." if is_absent else ""
                )
                verdict = Verdict(PartResult(part.name, "not_started", message=message))
            elif len(found.places) == 1:
                verdict = self._judge(part, found.places[0])
            else:
                verdict = self._settle_rivals(part, found.places)
            self.verdicts[part.name] = verdict
        return self.verdicts[part.name]

    def _judge(self, part: Part, place: Place) -> Verdict:
        found = self._found(part)
        needs = {name: self._need(name, outputs, found.language) for name, outputs in part.needs.items()}
        # A part stands or falls by the first output that it is judged on, so that one is never waived.
        main = next(name for name, check in part.checks.items() if check)
        unmet = [need for need in needs.values() if need.status != "passed" and main not in need.outputs]
        exam = Examination(
            self.definition.key(part, self.options.seed),
            self._session(found.language),
            self.layout.places(found.language) | {part.function: place},
            self.definition.signatures,
            time_limit(part, self.options.timeout),
            list(dict.fromkeys(output for need in unmet for output in need.outputs if part.checks[output])),
        )
        return judge(exam, self.submission, found.progress or Progress.WRITTEN, needs)

    def _need(self, name: str, outputs: Sequence[str], language: Language) -> Need:
        parts = self.definition.exercise.parts_of(name)
        verdicts = list(map(self._verdict, parts))
        status: Status = next((each.result.status for each in verdicts if not each.result.passed), "passed")
        if parts[0].function not in self.layout.places(language) and self._found(parts[0]).places:
            status = "not_started"  # it is there, but not for code in this language
        calls = (call for verdict in verdicts if verdict.attempt for call in verdict.attempt.calls)
        changes_arguments = any(call.changed for call in calls)
        return Need(parts[0].function, outputs, status, changes_arguments, len(parts[0].example))

    def _settle_rivals(self, part: Part, places: Sequence[Place]) -> Verdict:
        """Definitions with an equal claim count only if it makes no difference which is meant."""
        name, files = part.function, ", ".join(place.file for place in places[:10])
        verdicts = [self._judge(part, place) for place in places] if len(places) <= MOST_RIVALS else []
        results = [verdict.result for verdict in verdicts]
        if len({(result.status, result.mistake) for result in results}) == 1:
            notes = (*results[0].notes, f"{name} is defined in {files}, with the same verdict.")
            return verdicts[0]._replace(result=results[0]._replace(notes=notes))
        result = PartResult(
            part.name,
            "error",
            message=f"{name} is defined in {files}, and it is not clear which one you mean.",
            mistake="rival-definitions",
            hint="Remove all but one, or give grade just the file that you mean.",
            details=tuple(
                (place.file, result.status) for place, result in zip(places, results, strict=False)
            ),
        )
        return Verdict(result)

    def _finished(self, part: Part) -> PartResult:
        result, found = self.verdicts[part.name].result, self._found(part)
        notes = (*result.notes, found.remark) if found.remark and found.places else result.notes
        if found.in_other_languages and not result.passed:
            other = found.in_other_languages[0]
            notes = (*notes, f"Graded {found.file}, not {other}. To grade that one, give it by itself.")
        return result._replace(
            max_score=part.points, file=self._file_for(found), notes=notes, language=found.language.name
        )

    def _file_for(self, found: Found) -> str:
        """A function that is absent belongs in the script or notebook that has the others, if any."""
        if found.file in self.submission.files:
            return found.file
        code = [file for file in self.submission.files if file.endswith(CODE)]
        homes = [each.file for each in self.layout.functions.values() if each.file in code]
        shared = [file for file in homes or code if file.endswith(".ipynb") or homes.count(file) > 1]
        return shared[0] if shared else ""

    def _notes(self, parts: Sequence[PartResult], obstacles: Sequence[str]) -> Iterator[str]:
        yield from list(self.submission.unreadable.values())[:5]
        if any(obstacles) and self.runner.rules.confine:
            reason = next(filter(None, obstacles))
            yield f"The code ran with all your rights, as it cannot be confined here: {reason}."
        tried = [part for part in parts if part.status != "not_started"]
        if not self.options.only and 2 * sum(part.passed for part in tried) <= len(tried):
            from grader.course.others import likelier_exercise

            files = [found.file for found in self.layout.functions.values() if found.progress is not None]
            if other := likelier_exercise(self.definition, self.submission, files):
                yield f"This work looks like it is meant for another exercise. Try: grade {other}"
