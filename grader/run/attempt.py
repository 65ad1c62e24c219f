"""What came back from a job. A child may be lying, so only plain values of the expected types get in."""

import json
from typing import Any, NamedTuple, TypeVar

import numpy as np

from grader.child.protocol import PRINT_LIMIT, Job

TIMEOUT = "timeout"
STOPPED = "stopped"  # the kind of failure in which the process ended, or had to be ended
GARBLED = "it interfered with the channel that carries its results"
UNLIMITED = (-np.inf, np.inf)

Value = np.ndarray | str  # numbers, or a description of what came instead
T = TypeVar("T")


class Failure(NamedTuple):
    kind: str  # an exception's name, an Octave error's identifier, TIMEOUT or STOPPED
    text: str
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"


class Series(NamedTuple):
    """Points drawn in one style."""

    points: np.ndarray  # (k, 2)
    marker: str  # empty for none
    color: tuple[float, float, float]
    joined: bool
    traits: tuple[str, ...] = ()  # a marker's face, edge and size, good only for telling it from another


class Axes(NamedTuple):
    xlabel: str
    ylabel: str
    series: list[Series]
    limits: tuple[tuple[float, float], ...] = (UNLIMITED, UNLIMITED)  # across and up, where they were set


class Call(NamedTuple):
    """The outcome on one case."""

    values: tuple[Value, ...] = ()
    axes: tuple[Axes, ...] = ()
    error: Failure | None = None
    changed: tuple[int, ...] = ()  # the positions of arguments that were changed in place


class Attempt(NamedTuple):
    calls: list[Call]  # one for each case
    printed: str = ""
    parameters: tuple[str, ...] = ()
    script: tuple[tuple[str, int], ...] = ()  # the file and line where script code starts
    opened: tuple[str, ...] = ()
    stood_in: bool = False

    @property
    def error(self) -> Failure | None:
        return next((call.error for call in self.calls if call.error), None)

    @property
    def fatal(self) -> bool:
        return any(call.error and call.error.kind in (STOPPED, "MemoryError") for call in self.calls)

    def out_of_time(self) -> "Attempt":
        """The same attempt, given that it was interrupted: keep only where it had got to."""
        last = self.calls[-1].error or Failure("", "")
        file, line = (last.file, last.line) if last.kind == "KeyboardInterrupt" else ("", 0)
        return self._replace(calls=[Call(error=Failure(TIMEOUT, "", file, line))] * len(self.calls))


def stopped(reason: str, job: Job) -> Attempt:
    return Attempt([Call(error=Failure(STOPPED, reason))] * len(job.cases))


def read_attempt(line: bytes, job: Job) -> Attempt:
    try:
        reply = json.loads(line)
        calls = [_call(call, len(case)) for call, case in zip(reply["calls"], job.cases, strict=False)]
        missing = len(job.cases) - len(calls)
        if missing and not calls[-1].error:
            raise ValueError("only an error can cut a job short")
        return Attempt(
            calls + calls[-1:] * missing,
            _text(reply["printed"]),
            tuple(map(_text, reply.get("parameters", [])[:20])),
            tuple(
                (_text(file), _only(int, line)) for file, line in list(reply.get("script", {}).items())[:5]
            ),
            tuple(map(_text, reply.get("opened", []))),
            _only(bool, reply["stood_in"]),
        )
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        return stopped(GARBLED, job)


def _call(call: Any, arguments: int) -> Call:
    if error := call.get("error"):
        return Call(
            error=Failure(
                _text(error["kind"]), _text(error["text"]), _text(error["file"]), _only(int, error["line"])
            )
        )
    return Call(
        tuple(map(_value, call.get("values", [])[:20])),
        tuple(map(_axes, call.get("axes", [])[:50])),
        changed=tuple(position for position in range(arguments) if position in call.get("changed", [])),
    )


def _value(value: Any) -> Value:
    if "other" in value:
        return _text(value["other"])
    return np.frombuffer(bytes.fromhex(value["hex"]), ">f8").astype(float).reshape(value["shape"])


def _axes(axes: Any) -> Axes:
    across, up = (
        (min(map(float, ends)), max(map(float, ends))) if ends else UNLIMITED for ends in axes["limits"]
    )
    series = [_series(each) for each in axes["series"][:500]]
    return Axes(_text(axes["xlabel"]), _text(axes["ylabel"]), series, (across, up))


def _series(series: Any) -> Series:
    red, green, blue = (min(1.0, max(0.0, float(share))) for share in series["color"])
    points = _value(series["points"])
    points = np.empty((0, 2)) if isinstance(points, str) else points.reshape(-1, 2)
    face, edge, size = map(_text, series["traits"])
    joined = _only(bool, series["joined"])
    return Series(points, _text(series["marker"]), (red, green, blue), joined, (face, edge, size))


def _text(text: Any) -> str:
    return _only(str, text)[:PRINT_LIMIT]


def _only(kind: type[T], value: Any) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"not {kind}")
    return value
