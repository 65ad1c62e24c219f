"""Watch a job for the limits that no rlimit can hold, and tell the machine's faults from the code's."""

import os
import shutil
import sys
import time
from typing import Any

from grader.errors import GraderError
from grader.protocol import FILE_SIZE_LIMIT, MEMORY_LIMIT
from grader.run.attempt import TIMEOUT, Attempt

THREAD_LIMIT = 64
DISK_LIMIT = 200 << 20  # the submission's copy included
ENTRY_LIMIT = 10_000
PATIENCE = 30  # however busy the machine, a job is given up after this many times its limit
LEAST_PATIENCE = 60  # seconds
LONGEST_LOOK = 0.25  # seconds between two looks at a job
LEAST_FREE_MEMORY = 100 << 20
LEAST_FREE_ENTRIES = 100


class Watch:
    """The clock stands still while the job waits for a core or is suspended, so neither causes a timeout."""

    def __init__(self, pid: int, scratch: str, timeout: float) -> None:
        self._pid, self._scratch, self._timeout = pid, scratch, timeout
        self._last_look = time.monotonic()
        self._process: Any = None
        self._last_cpu: float | None = None
        self._used = self._waited = 0.0

    def excess(self, may_wait_for_us: bool = False) -> str:
        """The limit that has been passed, if any. Most jobs end before this is first called."""
        import psutil

        now = time.monotonic()
        passed, self._last_look = min(now - self._last_look, LONGEST_LOOK), now  # longer means suspended
        try:
            self._process = process = self._process or psutil.Process(self._pid)
            with process.oneshot():
                cpu, status = sum(process.cpu_times()[:2]), process.status()
                threads, memory = process.num_threads(), process.memory_info().rss
        except psutil.Error:  # it has just ended
            self._used += passed
            return TIMEOUT if self._used > self._timeout else ""
        # Only Linux tells a process that waits for a core from one that sleeps.
        wants_a_core = status in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP) and sys.platform == "linux"
        if status == psutil.STATUS_STOPPED:
            self._count(passed, 0)
        elif wants_a_core or may_wait_for_us:
            self._count(passed, cpu - (cpu if self._last_cpu is None else self._last_cpu))
        else:
            self._count(passed, passed)
        self._last_cpu = cpu
        return self._limit_passed(threads, memory)

    def _count(self, passed: float, used: float) -> None:
        self._waited += passed
        self._used += used
        if self._used <= self._timeout and self._waited > max(PATIENCE * self._timeout, LEAST_PATIENCE):
            raise GraderError(
                "The machine gave the code almost no time to run. Try again when it is less busy."
            )

    def _limit_passed(self, threads: int, memory: int) -> str:
        if self._used > self._timeout:
            return TIMEOUT
        if threads > THREAD_LIMIT:
            return f"it started more than {THREAD_LIMIT} threads"
        if memory > MEMORY_LIMIT:
            return f"it used more than {MEMORY_LIMIT >> 30} GB of memory"
        return "it wrote too much to disk" if _overfull(self._scratch) else ""


def check_machine(attempt: Attempt, scratch: str) -> None:
    """Raise if the code may have stopped because the machine, and not the code, has run out of something."""
    errors = " ".join(str(call.error) for call in attempt.calls if call.error)
    if errors and _is_short_of_disk(scratch) and not _overfull(scratch):
        raise GraderError(
            f"The temporary folder {os.path.dirname(os.path.dirname(scratch))} is nearly full. "
            "Free some space, or set TMPDIR to another folder, and try again."
        )
    if "memory" in errors.lower():
        import psutil

        if psutil.virtual_memory().available < LEAST_FREE_MEMORY:
            raise GraderError("This machine is short of memory. Close other programs, and try again.")


def _is_short_of_disk(folder: str) -> bool:
    if hasattr(os, "statvfs") and (disk := os.statvfs(folder)).f_files and disk.f_favail < LEAST_FREE_ENTRIES:
        return True
    return shutil.disk_usage(folder).free < FILE_SIZE_LIMIT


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
