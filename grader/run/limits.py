"""Watch a running job for the limits that no rlimit can hold: time, threads and disk."""

import os
import sys
import time
from typing import Any

from grader.child.protocol import MEMORY_LIMIT
from grader.run.attempt import TIMEOUT

THREAD_LIMIT = 64
DISK_LIMIT = 200 << 20  # the submission's copy included
ENTRY_LIMIT = 10_000
PATIENCE = 30  # however busy the machine, a job is stopped after this many times its limit


class Watch:
    """The clock stands still while the job is waiting for a core, so load cannot cause a timeout."""

    def __init__(self, pid: int, scratch: str, timeout: float) -> None:
        self._pid, self._scratch, self._timeout = pid, scratch, timeout
        self._started = self._last_look = time.monotonic()
        self._process: Any = None
        self._last_cpu = self._used = 0.0

    def excess(self) -> str:
        """The limit that has been passed, if any. Most jobs end before this is first called."""
        import psutil

        now = time.monotonic()
        try:
            first_look = self._process is None
            self._process = process = self._process or psutil.Process(self._pid)
            with process.oneshot():
                cpu = sum(process.cpu_times()[:2])
                busy = process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
                threads, memory = process.num_threads(), process.memory_info().rss
        except psutil.Error:  # it has just ended
            return TIMEOUT if now - self._started > self._timeout else ""
        if not first_look:  # only Linux tells a process that waits for a core from one that sleeps
            self._used += cpu - self._last_cpu if busy and sys.platform == "linux" else now - self._last_look
        self._last_cpu, self._last_look = cpu, now
        if self._used > self._timeout or now - self._started > PATIENCE * self._timeout:
            return TIMEOUT
        if threads > THREAD_LIMIT:
            return f"it started more than {THREAD_LIMIT} threads"
        if memory > MEMORY_LIMIT:
            return f"it used more than {MEMORY_LIMIT >> 30} GB of memory"
        return "it wrote too much to disk" if _overfull(self._scratch) else ""


def has_ended(pid: int, seconds: float) -> bool:
    """Whether a process ends within this time. It is left for its parent to collect."""
    import psutil

    deadline = time.monotonic() + seconds
    try:
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.002)
    except psutil.NoSuchProcess:
        pass
    return True


def _overfull(scratch: str) -> bool:
    folders, size, count = [scratch], 0, 0
    for folder in folders:
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    count, size = count + 1, size + entry.stat(follow_symlinks=False).st_size
                    if count > ENTRY_LIMIT or size > DISK_LIMIT:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):  # removed meanwhile
            continue
        except OSError:  # made unreadable, or too deep to measure
            return True
    return False
