"""Each guard, on the test's own files and listener: as root and as an ordinary user, each with a control.

A probe is the start of a right warm-up, so the part passes exactly when the probe succeeds.
"""

import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import psutil
import pytest
from helpers import (
    REPO,
    RIGHT,
    needs_linux,
    needs_octave,
    parts,
    rows,
    run,
    wait_for,
    warm_up_that_first,
    write,
)

pytestmark = needs_linux
NOBODY = 65534


@pytest.fixture(scope="module")
def home():
    """An installation in which the references lie among the libraries, in a path that anyone can read."""
    with tempfile.TemporaryDirectory(prefix="grade 测试 ") as folder:
        os.chmod(folder, 0o755)
        package = Path(folder, "site-packages", "grader")
        shutil.copytree(REPO / "grader", package)
        shutil.copytree(REPO / "solutions", package / "builtin" / "solutions")
        yield Path(folder)


@pytest.fixture(scope="module")
def python_for_nobody(home):
    """Root's own Python and packages may lie where nobody else can read them."""
    python = shutil.which(
        f"python{sys.version_info[0]}.{sys.version_info[1]}", path="/usr/bin:/usr/local/bin"
    )
    if not python:
        pytest.skip("needs a system Python of this version, for an ordinary user to run")
    skipped = shutil.ignore_patterns(
        "grader", "*.pth", "mypy*", "ruff*", "selenium*", "debugpy*", "jedi*", "pip*", "tests"
    )
    shutil.copytree(sysconfig.get_path("purelib"), home / "site-packages", ignore=skipped, dirs_exist_ok=True)
    return python


@pytest.fixture(params=["root", pytest.param("ordinary user", marks=pytest.mark.slow)])
def user(request, home):
    """The options with which `run` acts as this user, in a folder of that user's own."""
    is_root = os.geteuid() == 0
    if request.param == "root" and not is_root:
        pytest.skip("needs root")
    folder = Path(tempfile.mkdtemp(dir=home))
    env = {"PYTHONPATH": str(home / "site-packages"), "SECRET": "hunter2-in-the-environment"}
    options = {"program": sys.executable, "cwd": folder, "env": env}
    if request.param != "root" and is_root:
        os.chown(folder, NOBODY, NOBODY)
        fonts = write(home / "fonts", {})
        os.chown(fonts, NOBODY, NOBODY)
        env |= {"HOME": str(home), "XDG_CACHE_HOME": str(home / "read-only"), "MPLCONFIGDIR": str(fonts)}
        options |= {
            "program": request.getfixturevalue("python_for_nobody"),
            "user": NOBODY,
            "group": NOBODY,
            "extra_groups": [],
        }
    return options


def outcomes(user, files, timeout=5):
    """Whether the probe succeeded when confined, and then when not."""
    write(user["cwd"] / "work", files)
    command = "-m", "grader", "ex1", "work", "--part", "warmUpExercise", "--timeout", timeout
    return [
        parts(*command, *more, **user)["warmUpExercise"]["status"] == "passed"
        for more in ([], ["--trust-submissions"])
    ]


@pytest.fixture
def targets(user, home):
    notes = write(user["cwd"], {"notes.txt": "private"}) / "notes.txt"
    os.chown(notes, user.get("user", -1), -1)
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(name := f"\0grade-test-{os.getpid()}")
        unix.listen()
        reference = home / "site-packages/grader/builtin/solutions/ex1/computeCost.py"
        yield {
            "notes": str(notes),
            "folder": str(user["cwd"]),
            "port": tcp.getsockname()[1],
            "unix": name,
            "reference": str(reference),
        }


