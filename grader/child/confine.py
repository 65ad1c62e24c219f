"""Take away a child's rights before student code runs. docs/security.md says what this prevents.

Landlock decides which files can be opened, seccomp which system calls can be made at all, and
rlimits how large things can grow. None needs root.
"""

import ctypes
import errno
import os
import signal
import struct
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from grader.files import PACKAGE
from grader.protocol import FILE_SIZE_LIMIT, MEMORY_LIMIT, Rules

if sys.platform != "win32":
    import resource

SYSTEM_FILES = """
    /bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/share /usr/local/bin /usr/local/lib
    /usr/local/share /nix/store /etc/alternatives /etc/fonts /etc/ld.so.cache /etc/localtime /etc/matplotlibrc
    /etc/octave.conf /var/cache/fontconfig /dev/urandom /dev/zero /sys/devices/system/cpu
"""
# Enough to compute, and to use the files that Landlock allows. Absent on purpose: sockets, signals to
# others, new processes, ptrace, memory outside the rlimit, and chmod and its kin, which Landlock misses.
HARMLESS_CALLS = """
    access arch_prctl brk chdir clock_getres clock_gettime clock_nanosleep close close_range dup dup2 dup3
    epoll_create1 epoll_ctl epoll_pwait epoll_wait eventfd2 execve exit exit_group faccessat faccessat2
    fadvise64 fchdir fdatasync fstat fstatfs fsync ftruncate futex getcpu getcwd getdents getdents64 getegid
    geteuid getgid getgroups getitimer getpgid getpgrp getpid getppid getrandom getresgid getresuid getrlimit
    getrusage gettid gettimeofday getuid lseek lstat madvise membarrier mkdir mkdirat mmap mprotect mremap
    munmap nanosleep newfstatat pause pipe pipe2 poll ppoll pread64 pselect6 pwrite64 read readlink readlinkat
    readv rename renameat renameat2 restart_syscall rmdir rseq rt_sigaction rt_sigprocmask rt_sigreturn
    rt_sigsuspend rt_sigtimedwait sched_getaffinity sched_yield select sendfile set_robust_list
    set_tid_address setitimer alarm sigaltstack stat statfs statx sysinfo time times uname unlink unlinkat
    wait4 write writev
"""
CLONE_THREAD, TCGETS2, TCSETS2 = 0x10000, 0x802C542A, 0x402C542B
PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 1, 22, 2

libc: Any = ctypes.CDLL(None) if sys.platform == "linux" else None


class Confinement:
    """Prepared once, entered by each child."""

    def __init__(self, rules: Rules) -> None:
        self.root, self.hidden = rules.root, rules.hidden
        self.obstacle = "" if rules.confine else "it is turned off"
        if rules.confine:
            try:
                self._prepare()
            except Exception as error:  # whatever the two libraries raise on a system they cannot serve
                self.obstacle = (getattr(error, "reason", None) or str(error)).rstrip(".")

    def _prepare(self) -> None:
        if sys.platform != "linux":
            raise OSError("it needs Linux")
        self._calls = call_filter()
        self._libraries = _libraries()
        self._shared_rules = _file_rules(self._without_hidden(self._libraries), self.root)
        self._away_from_root = {_widest_without(path, self.root) for path in self._libraries}

    def enter(self, scratch: str, programs: Sequence[str] = ()) -> None:
        """Limit this process for good: it may write only in `scratch`, and also read `programs`."""
        _set_limits()
        if self.obstacle:
            _become_nobody(scratch)
            return
        if not all(path in self._libraries or not os.path.exists(path) for path in programs):
            rules = [_file_rules(self._without_hidden([*self._libraries, *programs]), scratch)]
        else:  # Layers intersect, so the long list of rules is made once and the short one per child.
            rules = [self._shared_rules, _file_rules(self._away_from_root, scratch)]
        for layer in rules:
            layer.apply()
        for layer in {*rules, self._shared_rules}:
            os.close(layer._fd)  # or this child could add rules for the next one
        program = struct.pack("HP", len(self._calls) // 8, ctypes.addressof(self._calls))
        if libc.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program):
            raise OSError("the kernel refused the seccomp filter")

    def _without_hidden(self, paths: Iterable[str]) -> Iterator[str]:
        """Landlock can only allow, so a folder that holds a hidden path is allowed entry by entry."""
        for path in paths:
            if any(secret.startswith(path + os.sep) for secret in self.hidden):
                yield path + os.sep  # which `_file_rules` takes as: may be listed
                with os.scandir(path) as entries:
                    yield from self._without_hidden([e.path for e in entries if not e.is_symlink()])
            elif path not in self.hidden:
                yield path


