"""The life of a child: set up, give up its rights, then do one job after another.

On Linux a warm process, the nursery, forks each child. Elsewhere each child starts afresh. Either
way the process is a new interpreter with a bare environment, so it has never held a reference
solution, an expected value or another student's work.
"""

import gc
import json
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO, NoReturn

from grader.child import REQUEST_SIZE, figures, python
from grader.child.confine import Confinement, call_filter, libc
from grader.child.protocol import Job, Json, Rules, Setup
from grader.child.warming import warm_up
from grader.errors import GraderError

PR_SET_CHILD_SUBREAPER = 36  # orphans then come to the nursery, rather than to init


def main(start: str) -> NoReturn:
    with suppress(Exception):  # done while the grader is still starting; `Confinement` reports a failure
        call_filter()
    from_grader = os.fdopen(os.dup(0), "rb", buffering=0)
    try:
        rules: Rules = pickle.load(from_grader)
    except EOFError:
        os._exit(0)
    os.environ.update(MPLCONFIGDIR=rules.fonts, TMPDIR=rules.root)  # matplotlib uses the one or the other
    confinement = Confinement(rules)
    if start == "afresh":
        _serve(from_grader.fileno(), os.dup(1), confinement)
    if rules.warm:
        warm_up(rules)
    gc.freeze()  # the children's collector then leaves shared pages alone
    _nurse(from_grader.fileno(), confinement)


def _nurse(from_grader: int, confinement: Confinement) -> NoReturn:
    """Fork and stop children on request. When the grader goes, however it goes, clear up."""
    import socket

    control = socket.socket(fileno=from_grader)
    children: set[int] = set()
    libc.prctl(PR_SET_CHILD_SUBREAPER, 1)

    def stop(pid: int) -> int:
        for kill in (os.kill, os.killpg):
            with suppress(ProcessLookupError, PermissionError):
                kill(pid, signal.SIGKILL)
        children.discard(pid)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        while orphans := _own_children() - children:  # Octave, or what trusted code left running
            stop(orphans.pop())
        return status

    with suppress(OSError):
        while (request := socket.recv_fds(control, REQUEST_SIZE, 2))[0]:
            (verb, number), pipes = request[0].split(), request[1]
            if verb == b"drop":
                stop(int(number))
            elif verb == b"stop":
                control.send(b"%d" % stop(int(number)))
            elif pid := os.fork():
                children.add(pid)
            else:
                control.close()
                os.setsid()
                os.write(pipes[1], b"%d\n" % os.getpid())
                _serve(pipes[0], pipes[1], confinement)
            for pipe in pipes:
                os.close(pipe)
    for pid in list(children):
        stop(pid)
    if os.path.exists(confinement.root):
        import shutil

        shutil.rmtree(confinement.root, ignore_errors=True)
    os._exit(0)


def _own_children() -> set[int]:
    with suppress(FileNotFoundError), open(f"/proc/self/task/{os.getpid()}/children") as listing:
        return set(map(int, listing.read().split()))
    return set()


def _serve(from_grader: int, to_grader: int, confinement: Confinement) -> NoReturn:
    try:
        nothing = os.open(os.devnull, os.O_RDWR)
        for standard_stream in (0, 1, 2):
            os.dup2(nothing, standard_stream)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        jobs, replies = os.fdopen(from_grader, "rb"), os.fdopen(to_grader, "wb")
        try:
            run, ready = _set_up(pickle.load(jobs), confinement)
        except Exception as error:
            _send(replies, {"fault": str(error) if isinstance(error, GraderError) else repr(error)})
            raise
        _send(replies, ready | {"obstacle": confinement.obstacle})
        while True:
            _send(replies, run(pickle.load(jobs)))
    finally:
        os._exit(1)


def _set_up(setup: Setup, confinement: Confinement) -> tuple[Callable[[Job], Json], Json]:
    """Return the function that does jobs, and what the grader must know, such as which process to watch."""
    os.chdir(setup.scratch)
    if setup.draws and not setup.octave:
        figures.import_pyplot()
    os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "TEMP", "TMP"), setup.scratch))
    if "tempfile" in sys.modules:
        sys.modules["tempfile"].tempdir = None  # type: ignore[attr-defined]
    if setup.octave:
        from grader.child.octave import Octave

        octave = Octave(setup.scratch, confinement)
        return octave.run, {"pid": octave.pid, "lacks_plots": octave.lacks_plots}
    confinement.enter(setup.scratch)
    gc.freeze()
    gc.set_threshold(50_000)  # most jobs then end without a collection
    gc.enable()
    return lambda job: python.run(job, setup.scratch), {"pid": os.getpid()}


def _send(replies: BinaryIO, reply: Json) -> None:
    replies.write(json.dumps(reply).encode() + b"\n")
    replies.flush()
