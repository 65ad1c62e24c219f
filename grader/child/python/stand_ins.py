"""What right code may use and a child cannot have, or cannot afford at every step of a long loop."""

import builtins
import sys
import threading
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

MOST_UNSEEN_CALLS = 10  # of each plotting function, in a job whose drawing is not judged
PYPLOT = (
    "figure subplot subplots clf cla plot scatter contour title xlabel ylabel legend savefig tight_layout"
)
AXES = "plot scatter contour legend clear"

_results: list[list[Any]] = []


def print_while_wanted(*things: object, **options: Any) -> None:
    """Once no more printing is kept, even turning things into text is wasted time."""
    if options.get("file") or not getattr(getattr(sys.stdout, "buffer", None), "is_full", False):
        builtins.print(*things, **options)


def idle_unless(is_watched: Callable[[], bool]) -> None:
    """Make plotting calls that nobody looks at give back their last result, after the first few."""
    import matplotlib.pyplot as plt
    from matplotlib.axes import Axes

    def idling(function: Callable[..., Any]) -> Callable[..., Any]:
        results: list[Any] = []
        _results.append(results)

        @wraps(function)
        def call(*arguments: Any, **options: Any) -> Any:
            if is_watched():
                return function(*arguments, **options)
            if len(results) < MOST_UNSEEN_CALLS:
                results.append(function(*arguments, **options))
            return results[-1]

        return call

    for owner, names in ((plt, PYPLOT), (Axes, AXES)):
        for name in names.split():
            setattr(owner, name, idling(getattr(owner, name)))


def wake_up() -> None:
    """For a new job, whose first calls are real again."""
    for results in _results:
        results.clear()


@cache
def use_threads_for_pools() -> None:
    """A confined child cannot start processes, but threads give the same results."""
    import concurrent.futures
    import multiprocessing.pool

    def pool(
        processes: int | None = None, initializer: Any = None, initargs: Any = (), *_: object, **__: object
    ) -> Any:
        return multiprocessing.pool.ThreadPool(2, initializer, initargs)

    def executor(max_workers: int | None = None, mp_context: object = None, **options: Any) -> Any:
        return concurrent.futures.ThreadPoolExecutor(2, **options)

    context: Any = multiprocessing.context.BaseContext
    context.Lock, context.Pool = staticmethod(threading.Lock), staticmethod(pool)
    vars(multiprocessing)["Pool"], vars(concurrent.futures)["ProcessPoolExecutor"] = pool, executor
