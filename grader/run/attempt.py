"""What came back from a job. A child may be lying, so only plain values of the expected types get in."""

import json
from typing import Any, NamedTuple

from grader.protocol import Job
from grader.values.encoding import SIZE_LIMIT, decode, only, short_text
from grader.values.kinds import Raised, Value

TIMEOUT = "timeout"
STOPPED = "stopped"  # the kind of failure in which the process ended, or had to be ended
GARBLED = "it interfered with the channel that carries its results"
MOST_OUTPUTS = 20


class Call(NamedTuple):
    """The outcome on one case."""

    values: tuple[Value, ...] = ()
    error: Raised | None = None
    changed: tuple[int, ...] = ()  # the positions of arguments that were changed in place


class Attempt(NamedTuple):
    calls: list[Call]  # one for each case
    printed: str = ""
    script: tuple[tuple[str, int], ...] = ()  # the file and line where script code starts
    has_skipped: bool = False  # whether any code outside the functions was left out
    opened: tuple[str, ...] = ()
    stood_in: bool = False  # whether a dummy was called
    forbidden: tuple[str, str, int] | None = None  # the rule that was broken, the file and the line

    @property
    def error(self) -> Raised | None:
        return next((call.error for call in self.calls if call.error), None)

    @property
    def is_fatal(self) -> bool:
        return any(call.error and call.error.kind in (STOPPED, "MemoryError") for call in self.calls)

    @property
    def is_out_of_time(self) -> bool:
        return any(call.error and call.error.kind == TIMEOUT for call in self.calls)

    def out_of_time(self) -> "Attempt":
        """The same attempt, given that it was interrupted: keep only where it had got to."""
        last = self.calls[-1].error or Raised("")
        file, line = (last.file, last.line) if last.kind == "OutOfTime" else ("", 0)
        return self._replace(calls=[Call(error=Raised(TIMEOUT, "", file, line))] * len(self.calls))


def stopped(reason: str, job: Job) -> Attempt:
    return Attempt([Call(error=Raised(STOPPED, reason))] * len(job.cases))


def read_attempt(line: bytes, job: Job) -> Attempt:
    try:
        reply = json.loads(line)
        calls = [read_call(call, len(case)) for call, case in zip(reply["calls"], job.cases, strict=False)]
        missing = len(job.cases) - len(calls)
        if missing and not calls[-1].error:
            raise ValueError("only an error can cut a job short")
        use = reply["forbidden"]
        return Attempt(
            calls + calls[-1:] * missing,
            short_text(reply["printed"]),
            tuple((short_text(file), only(int, line)) for file, line in list(reply["script"].items())[:5]),
            only(bool, reply["skipped"]),
            tuple(map(short_text, reply.get("opened", []))),
            only(bool, reply["stood_in"]),
            (short_text(use[0]), short_text(use[1]), only(int, use[2])) if use else None,
        )
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return stopped(GARBLED, job)


def read_call(call: Any, arguments: int) -> Call:
    if "error" in call:
        return Call(error=only(Raised, decode(call["error"])))
    # Octave limits each matrix rather than the whole, so there is room to spare.
    values = tuple(decode(value, 10 * SIZE_LIMIT) for value in call["values"][:MOST_OUTPUTS])
    return Call(values, changed=tuple(n for n in range(arguments) if n in call.get("changed", [])))
