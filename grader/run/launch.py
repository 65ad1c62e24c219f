"""Start the processes that `grader.child.main` runs in. Imports little, because it is imported first."""

import os
import socket
import subprocess
import sys
from contextlib import suppress

from grader.child import REQUEST_SIZE

ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
ONE_THREAD["JOBLIB_MULTIPROCESSING"] = "0"  # or scikit-learn warns that it may not start processes
# All that a child learns of the user's environment: what Python, NumPy and Octave need to start.
PASSED_ON = """
    PATH PATHEXT SYSTEMROOT USERPROFILE APPDATA HOME LD_LIBRARY_PATH PYTHONHOME PYTHONPATH PYTHONUSERBASE
    PYTHONPYCACHEPREFIX PYTHONDONTWRITEBYTECODE OPENBLAS_CORETYPE OPENBLAS_L2_SIZE OCTAVE_EXECUTABLE
    OCTAVE_HOME GRADE_FALLBACK_UID
"""
IN_A_CHILD = "GRADE_CHILD"  # set in every child's environment
BOOT = (
    "import gc, sys; gc.disable(); sys.path.append(sys.argv[1]); "
    "from grader.quick_import import import_basics; import_basics(); "
    "from grader.child.main import main; main(sys.argv[2])"
)

Process = subprocess.Popen[bytes]
FORKS = sys.platform == "linux" and os.environ.get("GRADE_START") != "afresh"


class Worker:
    """The warm process that forks children. It stops them, and itself, when its socket closes."""

    def __init__(self) -> None:
        self._has_forked = False
        self.control, theirs = socket.socketpair()
        with theirs:
            self.process = _python("fork", theirs.fileno(), subprocess.DEVNULL)

    def fork(self, from_grader: int, to_grader: int) -> None:
        """Ask for a child on these pipes, without waiting for it. The first line it writes is its id."""
        self._has_forked = True
        with suppress(ConnectionError):  # the grader then finds the pipes closed
            socket.send_fds(self.control, [_request("fork")], [from_grader, to_grader])

    def stop(self, pid: int) -> int:
        """Kill a child and its descendants, and return how it ended."""
        self.control.send(_request("stop", pid))
        return int(self.control.recv(REQUEST_SIZE))

    def drop(self, pid: int) -> None:
        """The same, without waiting for the kernel to take its memory back."""
        self.control.send(_request("drop", pid))

    def close(self) -> None:
        self.control.close()
        if not self._has_forked:  # else it must first collect its children, or they might linger as zombies
            self.process.kill()
        self.process.wait()


def _request(verb: str, pid: int = 0) -> bytes:
    return f"{verb} {pid}".encode().ljust(REQUEST_SIZE)


_early_workers: list[Worker] = []
_early_processes: list[Process] = []


def start_early() -> None:
    """Start what the first runner will need, so that it imports NumPy while the grader does."""
    if FORKS:
        _early_workers.append(Worker())
    else:
        _early_processes.append(afresh())


def stop_unused() -> None:
    while _early_workers:
        _early_workers.pop().close()
    while _early_processes:
        dismiss(_early_processes.pop())


def worker() -> Worker:
    return _early_workers.pop() if _early_workers else Worker()


def afresh() -> Process:
    """A child that is a new interpreter. It waits for its rules."""
    return _early_processes.pop() if _early_processes else _python("afresh", subprocess.PIPE, subprocess.PIPE)


def dismiss(unused: Process) -> None:
    unused.kill()
    with suppress(OSError):
        unused.communicate()


def _python(start: str, stdin: int, stdout: int) -> Process:
    environment = {name: os.environ[name] for name in PASSED_ON.split() if name in os.environ}
    environment |= ONE_THREAD | {"LANG": "C.UTF-8", "MPLBACKEND": "agg", "MATPLOTLIBRC": os.devnull}
    environment[IN_A_CHILD] = "1"
    package_home = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    process = subprocess.Popen(
        [sys.executable, "-P", "-X", "utf8", "-c", BOOT, package_home, start],
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        env=environment,
        # Ctrl-C reaches the grader alone, which then stops its children.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    if sys.platform == "win32":
        from grader.run.windows import end_with_us

        end_with_us(process.pid)
    return process
