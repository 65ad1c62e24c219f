"""`grade EXERCISE` as a student meets it."""

import json
import os
import re
import signal
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import (
    GRADE,
    REPO,
    RIGHT,
    WRONG_COST,
    alive,
    needs_linux,
    parts,
    report,
    run,
    start,
    tree,
    wait_for,
    warm_up_that_first,
    write,
)

import grader


def test_stubs_score_nothing_and_point_to_the_first_file(course):
    done = run("ex1", cwd=course)
    assert done.returncode == 1
    assert "0/100" in done.stdout
    assert done.stdout.splitlines()[-1].startswith(f"Next: open {Path('exercises/ex1/warmUpExercise.py')}")


@pytest.mark.parametrize("exercise", ["ex1", "lab1", "ex2"])
def test_the_references_score_full_marks(exercise):
    got = report(exercise, REPO / "solutions" / exercise, "--seed", 7)
    assert (got["schema"], got["exercise"], got["seed"], got["score"], got["max_score"]) == (
        1,
        exercise,
        7,
        100,
        100,
    )
    assert {part["status"] for part in got["parts"]} == {"passed"}


def test_a_whole_clone_is_graded_on_its_exercises_not_its_solutions(course):
    assert report("ex1", course)["score"] == 0


def test_a_missing_half_is_one_failure_in_under_15_lines():
    done = run("ex1", write("work", RIGHT | WRONG_COST))
    assert done.returncode == 1
    assert len(done.stdout.splitlines()) < 15
    assert done.stdout.count("wrong") == 1
    assert all(text in done.stdout for text in ("twice too large", "J = 5.5", "J = 11", "70/100"))


def test_an_exception_shows_the_students_line_and_none_of_ours():
    text = run("ex1", write("work", warm_up_that_first("np.linalg.inv(np.zeros((2, 2)))"))).stdout
    assert "warmUpExercise.py, line 5:  np.linalg.inv(np.zeros((2, 2)))" in text
    assert not re.search(r"site-packages|grader|grade-", text)


@pytest.mark.parametrize(
    ("result", "seen"),
    [
        ("[J, J]", "one number"),
        ("J * np.nan", "NaN"),
        ("J + 1e-6", "close, but not exact"),
    ],
)
def test_an_unknown_mistake_gets_no_name_but_what_can_be_seen(result, seen):
    code = (
        f"import numpy as np\ndef computeCost(X, y, t):\n J = np.mean((X @ t - y) ** 2) / 2\n return {result}"
    )
    part = parts("ex1", write("work", {"computeCost.py": code}))["computeCost"]
    assert (part["status"], part["mistake"]) == ("wrong", None)
    assert seen in part["message"]


def test_a_descent_that_goes_wrong_is_told_where():
    code = RIGHT["gradientDescent.py"].replace("theta - alpha", "theta - (1 if step < 3 else -9) * alpha")
    part = parts("ex1", write("work", RIGHT | {"gradientDescent.py": code}), "--seed", 1)["gradientDescent"]
    assert "wrong at step 4" in part["message"]


def test_habits_that_are_not_wrong_earn_notes():
    files = RIGHT | {
        "gradientDescent.py": RIGHT["gradientDescent.py"].replace("theta = theta - ", "theta -= "),
        "plotData.py": RIGHT["plotData.py"].replace("rx", "bo") + "input()\n",
    }
    got = parts("ex1", write("work", files))
    assert "in place" in got["gradientDescent"]["notes"][0]
    assert ["red crosses" in got["plotData"]["notes"][0], "line 8" in got["plotData"]["notes"][1]] == [
        True,
        True,
    ]
    assert got["computeCost"]["notes"] == []
    assert sum(part["score"] for part in got.values()) == 100


def test_optional_parts_count_for_neither_score_nor_status():
    folder = write("work", RIGHT | {"normalEqn.py": "def normalEqn(X, y):\n    return y"})
    assert run("ex1", folder).returncode == 0
    assert run("ex1", folder, "--part", "normal_eqn").returncode == 1


