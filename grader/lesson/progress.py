"""Signs of life during long work."""

import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

REPORTS = 5
PATIENCE = 3  # seconds


@contextmanager
def progress(title: str, steps: int = 0) -> Iterator[Callable[..., None]]:
    """Gives `advance(remark="")`, to call after each of the steps. A few of them are printed.

    Work that cannot count its steps, such as a student's own loop, gets a line every few seconds.
    """
    print(f"{title}...", flush=True)
    counter, finished = itertools.count(1), threading.Event()

    def advance(remark: str = "") -> None:
        done = next(counter)
        if done == steps or done % max(1, steps // REPORTS) == 0:
            print(f"  {done} of {steps}  {remark}".rstrip(), flush=True)

    def keep_time() -> None:
        for seconds in itertools.count(PATIENCE, PATIENCE):
            if finished.wait(PATIENCE):
                return
            print(f"  still working after {seconds} s", flush=True)

    if not steps:
        threading.Thread(target=keep_time, daemon=True).start()
    try:
        yield advance
    finally:
        finished.set()
