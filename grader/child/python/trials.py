"""Run many edited versions of a student's functions, counting their steps so that none can run for long."""

import __future__

import inspect
import json
import pickle
import random
import re
import signal
import sys
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from types import CodeType, FrameType
from typing import TYPE_CHECKING, Any

import numpy as np

from grader.child.python import calls
from grader.child.python.loader import Loader
from grader.child.python.sketch import Sketch
from grader.languages.python import calling
from grader.languages.python.sorts import checksum, sort_of
from grader.protocol import EDITED, ENDLESS, Job, Json, Trials
from grader.values.encoding import encode
from grader.values.kinds import Raised, Uses

if TYPE_CHECKING:
    from grader.child.confine import Confinement

# What counts as one try, which is about the work of compiling a short function and calling it once.
STEPS_PER_TRY, CALLS_PER_TRY, CHARACTERS_PER_TRY = 250, 12, 500
SIZE_CHECK = 8  # steps; a value that doubles at each one is caught before it is large
EARLY = 300  # steps, in which the variables of comprehensions and lambdas are noted too
STUCK, STUCK_STEPS = 0.2, 400_000  # seconds of work within one step, and what that counts as
LARGEST = 1 << 20  # bytes in one variable


class Endless(BaseException):
    """It took too many steps, or a value grew too large."""


def start(scratch: str, confinement: "Confinement") -> tuple[Callable[[Trials], Json], Json]:
    calls.start(scratch, confinement)
    return Bench(scratch).run, {}


class Meter:
    """Counts the lines that run in the scratch folder's code, and the calls made to libraries."""

    def __init__(self, scratch: str) -> None:
        self._scratch = scratch
        self.steps = self.limit = 0
        self.reached: set[int] = set()  # the lines of the current call
        self._steps_at_alarm = -2
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGVTALRM, self._alarm)
            signal.setitimer(signal.ITIMER_VIRTUAL, STUCK / 2, STUCK / 2)

    def _alarm(self, *_: object) -> None:
        """Steps cannot count what one call into C does, such as a huge power."""
        is_stuck = self.steps - self._steps_at_alarm <= 1  # entering this handler is a step too
        self._steps_at_alarm = self.steps
        if is_stuck and sys.gettrace():
            self.steps += STUCK_STEPS
            raise Endless

    def enter(self, frame: FrameType, *_: object) -> Any:
        if frame.f_code.co_filename.startswith(self._scratch):
            return self.step
        self.steps += 1
        self.limit += 1  # which is for the student's own loops
        return None

    def step(self, frame: FrameType, *_: object) -> Any:
        self.steps += 1
        self.reached.add(frame.f_lineno)
        if self.steps > self.limit:
            raise Endless
        if (
            not self.steps % SIZE_CHECK
            and max(map(sys.getsizeof, frame.f_locals.values()), default=0) > LARGEST
        ):
            raise Endless
        return self.step


class Watcher(Meter):
    """Also notes which lines of the edited functions run, and what their variables hold."""

    def __init__(self, scratch: str, functions: int) -> None:
        super().__init__(scratch)
        self.sorts: list[dict[str, list[str]]] = [{} for _ in range(functions)]
        self.checksums: list[dict[str, list[float]]] = [{} for _ in range(functions)]
        self.lines: list[list[set[int]]] = []  # by case and function

    def step(self, frame: FrameType, *event: object) -> Any:
        if number := frame.f_code.co_filename.partition(EDITED)[2]:
            lines = self.lines[-1][int(number)]
            is_last = event[0] == "return" and not frame.f_code.co_name.startswith("<")
            if frame.f_lineno not in lines or is_last or (event[0] == "return" and self.steps < EARLY):
                self._note(int(number), frame.f_locals)
            if event[0] == "line":
                lines.add(frame.f_lineno)
        return super().step(frame)

    def _note(self, function: int, variables: dict[str, Any]) -> None:
        sorts, checksums = self.sorts[function], self.checksums[function]
        for name, value in variables.items():
            sorts[name] = max(sorts.get(name, []), sort_of(value), key=len)
            if len(self.lines) == 1 and (last := checksum(value)):
                checksums[name] = [checksums.get(name, [last])[0], last]


