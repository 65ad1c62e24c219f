"""Do a job in Python: call the student's function on each case and report what happened."""

import inspect
import io
import os
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

from grader.child import figures, values
from grader.child.loader import Loader
from grader.child.protocol import PRINT_LIMIT, WORK, Job, Json, Uses

_opened: set[str] = set()


class _Printed(io.RawIOBase):
    """Keeps the start of what is printed and drops the rest."""

    name = "<stdout>"
    kept = b""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.kept += bytes(data[: PRINT_LIMIT - len(self.kept)])
        return len(data)

    def fileno(self) -> int:
        return 1  # the null device


def run(job: Job, scratch: str) -> Json:
    loader = Loader(os.path.join(scratch, WORK), job.stand_ins, job.shielded)
    printed = _Printed()
    stream = io.TextIOWrapper(printed, "utf-8", "replace", write_through=True)
    reply: Json = {"calls": [], "parameters": []}
    if job.lists_files:
        sys.addaudithook(_note_opened_file)
    with redirect_stdout(stream), redirect_stderr(stream), warnings.catch_warnings(action="ignore"), loader:
        for case in job.cases:
            try:
                function = loader.function(job.places[job.part])
                reply["parameters"] = reply["parameters"] or _parameters(function)
                reply["calls"].append(_call(function, case, job, loader))
            except BaseException as error:
                reply["calls"].append({"error": _describe(error, loader)})
                if isinstance(error, KeyboardInterrupt | MemoryError | RecursionError):
                    break
    figures.forget()
    libraries = (sys.prefix, sys.base_prefix, "/usr/", "/dev/", os.environ.get("MPLCONFIGDIR", "/usr/"))
    return reply | {
        "printed": printed.kept.decode(errors="replace"),
        "script": loader.script_code,
        "stood_in": loader.stood_in,
        "opened": [
            os.path.relpath(path, loader.root).replace(os.sep, "/") if path.startswith(scratch) else path
            for path in _opened
            if path.startswith(scratch) or not path.startswith(libraries)
        ],
    }


def _call(function: Callable[..., Any], case: tuple[Any, ...], job: Job, loader: Loader) -> Json:
    def fresh(argument: Any) -> Any:
        if isinstance(argument, Uses):
            return loader.part(argument.part, job.places.get(argument.part))
        return argument.copy() if isinstance(argument, np.ndarray | list) else argument

    arguments = [fresh(argument) for argument in case]
    if job.draws:
        return {"axes": figures.drawn_by(lambda: function(*arguments))}
    result = function(*arguments)
    return {
        "values": [values.encode(output) for output in values.split(result, job.outputs)],
        "changed": [
            position
            for position, (before, after) in enumerate(zip(case, arguments, strict=True))
            if isinstance(before, np.ndarray) and before.tobytes() != after.tobytes()
        ],
    }


def _parameters(function: Callable[..., Any]) -> list[str]:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return list(code.co_varnames[: code.co_argcount]) if code else []


def _describe(error: BaseException, loader: Loader) -> Json:
    """The error, placed at the last line of the student's own that it passed through."""
    error = loader.cause_of(error)
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno or 1))
        text = error.msg
    theirs = [(file, line) for file, line in frames if file.startswith(loader.root)]
    file, line = theirs[-1] if theirs else (None, 0)
    return {
        "kind": "MemoryError" if isinstance(error, MemoryError) else type(error).__name__,
        "text": text[:PRINT_LIMIT].replace(loader.root + os.sep, ""),
        "file": os.path.relpath(file, loader.root).replace(os.sep, "/") if file else "",
        "line": line or 0,
    }


def _note_opened_file(event: str, arguments: tuple[Any, ...]) -> None:
    """Lets the grader know what a remembered plot depends on."""
    if event == "open" and isinstance(arguments[0], str | bytes | os.PathLike):
        _opened.add(os.path.abspath(os.fsdecode(arguments[0])))
