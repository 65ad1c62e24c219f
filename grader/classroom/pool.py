"""Mark many students at once, one for each worker process."""

import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from queue import Empty, SimpleQueue

from grader.classroom.marking import Marker, Outcome, Settings, Task
from grader.errors import GraderError
from grader.run.runner import remove

PATIENCE = 5  # seconds for a worker to clear up

_marker: Marker | None = None


def mark_all(settings: Settings, tasks: Sequence[Task], jobs: int | None) -> Generator[Outcome, None, None]:
    """Each student's outcome, as it comes."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # On Windows a worker is ended at once, and cannot clear its students' files away.
    scratch = tempfile.mkdtemp(prefix="grade-") if sys.platform == "win32" else None
    pool = ProcessPoolExecutor(min(jobs or cores, len(tasks)), initializer=_start_worker, initargs=(scratch,))
    try:
        for future in _as_completed([pool.submit(_mark, settings, task) for task in tasks]):
            yield future.result()
    except BrokenProcessPool:
        raise GraderError(
            "A grading process was killed. Run the same command again to go on from here."
        ) from None
    finally:
        workers = multiprocessing.active_children()
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(0.2)
            worker.terminate()  # Python misses a signal that comes just as it starts to wait for work
            worker.join(PATIENCE)
            worker.kill()
        if scratch:
            _clear_away(scratch)


def _clear_away(folder: str) -> None:
    """The workers' children end a moment after them, and until then their folders are in use."""
    deadline = time.monotonic() + PATIENCE
    remove(folder)
    while os.path.exists(folder) and time.monotonic() < deadline:
        time.sleep(0.05)
        remove(folder)


def _as_completed(futures: list[Future]) -> Iterator[Future]:
    """In short waits, because on Windows Ctrl-C does not end one."""
    done: SimpleQueue[Future] = SimpleQueue()
    for future in futures:
        future.add_done_callback(done.put)
    left = len(futures)
    while left:
        with suppress(Empty):
            yield done.get(timeout=0.2)
            left -= 1


def _start_worker(scratch: str | None) -> None:
    tempfile.tempdir = scratch
    gc.set_threshold(50_000)  # a student's objects are then gone before the collector looks at them
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    signal.signal(signal.SIGTERM, _quit)
    threading.Thread(target=_quit_with_parent, daemon=True).start()


def _mark(settings: Settings, task: Task) -> Outcome:
    global _marker
    _marker = _marker or Marker(settings)
    return _marker.mark(task)


def _quit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)  # so that the main thread stops where it is, and records nothing
        time.sleep(PATIENCE)
        os._exit(1)


def _quit(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the executor sends one too
    try:
        if _marker:
            _marker.close()
    finally:
        os._exit(0)
