"""One child process, as the grader sees it: it can be asked, watched and killed, and is never trusted."""

import json
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import IO

from grader.child.protocol import Job, Rules, Setup
from grader.errors import GraderError
from grader.run import launch
from grader.run.attempt import GARBLED, TIMEOUT, Attempt, read_attempt, stopped
from grader.run.limits import Watch, has_ended

REPLY_LIMIT = 32 << 20
POLL = 0.05
START_LIMIT = 300  # seconds; the first start may have to list every font on the machine
NOT_STARTED = "A process to run the code in could not be started. Try again."
GRACE = 0.5  # for a child that is out of time to say which line it was on


class Child:
    def __init__(self, nursery: launch.Nursery | None, rules: Rules, setup: Setup) -> None:
        self.scratch = setup.scratch
        self.jobs = 0
        self.spent = False  # not fit for another job
        self._nursery, self._octave = nursery, setup.octave
        self._obstacle: str | None = None
        self.ending: int | None = None
        self._asking: threading.Thread | None = None
        self._to: IO[bytes]
        self._from: IO[bytes]
        if nursery:
            (their_input, ours_out), (ours_in, their_output) = os.pipe(), os.pipe()
            nursery.fork(their_input, their_output)
            os.close(their_input)
            os.close(their_output)
            self._to, self._from = os.fdopen(ours_out, "wb"), os.fdopen(ours_in, "rb")
        else:
            self._process = launch.afresh()
            assert self._process.stdin and self._process.stdout
            self._to, self._from = self._process.stdin, self._process.stdout
            self._to.write(pickle.dumps(rules))
        with suppress(OSError):  # a child that is gone already is found out below
            self._to.write(pickle.dumps(setup))
            self._to.flush()

    @cached_property
    def _pid(self) -> int:
        if not self._nursery:
            return self._process.pid
        if line := self._from.readline():
            return int(line)
        self.ending = 1
        raise GraderError(NOT_STARTED)

    def wait_until_ready(self) -> str:
        """Returns why the child is not confined, if it is not. No student code has run yet."""
        if self._obstacle is None:
            _ = self._pid  # a forked child's first line, which has to be read before the next
            deadline = time.monotonic() + START_LIMIT
            line, _ = self._ask(b"", lambda: TIMEOUT if time.monotonic() > deadline else "")
            ready = json.loads(line or b"{}")
            if "pid" not in ready:
                raise GraderError(ready.get("fault", NOT_STARTED))
            self._worker, self._obstacle = ready["pid"], str(ready["obstacle"])
            self._lacks_plots: str = ready.get("lacks_plots", "")
        return self._obstacle

    def run(self, job: Job, timeout: float) -> Attempt:
        if job.draws and self._lacks_plots:
            raise GraderError(self._lacks_plots)
        self.jobs += 1
        line, excess = self._ask(pickle.dumps(job), Watch(self._worker, self.scratch, timeout).excess)
        if excess == TIMEOUT:
            self.spent = True
            return self._interrupt(job).out_of_time()
        attempt = (
            stopped(excess, job) if excess else read_attempt(line, job) if line else self._post_mortem(job)
        )
        self.spent = attempt.fatal
        return attempt

    def kill(self) -> None:
        """Kill the child and all that it started, without waiting. Safe in a signal handler."""
        if self.ending is None:
            if self._octave or self._obstacle or not self._nursery:
                self._kill_descendants()
            with suppress(OSError):
                os.killpg(self._pid, signal.SIGKILL) if sys.platform != "win32" else self._process.kill()

    def stop(self, wait: bool = False) -> int:
        """Kill the child and tidy up. With `wait`, returns its exit status, negative for a signal."""
        if self.ending is None:
            self.kill()
            if not self._nursery:
                self.ending = self._process.wait()
            elif wait:
                self.ending = self._nursery.stop(self._pid)
            else:
                self.ending = -signal.SIGKILL
                self._nursery.drop(self._pid)
            if self._asking:
                self._asking.join(GRACE)
            if not (self._asking and self._asking.is_alive()):  # closing would wait for it
                for pipe in (self._to, self._from):
                    with suppress(OSError):
                        pipe.close()
        return self.ending

    def _ask(self, message: bytes, excess: Callable[[], str]) -> tuple[bytes, str]:
        """Send, and wait for a line or for a limit to be passed. A thread does it, as pipes can block."""
        self._line = b""

        def exchange() -> None:
            with suppress(OSError, ValueError):
                self._to.write(message)
                self._to.flush()
                self._line = self._from.readline(REPLY_LIMIT)

        self._asking = threading.Thread(target=exchange, daemon=True)
        self._asking.start()
        while True:
            self._asking.join(POLL)
            if not self._asking.is_alive():
                return self._line, ""
            if passed := excess():
                return b"", passed

    def _interrupt(self, job: Job) -> Attempt:
        if self._asking and not self._octave and sys.platform != "win32":
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGINT)
            self._asking.join(GRACE)
        return read_attempt(self._line, job)

    def _post_mortem(self, job: Job) -> Attempt:
        if not has_ended(self._pid, GRACE):
            return stopped(GARBLED, job)  # it closed its own pipe
        ending = self.stop(wait=True)
        if ending >= 0:
            return stopped("it ended the whole program, as exit does", job)
        if not self._obstacle and -ending == signal.SIGKILL:  # which confined code cannot send
            raise GraderError(
                "The system killed the process that ran the code, probably for lack of memory. Try again."
            )
        return stopped(f"it crashed Python ({signal.strsignal(-ending)})", job)

    def _kill_descendants(self) -> None:
        """Octave has a session of its own, and unconfined code may make one: the group is not enough."""
        import psutil

        with suppress(psutil.Error):
            for process in psutil.Process(self._pid).children(recursive=True):
                with suppress(psutil.Error):
                    process.kill()
