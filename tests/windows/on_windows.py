"""The main paths, in Windows Python. Not among the default tests: wine.sh runs them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

HERE = Path(__file__).parent
sys.path += [str(HERE.parent), str(HERE.parent / "notebooks")]
from helpers import RIGHT, WRONG_COST, alive, rows, wait_for, warm_up_that_first, write  # noqa: E402
from helpers import run as run_program  # noqa: E402
from labelled import BASE  # noqa: E402

GRADE = [sys.executable, "-m", "grader"]
CLASS = ["class", "ex1", "handed in", "--out", "marks"]
TRUST = "--trust-submissions"
ESCAPE_CODES = 4


@pytest.fixture(autouse=True)
def in_a_folder_with_a_space(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "José's work", {}))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.setenv("TMPDIR", str(write(tmp_path / "temporary", {})))


def grade(*arguments, **options):
    return run_program(*GRADE[1:], *arguments, program=sys.executable, **options)


def parts(*arguments, **options):
    done = grade(*arguments, "--format", "json", **options)
    assert done.returncode in (0, 1), done.stderr
    return {part["name"]: part for part in json.loads(done.stdout)["parts"]}


def in_a_console(*arguments):
    command = [sys.executable, HERE / "in_a_console.py", "started", *GRADE, *arguments, TRUST]
    subprocess.run(command, creationflags=subprocess.CREATE_NO_WINDOW, timeout=120, check=True)
    return json.loads(Path("outcome.json").read_text())


def endless():
    """Work that says which process runs it, and never ends."""
    started = str(Path("started").resolve())
    return warm_up_that_first(
        f"open({started!r} + '.new', 'w').write(str(os.getpid()))\n"
        f"os.replace({started!r} + '.new', {started!r})\nwhile True: pass"
    )


def wait_until_it_has_gone():
    pid = int(Path("started").read_text())
    wait_for(lambda: not psutil.pid_exists(pid), 20)


def test_a_student_goes_from_the_stubs_to_full_marks():
    assert grade("init").returncode == 0
    assert "0/100" in grade().stdout
    assert grade("hint", "ex1").stdout.startswith("warmUpExercise")
    write("exercises/ex1", RIGHT | WRONG_COST)
    assert parts("ex1")["computeCost"]["mistake"] == "missing-half"
    write("exercises/ex1", RIGHT)
    assert grade("ex1").returncode == 0
    walk = grade("run", "ex1", "--save", "figures")
    assert walk.returncode == 0 and len(list(Path("figures").glob("*.png"))) == 4, walk.stdout
    assert not os.listdir(os.environ["TMPDIR"])


def test_a_starter_notebook_runs_and_grades_its_cells():
    from notebooks.kernels import filled_in, running

    grade("init", "--notebooks")
    with running() as kernel:
        outputs = [kernel.run(cell) for cell in filled_in("ex1.ipynb", "ex1")]
    assert any("ex1: 100/100" in output.text for output in outputs)
    assert sum(output.figures for output in outputs) == 5


def test_watch_grades_a_save_in_a_folder_typed_in_another_case():
    write("work", RIGHT | WRONG_COST)
    watcher = psutil.Popen([*GRADE, "ex1", "WORK", "--watch"], stdout=subprocess.PIPE, encoding="utf-8")
    try:
        assert any("70/100" in line for line in watcher.stdout)
        write("work", RIGHT)
        assert any("100/100" in line for line in watcher.stdout)
    finally:
        family = watcher.children(recursive=True)
        watcher.kill()
    wait_for(lambda: not alive(family), 20)


@pytest.mark.parametrize(
    "code, status, message",
    [
        ("while True: pass", "timeout", ""),
        ("os._exit(200)", "error", "ended the whole program"),
        ("os._exit(0xC0000005 - 2**32)", "error", "crashed"),
    ],
)
def test_code_that_hangs_or_ends_its_process_costs_one_part(code, status, message):
    got = parts("ex1", write("work", warm_up_that_first(code)), "--timeout", 2)
    assert got["warmUpExercise"]["status"] == status and message in got["warmUpExercise"]["message"]
    assert got["gradientDescent"]["status"] == "passed"


def test_an_instructor_marks_a_class_and_adjusts_a_mark():
    write("handed in/ann", RIGHT), write("handed in/bo", RIGHT | WRONG_COST)
    assert grade(*CLASS, TRUST).returncode == 0
    assert grade("adjust", "marks", "--student", "bo", "--part", "computeCost", "--score", 15).returncode == 0
    assert [row["score"] for row in rows("marks/grades.csv")] == ["100", "85"]
    assert not list(Path(os.environ["TMPDIR"]).iterdir())


def test_ctrl_c_stops_a_class_and_gives_nobody_a_mark_for_it():
    write("handed in/ann", endless())
    assert in_a_console(*CLASS, "--timeout", "200")["status"] == 130
    wait_until_it_has_gone()
    assert not list(Path("marks").glob("results/*.json"))
    assert not list(Path(os.environ["TMPDIR"]).iterdir())


def test_ctrl_c_does_not_reach_the_code():
    code = endless()["warmUpExercise.py"].replace(
        "def warmUpExercise():",
        "def warmUpExercise():\n    import signal\n"
        f"    signal.signal(signal.SIGINT, lambda *_: open({str(Path('reached').resolve())!r}, 'w'))",
    )
    assert (
        in_a_console("ex1", write("work", {"warmUpExercise.py": code}), "--timeout", "200")["status"] == 130
    )
    wait_until_it_has_gone()
    assert not Path("reached").exists()


def test_the_console_is_asked_to_show_colour():
    assert in_a_console("ex1", write("work", RIGHT), "--part", "computeCost")["mode"] & ESCAPE_CODES


STAND_IN = """
import sys
with open(sys.argv[0] + ".log", "a") as log:
    print(*sys.argv[1:], file=log)
print("grader reply: 1" if "grader_serve" in sys.argv else "10.1.0")
"""


@pytest.mark.parametrize("form", ["{}", '"{}"', '"{}" --quiet'])
@pytest.mark.parametrize("command, option", [("ex1", "grader_serve"), ("compare", "--interactive")])
def test_an_octave_with_spaces_in_its_path_is_started(form, command, option, tmp_path):
    """Octave for Windows is in no package registry, so a program stands in that notes how it was started."""
    launcher = f'@"{sys.executable}" "%~dp0stand_in.py" %*'.replace("%~dp0", f"{tmp_path}\\")
    write(tmp_path, {"stand_in.py": STAND_IN, "Program Files/GNU Octave/octave-cli.bat": launcher})
    octave = form.format(tmp_path / "Program Files/GNU Octave/octave-cli.bat")
    work = write("work", BASE["octave"]) if command == "ex1" else "ex1"
    grade(command, work, env={"OCTAVE_EXECUTABLE": octave})
    assert option in (tmp_path / "stand_in.py.log").read_text()