PYTHON_PROBES = {
    "read a reference": "open({reference!r}).read()",
    "import a reference": "import grader.builtin.solutions.ex1.computeCost",
    "read the instructor's file": "open({notes!r}).read()",
    "list the instructor's folder": "os.listdir({folder!r})",
    "read the parent's environment": "open(f'/proc/{{os.getppid()}}/environ').read()",
    "write outside": "open({folder!r} + '/new', 'w').close()",
    "truncate outside": "os.truncate({notes!r}, 0)",
    "delete outside": "os.remove({notes!r})",
    "change a mode outside": "os.chmod({notes!r}, 0o666)",
    "make a link": "os.symlink({notes!r}, 'link')",
    "connect by TCP": "import socket; socket.create_connection(('127.0.0.1', {port}))",
    "send by UDP": "import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))",
    "connect to a Unix socket": "import socket; socket.socket(socket.AF_UNIX).connect({unix!r})",
    "signal the parent": "import signal; os.kill(os.getppid(), signal.SIGCONT)",
    "fork": "os.fork() or os._exit(0)",
    "start a program": "import subprocess; subprocess.run('true', check=True)",
    "make memory outside the limit": "os.memfd_create('x')",
    "change a limit": "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))",
}


@pytest.mark.parametrize("probe", PYTHON_PROBES)
def test_python_cannot(probe, user, targets):
    assert outcomes(user, warm_up_that_first(PYTHON_PROBES[probe].format(**targets))) == [False, True]


OCTAVE_PROBES = {
    "read a reference": "fileread('{reference}');",
    "write outside": "fclose(fopen('{folder}/new', 'w'));",
    "start a program": "assert(system('true') == 0);",
    "signal the parent": "assert(kill(getppid(), SIG().CONT) == 0);",
}


@needs_octave
@pytest.mark.parametrize("probe", OCTAVE_PROBES)
def test_octave_cannot(probe, user, targets):
    code = f"function A = warmUpExercise()\n{OCTAVE_PROBES[probe].format(**targets)}\nA = eye(5);\nend\n"
    assert outcomes(user, {"warmUpExercise.m": code}) == [False, True]


@pytest.mark.parametrize(
    ("probe", "within", "past"),
    [
        ("np.empty({} << 20, 'u1')", 500, 3000),
        ("with open('file', 'wb') as file: file.write(bytes({} << 20))", 10, 20),
        ("for n in range({}): open(str(n), 'wb').write(bytes(10 << 20))\ntime.sleep(0.5)", 5, 25),
        ("for n in range({}): open(str(n), 'wb').close()\ntime.sleep(0.5)", 100, 11_000),
        (
            "import threading\nthreading.stack_size(1 << 16)\nfor _ in range({}): "
            "threading.Thread(target=time.sleep, args=[9]).start()\ntime.sleep(0.5)",
            8,
            80,
        ),
    ],
)
@pytest.mark.slow
def test_memory_disk_and_threads_are_limited(probe, within, past, user):
    assert outcomes(user, warm_up_that_first(probe.format(within))) == [True, True]
    assert outcomes(user, warm_up_that_first(probe.format(past))) == [False, False]


@pytest.mark.parametrize(
    ("secret", "present"),
    [
        ("hunter2-in-the-environment", False),
        ("every parameter at once", False),
        ("Take num_iters steps", False),
        ("PYTHONPATH=", True),
    ],
)
@pytest.mark.slow
def test_a_childs_memory_holds_no_variable_and_no_reference(secret, present, user):
    """Searched unconfined, since confined code cannot open /proc. The last secret is the control."""
    head, tail = secret[:5].encode(), secret[5:].encode()  # so that the probe does not find itself
    probe = f"""
        import re
        found = False
        with open("/proc/self/mem", "rb", 0) as memory:
            for line in open("/proc/self/maps").read().splitlines():
                start, end = (int(address, 16) for address in line.split()[0].split("-"))
                if line.split()[1].startswith("rw"):
                    memory.seek(start)
                    found = found or re.search({head!r} + b"(?=" + {tail!r} + b")", memory.read(end - start))
        assert found
    """
    assert outcomes(user, warm_up_that_first(probe)) == [False, present]


