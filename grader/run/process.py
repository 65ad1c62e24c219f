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
from importlib import import_module
from typing import IO

from grader.errors import GraderError
from grader.protocol import KILLED, Job, Setup
from grader.run import launch
from grader.run.attempt import GARBLED, TIMEOUT, Attempt, read_attempt, stopped
from grader.run.limits import Watch, check_machine, has_ended

REPLY_LIMIT = 32 << 20
POLL = 0.05
START_LIMIT = 300  # seconds; the first start may have to list every font on the machine
NOT_STARTED = "A process to run the code in could not be started. Try again."
KILLED_FROM_OUTSIDE = "Something killed the process that ran the code, perhaps for lack of memory. Try again."
FROM_OUTSIDE = ("SIGKILL", "SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT")  # which confined code cannot send
GRACE = 0.5  # for a child that is out of time to say which line it was on

Chore = Callable[[], object]  # something for the grader to do while a child works


class Child:
    def __init__(self, origin: launch.Worker | launch.Process, setup: Setup) -> None:
        """`origin` is the worker that forks it, or a new process that has been told its rules."""
        self.scratch = setup.scratch
        self.jobs = 0
        self.spent = False  # not fit for another job
        self._worker = origin if isinstance(origin, launch.Worker) else None
        self._runner_pid: int | None = None  # of the process that runs the code: the child, or its own child
        self._obstacle: str | None = None
        self.ending: int | None = None
        self._is_killed = False
        self._asking: threading.Thread | None = None
        self._to: IO[bytes]
        self._from: IO[bytes]
        if isinstance(origin, launch.Worker):
            (their_input, ours_out), (ours_in, their_output) = os.pipe(), os.pipe()
            origin.fork(their_input, their_output)
            os.close(their_input)
            os.close(their_output)
            self._to, self._from = os.fdopen(ours_out, "wb"), os.fdopen(ours_in, "rb")
        else:
            self._process = origin
            assert self._process.stdin and self._process.stdout
            self._to, self._from = self._process.stdin, self._process.stdout
        with suppress(OSError):  # a child that is gone already is found out below
            self._to.write(pickle.dumps(setup))
            self._to.flush()

    @cached_property
    def _pid(self) -> int:
        if not self._worker:
            return self._process.pid
        if line := self._from.readline():
            return int(line)
        self.ending = 1
        raise GraderError(NOT_STARTED)

    def wait_until_ready(self) -> str:
        """Returns why the child is not confined, if it is not. No student code has run yet."""
        if self._obstacle is None:
            _ = self._pid  # a forked child's first line, which has to be read before the next
            if not self._worker:
                import_module("psutil")  # stopping the child needs it, and now there is time to spare
            deadline = time.monotonic() + START_LIMIT
            self._send(b"")
            self._wait(lambda: TIMEOUT if time.monotonic() > deadline else "")
            ready = json.loads(self._line or b"{}")
            if "pid" not in ready:
                raise GraderError(ready.get("fault", NOT_STARTED))
            self._runner_pid, self._obstacle = ready["pid"], str(ready["obstacle"])
            self._lacks_plots: str = ready.get("lacks_plots", "")
        return self._obstacle

    def run(self, job: Job, timeout: float, meanwhile: Chore | None = None) -> Attempt:
        if job.draws and self._lacks_plots:
            raise GraderError(self._lacks_plots)
        line, excess = self.ask(job, timeout, meanwhile)
        if excess == TIMEOUT:
            return self._interrupt(job).out_of_time()
        if excess:
            return stopped(excess, job)
        attempt = read_attempt(line, job) if line else self._post_mortem(job)
        self.spent = attempt.is_fatal
        check_machine(attempt, self.scratch)
        return attempt

    def ask(self, request: object, timeout: float, meanwhile: Chore | None = None) -> tuple[bytes, str]:
        """Send what the child's runtime understands. Returns its line, or the limit that it passed."""
        assert self._runner_pid
        self.jobs += 1
        watch = Watch(self._runner_pid, self.scratch, timeout)
        self._send(pickle.dumps(request))
        excess = (meanwhile and self._watch_during(meanwhile, watch)) or self._wait(watch.excess)
        line = b"" if excess else self._line
        self.spent = bool(excess) or not line
        return line, excess

    def kill(self) -> None:
        """Kill the child and all that it started, without waiting. Safe in a signal handler."""
        if self.ending is None and not self._is_killed:
            if not self._is_one_group():
                self._kill_descendants()
            with suppress(OSError):
                os.killpg(self._pid, signal.SIGKILL) if sys.platform != "win32" else self._process.kill()
            self._is_killed = True

    def stop(self, wait: bool = False) -> int:
        """Kill the child and tidy up. With `wait`, returns its exit status, negative for a signal."""
        if self.ending is None:
            self.kill()
            if not self._worker:
                self.ending = self._process.wait()
            elif wait:
                self.ending = self._worker.stop(self._pid)
            else:
                self.ending = -signal.SIGKILL
                self._worker.drop(self._pid)
            if self._asking:
                self._asking.join(GRACE)
            if not (self._asking and self._asking.is_alive()):  # closing would wait for it
                for pipe in (self._to, self._from):
                    with suppress(OSError):
                        pipe.close()
        return self.ending

    def _send(self, message: bytes) -> None:
        """A thread sends it and reads the reply, as pipes can block."""
        self._line = b""

        def exchange() -> None:
            with suppress(OSError, ValueError):
                self._to.write(message)
                self._to.flush()
                self._line = self._from.readline(REPLY_LIMIT)

        self._asking = threading.Thread(target=exchange, daemon=True)
        self._asking.start()

    def _wait(self, excess: Callable[[], str]) -> str:
        """Until the reply has come, or a limit has been passed, which it returns."""
        assert self._asking
        while True:
            self._asking.join(POLL)
            if not self._asking.is_alive():
                return ""
            if passed := excess():
                return passed

    def _watch_during(self, chore: Chore, watch: Watch) -> str:
        """Another thread keeps the watch, so the limits hold while we are busy."""
        is_done, passed = threading.Event(), ""

        def keep_watch() -> None:
            nonlocal passed
            with suppress(GraderError):  # `_wait` comes to it again
                while not (passed or is_done.wait(POLL)) and self._asking and self._asking.is_alive():
                    passed = watch.excess(may_wait_for_us=True)
            if passed:
                self.kill()

        watcher = threading.Thread(target=keep_watch, daemon=True)
        watcher.start()
        try:
            chore()
        finally:
            is_done.set()
            watcher.join()
        return passed

    def _interrupt(self, job: Job) -> Attempt:
        if self._asking and self._runner_pid == self._pid and sys.platform != "win32":
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGUSR1)
            self._asking.join(GRACE)
        return read_attempt(self._line, job)

    def _post_mortem(self, job: Job) -> Attempt:
        if not has_ended(self._pid, GRACE):
            return stopped(GARBLED, job)  # it closed its own pipe
        ending = self.stop(wait=True)
        if sys.platform != "win32" and ending > KILLED and self._runner_pid != self._pid:
            ending = KILLED - ending
        crash = _crash(ending)
        return stopped(f"it crashed ({crash})" if crash else "it ended the whole program, as exit does", job)

    def _is_one_group(self) -> bool:
        """oct2py gives Octave a session of its own, and unconfined code may make one."""
        if self._worker and self._runner_pid and not self._obstacle:
            with suppress(OSError):
                return os.getpgid(self._runner_pid) == self._pid
        return False

    def _kill_descendants(self) -> None:
        import psutil

        with suppress(psutil.Error):
            for process in psutil.Process(self._pid).children(recursive=True):
                with suppress(psutil.Error):
                    process.kill()


def _crash(ending: int) -> str:
    """What ended a process, unless it chose to end. Raises if that was not the code's doing."""
    if sys.platform == "win32":
        from grader.run.windows import CTRL_C_EXIT, FIRST_CRASH

        if ending == CTRL_C_EXIT:
            raise GraderError("The process that ran the code was stopped from the keyboard. Try again.")
        return f"Windows error {ending:X}" if ending >= FIRST_CRASH else ""
    if -ending in [getattr(signal, name) for name in FROM_OUTSIDE]:
        raise GraderError(KILLED_FROM_OUTSIDE)
    return str(signal.strsignal(-ending)) if ending < 0 else ""