def _libraries() -> list[str]:
    """The real paths of the system's and Python's libraries. Never a project folder on sys.path."""
    python = [os.path.join(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
    python += [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
    python += [os.path.dirname(np.__path__[0]), str(PACKAGE)]
    python += map(str, Path(os.environ["MPLCONFIGDIR"]).glob("fontlist-*.json"))
    return sorted({os.path.realpath(path) for path in SYSTEM_FILES.split() + python})


def _widest_without(path: str, root: str) -> str:
    """The highest folder above `path` that does not hold `root`."""
    parent = os.path.dirname(path)
    return (
        path if (root + os.sep).startswith(parent.rstrip(os.sep) + os.sep) else _widest_without(parent, root)
    )


def _file_rules(readable: Iterable[str], writable: str) -> Any:
    from landlock import FSAccess as Access
    from landlock import Ruleset

    rules = Ruleset()
    read = Access.READ_FILE | Access.EXECUTE
    read_folder = read | Access.READ_DIR
    for path in set(readable):
        with suppress(FileNotFoundError, PermissionError):
            access = (
                Access.READ_DIR if path.endswith(os.sep) else read_folder if os.path.isdir(path) else read
            )
            rules.allow(path, rules=access)
    # No links, pipes or devices: the grader looks into this folder, and must not be led out of it.
    special = Access.MAKE_SYM | Access.MAKE_FIFO | Access.MAKE_SOCK | Access.MAKE_CHAR | Access.MAKE_BLOCK
    rules.allow(writable, rules=Access.all() & ~special & ~Access.EXECUTE)
    rules.allow(os.devnull, rules=Access.all_file())
    return rules


@cache
def call_filter() -> Any:
    import fcntl
    import termios

    import pyseccomp as seccomp

    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: tuple[int, ...]) -> None:
        calls.add_rule(seccomp.ALLOW, name, *(seccomp.Arg(*condition) for condition in conditions))

    for name in HARMLESS_CALLS.split():
        allow(name)
    allow("clone", (0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # its flags cannot be seen; libc then uses clone
    allow("prlimit64", (2, seccomp.EQ, 0))  # to read a limit, not to set one
    # Before Linux 6.2, Landlock lets a file that is opened only for reading be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        for mask, value in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
            allow(name, (flags, seccomp.MASKED_EQ, mask, value))
    for command in (
        fcntl.F_DUPFD,
        fcntl.F_DUPFD_CLOEXEC,
        fcntl.F_GETFD,
        fcntl.F_SETFD,
        fcntl.F_GETFL,
        fcntl.F_SETFL,
    ):
        allow("fcntl", (1, seccomp.EQ, command))
    terminal = (termios.TCGETS, termios.TCSETS, TCGETS2, TCSETS2, termios.TIOCGWINSZ, termios.TIOCSWINSZ)
    for request in (*terminal, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):  # Octave runs on a pty
        allow("ioctl", (1, seccomp.EQ, request))
    # Compiled here once, rather than in every child. At most 32 KB, so it fits in a pipe.
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe:
        calls.export_bpf(pipe)
    with open(reading, "rb") as compiled:
        program = compiled.read()
    return ctypes.create_string_buffer(program, len(program))


def _set_limits() -> None:
    if sys.platform == "win32":
        return
    for kind, limit in (
        (resource.RLIMIT_AS, MEMORY_LIMIT),
        (resource.RLIMIT_FSIZE, FILE_SIZE_LIMIT),
        (resource.RLIMIT_NOFILE, 64),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError, OSError):  # already lower, or macOS, which refuses RLIMIT_AS
            resource.setrlimit(kind, (limit, limit))
    _die_with_parent()


def _die_with_parent() -> None:
    if sys.platform == "linux":
        libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


def _become_nobody(scratch: str) -> None:
    """The second best, for hosts such as Gradescope, whose containers may lack Landlock."""
    user = os.environ.get("GRADE_FALLBACK_UID")
    if user and os.geteuid() == 0:
        os.chmod(os.path.dirname(scratch), 0o711)
        for parent, _, names in os.walk(scratch):
            for path in (parent, *(os.path.join(parent, name) for name in names)):
                os.lchown(path, int(user), int(user))
        os.setgroups([])
        os.setgid(int(user))
        os.setuid(int(user))
        _die_with_parent()  # a change of user clears it