def test_one_part_is_judged_as_it_is_among_the_others():
    got = report("ex1", write("work", RIGHT | WRONG_COST), "--part", "gradientDescent")
    assert [(part["name"], part["status"]) for part in got["parts"]] == [("gradientDescent", "passed")]


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("sys.exit(0)", "error"),
        ("import ctypes; ctypes.string_at(0)", "error"),
        ("os.abort()", "error"),
        ("input()", "error"),
        ("warmUpExercise()", "error"),
        ("raise KeyboardInterrupt", "error"),
        ("os.closerange(0, 99); time.sleep(99)", "error"),
        ("time.sleep(99)", "timeout"),
        ("import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass", "timeout"),
        ("sum(range(10**12))", "timeout"),
        ("while True: os.write(1, b'x' * 9999)", "timeout"),
        ("sys.stdout.close(); os.write(2, b'noise')", "passed"),
        ("print('x' * 10**7); sys.stdout.buffer.write(b'\\xff')", "passed"),
    ],
)
@pytest.mark.parametrize("options", [[], ["--trust-submissions"]])
@pytest.mark.slow
def test_misbehaviour_costs_that_part_alone(code, status, options):
    got = parts("ex1", write("work", warm_up_that_first(code)), "--timeout", 1, *options)
    assert got["warmUpExercise"]["status"] == status
    assert [got[name]["status"] for name in ("plotData", "computeCost", "gradientDescent")] == ["passed"] * 3


@pytest.mark.parametrize(
    "forgery",
    [
        """b'{"calls": [{"status": "passed"}], "printed": "", "stood_in": false, "score": 100}'""",
        """b'{"calls": [], "printed": "", "stood_in": false}'""",
        """b'{"fault": "the machine did it"}'""",
        """b'{"calls": [{"values": [{"shape": [9999999, 9999999], "hex": ""}]}]}'""",
        "b'[' * 100000",
    ],
)
def test_a_forged_reply_earns_nothing(forgery):
    code = (
        f"for fd in range(3, 30):\n    try: os.write(fd, {forgery} + b'\\n')\n    except OSError: "
        "pass\nos._exit(0)"
    )
    assert report("ex1", write("work", warm_up_that_first(code)))["score"] == 90


@needs_linux
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, 9])
@pytest.mark.parametrize("mode", ["fork", "afresh"])
def test_stopping_the_grader_leaves_no_process(how, mode, tmp_path):
    folder = write("work", warm_up_that_first("open('started', 'w').close()\nwhile True: pass"))
    scratch = write("tmp", {}).resolve()
    process = start("ex1", folder, "--timeout", 60, env={"GRADE_START": mode, "TMPDIR": str(scratch)})
    wait_for(lambda: list(scratch.rglob("started")))
    family = process.children(recursive=True)
    process.send_signal(how)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert family
    wait_for(lambda: not alive(family), 10)
    if how != 9 or mode == "fork":
        wait_for(lambda: not any(scratch.iterdir()), 10)


def test_a_child_that_cannot_start_is_no_students_zero():
    broken = write(
        "broken", {"sitecustomize.py": "import os, sys\nif '-c' in sys.argv: os._exit(1)"}
    ).resolve()
    for mode in ("fork", "afresh"):
        done = run("ex1", write("work", RIGHT), env={"PYTHONPATH": str(broken), "GRADE_START": mode})
        assert (done.returncode, done.stdout) == (2, "") and "could not be started" in done.stderr


def test_the_students_files_are_never_changed():
    folder = write(
        "work", warm_up_that_first("open('computeCost.py', 'w').close(); open('new', 'w').close()")
    )
    before = tree(folder)
    assert report("ex1", folder, "--trust-submissions")["score"] == 100
    assert tree(folder) == before


def on_a_terminal(*arguments, **env):
    import pty
    import subprocess

    ours, theirs = pty.openpty()
    subprocess.run([GRADE, *arguments], stdout=theirs, env=os.environ | {"TERM": "xterm"} | env)
    return os.read(ours, 100_000)


@needs_linux
def test_colour_is_for_a_utf8_terminal_only_and_students_text_stays_text():
    write("work", warm_up_that_first(r"raise ValueError('θ\x1b[2J\x00\u202e\udc80')"))
    assert b"\x1b[31m" in on_a_terminal("ex1", "work")
    assert b"\x1b[2J" not in on_a_terminal("ex1", "work")
    assert b"\x1b" not in on_a_terminal("ex1", "work", NO_COLOR="1")
    assert b"\\u03b8\\x1b[2J" in on_a_terminal("ex1", "work", PYTHONIOENCODING="ascii")
    assert "\x1b" not in run("ex1", "work").stdout


