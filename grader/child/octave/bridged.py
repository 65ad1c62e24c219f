"""Start Octave through oct2py, the usual bridge between the two languages."""

import json
import os
import shlex
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import numpy as np

from grader.child.confine import Confinement
from grader.child.octave import program
from grader.child.octave.jobs import DRIVER, Jobs
from grader.errors import NoOctave
from grader.protocol import Json


def start(scratch: str, confinement: Confinement) -> tuple[Callable[[Any], Json], Json]:
    session = _start_session(scratch, confinement)
    pid = session._engine.repl.child.pid
    if not confinement.obstacle:
        confinement.enter(scratch)  # this process reads what the student's Octave writes

    def ask(request: str) -> bytes:
        return np.asarray(session.feval(DRIVER.stem, request, nout=1, verbose=False), np.uint8).tobytes()

    # The whole round trip is tried first, so that a fault here is never a student's.
    folder = json.dumps(DRIVER.parent.as_posix()).replace("'", "''")  # oct2py garbles all but ASCII
    try:
        code = f"addpath(jsondecode('{folder}')); nargin('grader_job'); numel(available_graphics_toolkits())"
        toolkits = session.eval(code, verbose=False)
    except Exception as error:
        raise NoOctave(f"Octave started, but does not work ({error}).") from error
    jobs = Jobs(scratch, ask)
    return jobs.run, jobs.ready(pid, toolkits)


def _start_session(scratch: str, confinement: Confinement) -> Any:
    if not find_spec("oct2py"):
        raise NoOctave("This needs the Python package oct2py, which is not installed.")
    confined = not confinement.obstacle
    command = program.find_octave(confined)
    readable = program.folders_of(command)
    if hasattr(os, "register_at_fork"):  # oct2py forks to start Octave, and offers no hook of its own
        os.register_at_fork(after_in_child=lambda: _enter_or_die(confinement, scratch, readable))
    os.environ.update(
        OCTAVE_EXECUTABLE=shlex.join(_by_name(command) if os.name == "nt" else command),
        OCTAVE_CLI_OPTIONS="--no-history",
        OCT2PY_TEMP_DIR=scratch,
        OCT2PY_LOAD_OCTAVERC="false",
        OCT2PY_BACKEND="disable",
    )
    import oct2py  # starts the session

    if not hasattr(oct2py, "octave"):
        raise program.did_not_start(command, confined)
    return oct2py.octave


def _by_name(command: list[str]) -> list[str]:
    """On Windows, oct2py takes the quotes around a path to be part of it. So put the program on the PATH."""
    folder, name = os.path.split(command[0])
    tools = os.path.normpath(os.path.join(folder, "..", "..", "usr", "bin"))  # where its installer puts them
    os.environ["PATH"] = os.pathsep.join([folder, tools, os.environ.get("PATH", "")])
    return [name, *command[1:]]


def _enter_or_die(confinement: Confinement, scratch: str, readable: list[str]) -> None:
    """Python ignores an error in a fork hook, and would go on to start Octave unconfined."""
    try:
        confinement.enter(scratch, readable)
    except BaseException:
        os._exit(1)
