"""The runner that a kernel keeps between two checks, so that only the first pays for the imports."""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.course import catalog
from grader.run.runner import Runner

_runners: dict[Path, Runner] = {}  # at most one, by its course


@contextmanager
def warm_runner(course: Path) -> Iterator[Runner]:
    if course not in _runners or not _runners[course].is_sound:
        close()
        _runners[course] = Runner(catalog.secrets(course), warm=True)
    try:
        yield _runners[course]
    except BaseException:  # an interrupt may have come in the middle of a message
        close()
        raise
    _runners[course].stand_by()


@atexit.register
def close() -> None:
    while _runners:
        _runners.popitem()[1].close()