class Slot:
    """One of the student's functions. Its code is swapped in place, so that every caller gets the edit."""

    def __init__(self, loader: Loader, number: int, file: str, name: str) -> None:
        self._module = loader.module(Path(loader.root, file))
        self._function = inspect.unwrap(attrgetter(name)(self._module))
        self._file, self._text = f"{loader.root}/{EDITED}{number}", ""
        self._looked_up: set[str] = set()

    @property
    def globals(self) -> dict[str, Any]:
        return vars(self._module)

    def fill(self, text: str) -> int:
        """Returns how many characters had to be compiled."""
        if text == self._text:
            return 0
        self._text, made = "", dict[str, Any]()
        # A loop that only jumps to itself takes no steps, so it is given something to do.
        busy = re.sub(r"(?m)^([ \t]*while\b.*:[ \t]*)(pass|continue|\.\.\.)(?=[ \t]*(#|$))", r"\1id", text)
        # A method is indented. It has to stay on its line, so the line before it is line 0.
        source = f"if 1:\n{busy}" if text[0].isspace() else f"\n{busy}"
        exec(
            compile(source, self._file, "exec", __future__.annotations.compiler_flag, True),
            self.globals,
            made,
        )
        (new,) = made.values()
        self._function.__code__, self._function.__defaults__ = new.__code__, new.__defaults__
        self._load_names(new.__code__)
        self._text = text
        return len(text)

    def _load_names(self, code: CodeType) -> None:
        """The module has run only what the original needs."""
        for name in code.co_names:
            if name not in self._looked_up:
                self._looked_up.add(name)
                getattr(self._module, name, None)


class Bench:
    def __init__(self, scratch: str) -> None:
        self._scratch = scratch
        self._slots: list[Slot] = []
        self._encoded: dict[object, str] = {}

    def run(self, trials: Trials) -> Json:
        with calls.captured_output(), np.errstate(all="ignore"):
            if not self._slots:
                self._load(trials)
            return self._run(trials)

    def _load(self, trials: Trials) -> None:
        job = trials.job
        self._sketch = Sketch() if job.draws else None
        self._loader = Loader(self._scratch, job._replace(forbids=()))
        self._function = self._loader.function(job.function)
        self._slots = [Slot(self._loader, number, *each) for number, each in enumerate(trials.functions)]
        random.seed(0)
        if "numpy.random" in sys.modules:
            np.random.seed(0)

    def _run(self, trials: Trials) -> Json:
        meter = Watcher(self._scratch, len(self._slots)) if trials.watch else Meter(self._scratch)
        cases = [pickle.dumps(case) for case in trials.job.cases]  # much faster to copy than by deepcopy
        indices: dict[str, int] = {}
        table, compiled = [], 0
        for program in trials.programs:
            try:
                compiled += sum(slot.fill(text) for slot, text in zip(self._slots, program, strict=True))
                row = [self._call(trials.job, *each, meter) for each in zip(cases, trials.steps, strict=True)]
            except Exception:
                row = [_failure(Raised("SyntaxError"))] * len(cases)
            table.append([indices.setdefault(outcome, len(indices)) for outcome in row])
        work = (
            compiled / CHARACTERS_PER_TRY
            + len(table) * len(cases) / CALLS_PER_TRY
            + meter.steps / STEPS_PER_TRY
        )
        reply = {"calls": list(indices), "table": table, "work": work}
        return reply | (self._seen_by(meter) if isinstance(meter, Watcher) else {})

    def _seen_by(self, watcher: Watcher) -> Json:
        known = [{name: sort_of(value) for name, value in slot.globals.items()} for slot in self._slots]
        return {
            "sorts": [outer | inner for outer, inner in zip(known, watcher.sorts, strict=True)],
            "checksums": watcher.checksums,
            "lines": [[[line - 2 for line in lines] for lines in case] for case in watcher.lines],
        }

    def _call(self, job: Job, case: bytes, steps: int, meter: Meter) -> str:
        arguments = [self._loader.argument(a.part) if isinstance(a, Uses) else a for a in pickle.loads(case)]
        results = []

        def make_the_call() -> None:
            meter.limit = meter.steps + steps
            meter.reached.clear()
            sys.settrace(meter.enter)
            try:
                results.append(calling.call(self._function, arguments))
            finally:
                sys.settrace(None)

        if isinstance(meter, Watcher):
            meter.lines.append([set() for _ in self._slots])
        try:
            drawing = self._sketch.drawn_by(make_the_call) if self._sketch else None
            if not results:
                make_the_call()
            return self._success(job, results[0], drawing)
        except Endless:
            return _failure(Raised(ENDLESS), len(meter.reached))
        except (Exception, SystemExit, calls.Debugger) as error:
            key = type(error), str(error)[:40], len(meter.reached)
            if key not in self._encoded or isinstance(meter, Watcher):
                raised = calls.describe(error, self._loader)
                self._encoded[key] = _failure(raised._replace(line=raised.line - 2), len(meter.reached))
            return self._encoded[key]

    def _success(self, job: Job, result: Any, drawing: Any) -> str:
        try:
            key: object = pickle.dumps((result, drawing))
        except Exception:  # such as a generator
            key = type(result)
        if key not in self._encoded:
            values = calling.outputs_in(result, job.outputs)
            for position in (n for n, kind in enumerate(job.outputs) if kind == "drawing"):
                values.insert(position, drawing)
            self._encoded[key] = json.dumps({"values": list(map(encode, values))})
        return self._encoded[key]


def _failure(error: Raised, lines: int = 0) -> str:
    return json.dumps({"error": encode(error), "lines": lines})
