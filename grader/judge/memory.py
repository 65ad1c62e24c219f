"""Remember a plot's result, so that a re-run after editing something else need not import pyplot.

An entry holds the fingerprint of all that the result could depend on. If anything differs, or the
entry cannot be read or written, the plot is simply graded afresh.
"""

import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from grader.course.key import Definition
from grader.files import cache_folder, digest, own_stamps, write_whole
from grader.result import PartResult
from grader.submission.reading import CODE, Submission


class PlotMemory:
    def __init__(self, definition: Definition, submission: Submission, origin: str, settings: object) -> None:
        self._definition, self._submission, self._origin, self._settings = (
            definition,
            submission,
            origin,
            settings,
        )

    def recall(self, part: str, places: object) -> PartResult | None:
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            entry = json.loads(self._path(part).read_bytes())
            if entry["fingerprint"] == self._fingerprint(places, entry["opened"], entry["result"]):
                result = PartResult(**entry["result"])
                return result._replace(
                    notes=tuple(result.notes),
                    details=tuple((a, b) for a, b in result.details),
                    beside_octave=(),
                )
        return None

    def keep(self, result: PartResult, places: object, opened: Iterable[str]) -> None:
        """`opened` names the files that were read: relative if in the submission, else absolute."""
        opened = sorted(opened)
        if result.status in ("passed", "wrong") and not any(map(os.path.isabs, opened)):
            stored = result._asdict()
            entry = {
                "fingerprint": self._fingerprint(places, opened, stored),
                "opened": opened,
                "result": stored,
            }
            with suppress(OSError):
                write_whole(self._path(result.name), json.dumps(entry))

    def _path(self, part: str) -> Path:
        return (
            cache_folder("ml-course-grader")
            / f"{digest([self._origin, self._definition.name, part])[:32]}.json"
        )

    def _fingerprint(self, places: object, opened: list[str], result: object) -> str:
        # Every file counts by name. Only code that the plot never opened may change its contents.
        files = [
            thing
            for name, content in self._submission.files.items()
            for thing in (name, content if name in opened or not name.endswith(CODE) else b"")
        ]
        # Installing, upgrading or removing any package changes the folder that holds it.
        libraries = [(path, os.stat(path).st_mtime_ns) for path in sys.path[1:] if os.path.isdir(path)]
        grader = [sys.version, own_stamps(), self._definition.fingerprint(), self._settings]
        return digest([*files, places, libraries, *grader, json.dumps(result), opened])
