"""Start Octave on a pair of pipes, which takes a fraction of the time that oct2py does."""

import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from grader.child.confine import Confinement
from grader.child.octave import program
from grader.child.octave.jobs import DRIVER, Jobs
from grader.protocol import KILLED, Json

REPLY = b"grader reply: "  # as in grader_serve.m
OWN_FOLDERS = DRIVER.parent, DRIVER.with_name("at_start")
# Octave makes and frees small objects all the time. Other C libraries than GNU's ignore this.
QUICK_MALLOC = "glibc.malloc.tcache_count=4096:glibc.malloc.hugetlb=1:glibc.malloc.top_pad=8000000"
OPTIONS = "--norc", "--no-history", "--quiet", "--no-window-system", "--no-line-editing"


def start(scratch: str, confinement: Confinement) -> tuple[Callable[[Any], Json], Json]:
    confined = not confinement.obstacle
    command = program.find_octave(confined)
    octave = subprocess.Popen(
        [*command, *OPTIONS, "--path", os.pathsep.join(map(str, OWN_FOLDERS)), "--eval", "grader_serve"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"GLIBC_TUNABLES": QUICK_MALLOC},
        preexec_fn=partial(confinement.enter, scratch, program.folders_of(command))
        if os.name != "nt"
        else None,
    )
    if confined:
        confinement.enter(scratch)  # this process reads what the student's Octave writes
    jobs = Jobs(scratch, partial(_ask, octave))
    if (first := _reply(octave)) is None:
        raise program.did_not_start(command, confined)
    return jobs.run, jobs.ready(octave.pid, toolkits=int(first))


def _ask(octave: "subprocess.Popen[bytes]", request: str) -> bytes:
    assert octave.stdin
    with suppress(OSError):
        octave.stdin.write(f"{len(request):12}{request}".encode())
        octave.stdin.flush()
    if (reply := _reply(octave)) is None:
        status = octave.wait()
        os._exit(KILLED - status if status < 0 else 0)
    return reply


def _reply(octave: "subprocess.Popen[bytes]") -> bytes | None:
    assert octave.stdout
    return next((line.removeprefix(REPLY) for line in octave.stdout if line.startswith(REPLY)), None)
