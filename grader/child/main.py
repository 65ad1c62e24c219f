"""The life of a child: set up, give up its rights, then do one job after another.

On Linux a warm process, the worker, forks each child. Elsewhere each child starts afresh. Either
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
from functools import partial
from importlib import import_module
from typing import Any, BinaryIO, NoReturn

from grader.child.confine import Confinement, call_filter
from grader.child.python import figures
from grader.child.worker import work
from grader.errors import GraderError
from grader.protocol import Json, Rules, Setup


def main(start: str) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the grader answers Ctrl-C, wherever it lands first
    with suppress(Exception):  # done while the grader is still starting; `Confinement` reports a failure
        call_filter()
        import_module("landlock")
    import_module("grader.child.python.calls")  # once, rather than in each child
    from_grader = os.fdopen(os.dup(0), "rb", buffering=0)
    try:
        rules: Rules = pickle.load(from_grader)
    except EOFError:
        os._exit(0)
    os.environ.update(MPLCONFIGDIR=rules.fonts, TMPDIR=rules.root)  # matplotlib uses the one or the other
    confinement = Confinement(rules)
    if rules.warm:
        from grader.child.warming import warm_up

        warm_up(rules)
    for module in rules.modules:
        with suppress(Exception):  # a child that needs it will say what is wrong
            import_module(module)
    if start == "afresh":
        _serve(from_grader.fileno(), os.dup(1), confinement)
    gc.freeze()  # the children's collector then leaves shared pages alone
    work(from_grader.fileno(), rules.root, partial(_serve, confinement=confinement))


def _serve(from_grader: int, to_grader: int, confinement: Confinement) -> NoReturn:
    try:
        nothing = os.open(os.devnull, os.O_RDWR)
        for standard_stream in (0, 1, 2):
            os.dup2(nothing, standard_stream)
        jobs, replies = os.fdopen(from_grader, "rb"), os.fdopen(to_grader, "wb")
        try:
            run, ready = _set_up(pickle.load(jobs), confinement)
        except Exception as error:
            _send(replies, {"fault": str(error) if isinstance(error, GraderError) else repr(error)})
            raise
        _send(replies, {"pid": os.getpid(), **ready, "obstacle": confinement.obstacle})
        while True:
            _send(replies, run(pickle.load(jobs)))
    finally:
        os._exit(1)


def _set_up(setup: Setup, confinement: Confinement) -> tuple[Callable[[Any], Json], Json]:
    """Return the function that does jobs, and what the grader must know, such as which process to watch."""
    os.chdir(setup.scratch)
    if setup.preload:
        figures.import_pyplot()
    os.environ.update(dict.fromkeys(("HOME", "TMPDIR", "TEMP", "TMP"), setup.scratch))
    if "tempfile" in sys.modules:
        sys.modules["tempfile"].tempdir = None  # type: ignore[attr-defined]
    return import_module(setup.runtime).start(setup.scratch, confinement)


def _send(replies: BinaryIO, reply: Json) -> None:
    replies.write(json.dumps(reply).encode() + b"\n")
    replies.flush()
