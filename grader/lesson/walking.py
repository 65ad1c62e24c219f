"""The child's side of `grade run`. Each request is answered with the next thing that is printed or drawn."""

import base64
import gc
import io
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from queue import Queue
from typing import Any

from grader.child.confine import Confinement
from grader.child.python import figures
from grader.child.python.calls import refuse_debuggers
from grader.child.python.loader import Loader
from grader.lesson.steps import Lesson
from grader.protocol import Job, Json

LONGEST_TEXT = 100_000  # characters in one write


def start(scratch: str, confinement: Confinement) -> tuple[Callable[[Any], Json], Json]:
    confinement.enter(scratch)
    gc.enable()
    refuse_debuggers()
    figures.headless = False
    events: Queue[Json] = Queue(1)
    walker: list[threading.Thread] = []

    def next_event(request: tuple[list[str], str, Job]) -> Json:
        if not walker:
            sys.stdout, sys.stderr = (
                _Stream(events, Path(scratch, "figures"), is_error) for is_error in (False, True)
            )
            walker.append(threading.Thread(target=lambda: events.put({"status": _walk(scratch, *request)})))
            walker[0].start()
        return events.get()

    return next_event, {}


def _walk(scratch: str, scripts: list[str], data: str, job: Job) -> int:
    options = [
        "--save",
        os.path.join(scratch, "figures"),
        *(["--data", os.path.join(scratch, data)] if data else []),
    ]
    loader, unfinished = Loader(scratch, job), 0
    try:
        for script in (Path(scratch, name) for name in scripts):
            sys.argv = [script.name, *options]
            scope = {"__name__": "__main__", "__file__": str(script), "__builtins__": loader.builtins}
            exec(compile(script.read_bytes(), script, "exec"), scope)
            unfinished += sum(value.unfinished for value in scope.values() if isinstance(value, Lesson))
    except SystemExit as stop:
        return 2 if stop.code == 2 else 1
    except BaseException as error:
        print(f"The walk-through stopped: {type(error).__name__}: {error}")
        return 1
    return 1 if unfinished else 0


class _Stream(io.TextIOBase):
    def __init__(self, events: Queue[Json], figures: Path, is_error: bool) -> None:
        self._events, self._figures, self._is_error = events, figures, is_error
        self._ends_a_figure = False

    def write(self, text: str) -> int:
        """The grader saves or shows each figure itself, and says so in its own words."""
        was_figure, self._ends_a_figure = self._ends_a_figure, text.startswith(f"Saved {self._figures}")
        if self._ends_a_figure:
            file = Path(text.removeprefix("Saved "))
            self._events.put({"figure": file.name, "png": base64.b64encode(file.read_bytes()).decode()})
        elif not was_figure:
            self._events.put({"text": text[:LONGEST_TEXT], "is_error": self._is_error})
        return len(text)