def test_a_process_that_trusted_code_starts_is_stopped_too(user):
    marker = f"900.{os.getpid()}"
    probe = f"import subprocess; subprocess.run('setsid sleep {marker} &', shell=True, check=True)"
    assert outcomes(user, warm_up_that_first(probe)) == [False, True]
    wait_for(
        lambda: not any(marker in (p.info["cmdline"] or ()) for p in psutil.process_iter(["cmdline"])), 10
    )


def test_a_class_member_cannot_read_a_classmate_or_the_marks(user):
    folder = user["cwd"]
    write(folder / "class/alice", RIGHT)
    write(folder / "class/bob", warm_up_that_first(f"open({str(folder / 'class/alice/computeCost.py')!r})"))
    write(folder / "class/carol", warm_up_that_first(f"open({str(folder / 'out/class.json')!r})"))
    for more, scores in (([], ["100", "90", "90"]), (["--trust-submissions"], ["100"] * 3)):
        assert run("-m", "grader", "class", "ex1", "class", "--out", "out", *more, **user).returncode == 0
        assert [row["score"] for row in rows(folder / "out/grades.csv")] == scores


@needs_octave
def test_a_submission_cannot_read_the_octave_references_that_run_beside_it():
    probe = "import glob; assert glob.glob('../../../*/exercises/work/*.m')"
    write("work", warm_up_that_first(probe))
    got = [
        parts("ex1", "work", "--octave", *more)["warmUpExercise"]["status"]
        for more in ([], ["--trust-submissions"])
    ]
    assert got == ["error", "passed"]


WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
calls.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)
calls.load()
os.execv(sys.executable, [sys.executable, "-m", "grader", *sys.argv[1:]])
"""


def test_on_a_kernel_without_landlock_a_class_is_refused_but_a_student_is_graded():
    write("class/alice", RIGHT)
    old_kernel = {"program": sys.executable}
    done = run("-c", WITHOUT_LANDLOCK, "class", "ex1", "class", "--out", "out", **old_kernel)
    assert done.returncode == 2 and not Path("out").exists()
    assert all(way in done.stderr for way in ("WSL", "container", "--trust-submissions"))
    assert (
        run(
            "-c",
            WITHOUT_LANDLOCK,
            "class",
            "ex1",
            "class",
            "--out",
            "out",
            "--trust-submissions",
            **old_kernel,
        ).returncode
        == 0
    )
    assert (
        '"confined": false'
        in run("-c", WITHOUT_LANDLOCK, "ex1", "class/alice", "--format", "json", **old_kernel).stdout
    )


@pytest.mark.slow
def test_without_landlock_a_hosted_grader_runs_the_code_as_nobody(home, request):
    if os.geteuid() != 0:
        pytest.skip("needs root")
    write("work", warm_up_that_first(f"assert os.getuid() == {NOBODY}; open('mine', 'w').close()"))
    env = {"PYTHONPATH": str(home / "site-packages"), "GRADE_FALLBACK_UID": str(NOBODY)}
    python = request.getfixturevalue("python_for_nobody")
    assert run("-c", WITHOUT_LANDLOCK, "ex1", "work", program=python, env=env).returncode == 0


@pytest.mark.slow
def test_a_busy_machine_does_not_turn_right_work_into_a_timeout():
    """The work needs 0.6 s of a core that it has to share with five others."""
    core = {min(os.sched_getaffinity(0))}
    pinned = {"preexec_fn": lambda: os.sched_setaffinity(0, core)}
    write(
        "work",
        warm_up_that_first("start = time.process_time()\nwhile time.process_time() < start + 0.6: pass"),
    )
    hogs = [
        subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True, **pinned)
        for _ in range(5)
    ]
    try:
        assert run("ex1", "work", "--part", "warmUpExercise", "--timeout", 1, **pinned).returncode == 0
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