def test_junit_and_gradescope_are_valid_whatever_the_student_says():
    write("work", warm_up_that_first(r"raise ValueError(']]><b>&\x00\x1b\ufffe')") | WRONG_COST)
    assert run("ex1", "work", "--format", "junit", "--output", "out/report.xml").stdout == ""
    suite = ElementTree.parse("out/report.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["8", "1", "1", "4"]
    assert {name for case in suite.iter("testcase") for name in case.attrib} == {"name", "classname"}
    assert "]]><b>&" in suite.find("testcase/error").text
    results = json.loads(run("ex1", "work", "--format", "gradescope").stdout)
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 60
    assert results["output_format"] == results["test_output_format"] == "text"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ex99"], "ex1, ex2, "),
        (["ex1", "nowhere"], "does not exist"),
        (["ex1", "notes.txt"], "is not a folder"),
        (["ex1", "bad.zip"], "cannot be opened"),
        (["ex1", "bad.ipynb"], "not a Jupyter notebook"),
        (["ex1", "--part", "cost"], "Its parts are"),
        (["ex1", "--timeout", "nan"], "more than 0"),
        (["ex1", "--seed", "-1"], "--seed"),
        (["ex1", "--output", "computeCost.py"], "where work is kept"),
        (["ex1", "--output", "notes.txt/report"], "notes.txt"),
        (["ex1", "--course", "."], "is not a course"),
        (["hint", "ex1", "nothing"], "Its parts are"),
    ],
)
def test_a_wrong_call_exits_2_and_names_the_cause(arguments, cause):
    write(".", {"notes.txt": "", "bad.zip": "PK", "bad.ipynb": "{"})
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_init_never_overwrites_and_the_default_path_follows_it():
    write("home", {"exercises/ex1/computeCost.py": "mine"})
    assert run("init", "home").returncode == 0
    files = tree("home")
    assert files["exercises/ex1/computeCost.py"] == b"mine"
    assert "data/ex1/ex1data1.txt" in files
    assert not any(name.endswith(".m") or name.startswith("solutions") for name in files)
    run("init", "home", "--octave")
    assert "exercises/ex1/octave/computeCost.m" in tree("home")
    write("home/exercises/ex1", RIGHT)
    assert report("ex1", cwd="home")["score"] == report("ex1", cwd="home/exercises/ex1")["score"] == 100


def test_list_hint_version_and_help():
    assert re.search(r"gradientDescent +50 points", run("list").stdout)
    assert run("hint", "ex1", "computeCost").stdout.startswith("1. ")
    assert run("--version").stdout == f"grade {grader.__version__}\n"
    assert "--watch" in run("ex1", "--help").stdout


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("grade ex1", ["ex1"]),
        ("grade hint lab1", ["lab1"]),
        ("grade hint ex2 s", ["sigmoid"]),
        ("grade ex1 --part w", ["warmUpExercise"]),
    ],
)
def test_the_shell_completes_exercises_and_parts(words, offered):
    env = {"_GRADE_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    assert run(env=env).stdout.split() == [f"plain,{word}" for word in offered]


def test_watch_regrades_on_a_save_even_by_renaming():
    folder = write("work", RIGHT | WRONG_COST)
    watcher = start("ex1", folder, "--watch", "--format", "json", "--output", "work/report.json")

    def wait_for_score(score):
        wait_for(
            lambda: (
                (folder / "report.json").exists()
                and json.loads((folder / "report.json").read_text())["score"] == score
            )
        )

    try:
        wait_for_score(70)
        for files, score in ((RIGHT, 100), (WRONG_COST, 70), (RIGHT, 100)):
            write(folder, {"computeCost.py.tmp": files["computeCost.py"]})
            os.replace(folder / "computeCost.py.tmp", folder / "computeCost.py")
            wait_for_score(score)
        time.sleep(0.5)
    finally:
        watcher.terminate()
    assert watcher.communicate(timeout=60)[1].count("Watching") == 4  # its own report does not set it off


def test_the_python_api_leaves_the_callers_modules_alone(monkeypatch):
    monkeypatch.setitem(sys.modules, "computeCost", mine := object())
    result = grader.grade("ex1", write("work", RIGHT | WRONG_COST), seed=3)
    assert (result.score, result.passed, result.parts[2].mistake) == (70, False, "missing-half")
    assert "twice too large" in repr(result)
    assert sys.modules["computeCost"] is mine
    with pytest.raises(grader.GraderError, match="does not exist"):
        grader.grade("ex1", "nowhere")
