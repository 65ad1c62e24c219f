"""What the machine does to a run is never the student's failure."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from helpers import GRADE, needs_linux, needs_octave, start, wait_for, warm_up_that_first, write

pytestmark = needs_linux
SLOW = {
    "python": warm_up_that_first("open('started', 'w').close()\nfor _ in range(10): time.sleep(0.05)"),
    "octave": {
        "warmUpExercise.m": "function A = warmUpExercise()\nfclose(fopen('started', 'w'));\n"
        "t = tic; while toc(t) < 0.5, end\nA = eye(5);\nend\n"
    },
}


def in_mid_run(language, *options):
    """The command, and the process that is inside the student's function."""
    command = start(
        "ex1", write("work", SLOW[language]), "--part", "warmUpExercise", "--format", "json", *options
    )
    busy = wait_for(
        lambda: [p for p in command.children(recursive=True) if os.path.exists(f"/proc/{p.pid}/cwd/started")]
    )
    return command, busy[-1]


@pytest.mark.parametrize("language", ["python", pytest.param("octave", marks=needs_octave)])
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGSEGV])
def test_a_signal_from_outside_gives_the_right_mark_or_none(language, how):
    command, busy = in_mid_run(language)
    busy.send_signal(how)
    printed, errors = command.communicate(timeout=60)
    assert (command.returncode == 2 and "killed" in errors) or json.loads(printed)["score"] == 10


@pytest.mark.parametrize("who", ["everyone", "the child"])
@pytest.mark.slow
def test_time_stands_still_while_a_run_is_suspended(who):
    command, busy = in_mid_run("python", "--timeout", 1.5)
    stopped = [command, *command.children(recursive=True)] if who == "everyone" else [busy]
    for process in stopped:
        process.suspend()
    time.sleep(2)
    for process in stopped:
        process.resume()
    assert json.loads(command.communicate(timeout=60)[0])["score"] == 10


def test_a_full_temporary_folder_gives_no_mark():
    private = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=1m none small && exec "$@"', "sh"]
    Path("small").mkdir()
    if subprocess.run([*private, "true"]).returncode:
        pytest.skip("needs a private mount")
    work = write("work", warm_up_that_first("np.save('checkpoint.npy', np.ones(250_000))"))
    command = [*private, "env", f"TMPDIR={Path('small').resolve()}", GRADE, "ex1", work]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "") and "nearly full" in done.stderr
