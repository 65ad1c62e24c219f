"""The runner that a kernel keeps between two checks, so that only the first pays for the imports."""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager

from grader.course import catalog
from grader.course.key import Definition
from grader.run.runner import Runner

_runners: dict[object, Runner] = {}  # at most one, by its course and what it has imported


@contextmanager
def warm_runner(definition: Definition) -> Iterator[Runner]:
    modules = definition.provided.slow_modules
    key = definition.course, *modules
    if key not in _runners or not _runners[key].is_sound:
        close()
        _runners[key] = Runner(catalog.secrets(definition.course), warm=True, modules=modules)
    try:
        yield _runners[key]
    except BaseException:  # an interrupt may have come in the middle of a message
        close()
        raise
    _runners[key].stand_by()


@atexit.register
def close() -> None:
    while _runners:
        _runners.popitem()[1].close()
