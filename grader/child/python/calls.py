"""Do a job in Python: call the student's function on each case and report what happened."""

import gc
import io
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from grader.child.python import figures
from grader.child.python.loader import Loader
from grader.languages.python import calling
from grader.protocol import PRINT_LIMIT, WORK, Job, Json
from grader.values.encoding import encode
from grader.values.kinds import Case, Raised, Value

if TYPE_CHECKING:
    from grader.child.confine import Confinement

_opened: set[str] = set()


class OutOfTime(KeyboardInterrupt):
    """The grader has asked where the code has got to."""


class Debugger(Exception):
    """In place of a debugger, which would wait for the keyboard."""


def start(scratch: str, confinement: "Confinement") -> tuple[Callable[[Job], Json], Json]:
    confinement.enter(scratch)
    gc.freeze()
    gc.set_threshold(50_000)  # most jobs then end without a collection
    gc.enable()
    refuse_debuggers()
    sys.addaudithook(_note_opened_file)
    if hasattr(signal, "SIGUSR1"):
        signal.signal(signal.SIGUSR1, _out_of_time)
    return partial(run, scratch=scratch), {}


def run(job: Job, scratch: str) -> Json:
    loader = Loader(scratch, job)
    calls = []
    with captured_output() as printed, loader:
        for case in job.cases:
            try:
                calls.append(call(loader.function(job.function), case, job, loader))
            except BaseException as error:
                calls.append({"error": encode(describe(error, loader))})
                if isinstance(error, KeyboardInterrupt | MemoryError | RecursionError):
                    break
    figures.forget()
    return {
        "calls": calls,
        "printed": printed.kept.decode(errors="replace"),
        "script": loader.script_code,
        "skipped": loader.has_skipped,
        "stood_in": loader.stood_in,
        "forbidden": loader.guard and loader.guard.first_use,
        "opened": _opened_files(scratch),
    }


def call(function: Callable[..., Any], case: Case, job: Job, loader: Loader) -> Json:
    arguments = calling.fresh_arguments(case, loader.argument)
    results: list[Value] = []

    def make_the_call() -> None:
        with loader.guarded():
            results.extend(calling.outputs_in(calling.call(function, arguments), job.outputs))

    if job.draws:
        drawing = figures.drawn_by(make_the_call)
        for position in (n for n, kind in enumerate(job.outputs) if kind == "drawing"):
            results.insert(position, drawing)
    else:
        make_the_call()
    changed = [
        n for n, (before, after) in enumerate(zip(case, arguments, strict=True)) if _differs(before, after)
    ]
    return {"values": list(map(encode, results)), "changed": changed}


def _differs(before: Value, after: Value) -> bool:
    if isinstance(before, np.ndarray):
        return before.tobytes() != after.tobytes()
    return isinstance(before, list | dict | set) and encode(before) != encode(after)


class Printed(io.RawIOBase):
    """Keeps the start of what is printed and drops the rest."""

    name = "<stdout>"
    kept = b""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.kept += bytes(data[: PRINT_LIMIT - len(self.kept)])
        return len(data)

    @property
    def is_full(self) -> bool:
        return len(self.kept) >= PRINT_LIMIT

    def fileno(self) -> int:
        return 1  # the null device


@contextmanager
def captured_output() -> Iterator[Printed]:
    printed = Printed()
    stream = io.TextIOWrapper(printed, "utf-8", "replace", write_through=True)
    with redirect_stdout(stream), redirect_stderr(stream), warnings.catch_warnings(action="ignore"):
        yield printed


def describe(error: BaseException, loader: Loader) -> Raised:
    """The error, placed at the last line of the student's own that it passed through."""
    error = loader.cause_of(error)
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno or 1))
        text = error.msg
    theirs = [(file, line) for file, line in frames if file.startswith(loader.root)]
    file, line = theirs[-1] if theirs else (None, 0)
    return Raised(
        "MemoryError" if isinstance(error, MemoryError) else type(error).__name__,
        text[:PRINT_LIMIT].replace(loader.root + os.sep, ""),
        _relative(file, loader.root) if file else "",
        line or 0,
        tuple(base.__name__ for base in type(error).__mro__[1:-1]),
    )


def _relative(path: str, folder: str) -> str:
    return os.path.relpath(path, folder).replace(os.sep, "/")


def _opened_files(scratch: str) -> list[str]:
    """All but libraries: by their path from the submission's folder, or in full if they are elsewhere."""
    libraries = (sys.prefix, sys.base_prefix, "/usr/", "/dev/", os.environ.get("MPLCONFIGDIR", "/usr/"))
    return [
        _relative(path, os.path.join(scratch, WORK)) if path.startswith(scratch) else path
        for path in _opened
        if path.startswith(scratch) or not path.startswith(libraries)
    ][:1000]


def _note_opened_file(event: str, arguments: tuple[Any, ...]) -> None:
    """Lets the grader know what a cached result depends on."""
    if event == "open" and isinstance(arguments[0], str | bytes | os.PathLike):
        _opened.add(os.path.abspath(os.fsdecode(arguments[0])))


def refuse_debuggers() -> None:
    def refuse(event: str, _: object) -> None:
        if event in ("builtins.breakpoint", "pdb.Pdb"):
            raise Debugger("breakpoint() or set_trace() was called")

    sys.addaudithook(refuse)


def _out_of_time(*_: object) -> NoReturn:
    raise OutOfTime
