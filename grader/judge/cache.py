"""Remember that a plot passed, so that a re-run after editing something else need not import pyplot.

An entry holds the fingerprint of all that the verdict could depend on. If anything differs, or the
entry cannot be read or written, the plot is simply graded afresh. It keeps only the verdict and its
notes, and so nothing of the inputs, which were another seed's.
"""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from grader.course.exercise import Part
from grader.files import PACKAGE, cache_folder, digest, own_stamps, stamps, write_whole
from grader.judge.grading import Grading
from grader.result import PartResult, Report
from grader.submission.reading import CODE


class PlotCache:
    def __init__(self, grading: Grading, origin: Path) -> None:
        self._grading, self._origin = grading, origin.resolve()

    def report(self) -> Report:
        """The grading's report, with the plots that are known to pass left out of the work."""
        plots = [part for part in self._grading.parts if self._is_worth_keeping(part)]
        settled = {part.name: result for part in plots if (result := self._recall(part))}
        report = self._grading.report(settled)
        for part in plots:
            self._keep(part)
        return report

    def _is_worth_keeping(self, part: Part) -> bool:
        found = self._grading.layout.functions[part.function]
        is_slow = "drawing" in part.observed and found.language.loads_plots_late
        return is_slow and len(found.places) == 1 and not part.needs

    def _recall(self, part: Part) -> PartResult | None:
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            entry = json.loads(self._path(part).read_bytes())
            if entry["fingerprint"] == self._fingerprint(part, entry["opened"], entry["notes"]):
                return PartResult(part.name, "passed", notes=tuple(entry["notes"]))
        return None

    def _keep(self, part: Part) -> None:
        result, exam, attempt, _ = self._grading.verdicts[part.name]
        if not (result.passed and exam and attempt) or any(map(os.path.isabs, attempt.opened)):
            return
        opened, notes = sorted({exam.place.file, *attempt.opened}), list(result.notes)
        entry = {"fingerprint": self._fingerprint(part, opened, notes), "opened": opened, "notes": notes}
        with suppress(OSError):
            write_whole(self._path(part), json.dumps(entry))

    def _path(self, part: Part) -> Path:
        name = digest([str(self._origin), self._grading.definition.name, part.name])[:32]
        return cache_folder("ml-course-grader") / f"{name}.json"

    def _fingerprint(self, part: Part, opened: list[str], notes: list[str]) -> str:
        grading = self._grading
        # Every file counts by name. Only code that the plot never opened may change its contents.
        files = [
            thing
            for name, content in grading.submission.files.items()
            for thing in (name, content if name in opened or not name.endswith(CODE) else b"")
        ]
        # Installing, upgrading or removing any package changes the folder that holds it.
        homes = [path for path in (*sys.path[1:], str(PACKAGE.parent)) if os.path.isdir(path)]
        libraries = [(path, os.stat(path).st_mtime_ns) for path in homes]
        course, exercise = grading.definition.course, grading.definition.name
        if course.is_relative_to(PACKAGE):  # installed, so the above covers the grader and its other files
            grader: list[object] = [stamps(course / "solutions" / exercise)]
        else:
            grader = [own_stamps(), grading.definition.fingerprint()]
        settings = grading.options.timeout, grading.runner.rules.confine
        places = grading.layout.functions[part.function].places
        return digest([*files, places, sys.version, libraries, *grader, settings, opened, notes])
