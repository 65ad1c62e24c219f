"""The worker: a warm process that forks and stops children on request. Linux only."""

import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from grader.child import REQUEST_SIZE
from grader.child.confine import libc

PR_SET_CHILD_SUBREAPER = 36  # orphans then come to the worker, rather than to init


def work(from_grader: int, root: str, serve: Callable[[int, int], NoReturn]) -> NoReturn:
    """When the grader goes, however it goes, stop the children and remove their folders in `root`."""
    control = socket.socket(fileno=from_grader)
    children: set[int] = set()
    libc.prctl(PR_SET_CHILD_SUBREAPER, 1)
    with suppress(OSError):
        while (request := socket.recv_fds(control, REQUEST_SIZE, 2))[0]:
            (verb, number), pipes = request[0].split(), request[1]
            if verb == b"drop":
                _stop(int(number), children)
            elif verb == b"stop":
                control.send(b"%d" % _stop(int(number), children))
            elif pid := os.fork():
                children.add(pid)
            else:
                control.close()
                os.setsid()
                os.write(pipes[1], b"%d\n" % os.getpid())
                serve(*pipes)
            for pipe in pipes:
                os.close(pipe)
    for pid in list(children):
        _stop(pid, children)
    if os.path.exists(root):
        import shutil

        shutil.rmtree(root, ignore_errors=True)
    os._exit(0)


def _stop(pid: int, children: set[int]) -> int:
    for kill in (os.kill, os.killpg):
        with suppress(ProcessLookupError, PermissionError):
            kill(pid, signal.SIGKILL)
    children.discard(pid)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    while orphans := _own_children() - children:  # Octave, or what trusted code left running
        _stop(orphans.pop(), children)
    return status


def _own_children() -> set[int]:
    with suppress(FileNotFoundError), open(f"/proc/self/task/{os.getpid()}/children") as listing:
        return set(map(int, listing.read().split()))
    return set()
