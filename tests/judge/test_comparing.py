"""Python against real GNU Octave."""

import json
import re
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    REPO,
    RIGHT,
    WRONG_COST,
    alive,
    needs_linux,
    needs_octave,
    parts,
    report,
    run,
    start,
    wait_for,
    write,
)
from labelled import BASE

pytestmark = needs_octave
THEIRS = BASE["octave"]


def compared(*arguments):
    done = run("compare", "ex1", *arguments, "--format", "json")
    result = json.loads(done.stdout)
    assert done.returncode == (0 if result["agree"] else 1)
    return {part["name"]: part for part in result["parts"]}


def edited(name, old, new):
    assert old in THEIRS[name]
    return write("theirs", THEIRS | {name: THEIRS[name].replace(old, new)})


def test_our_port_agrees_to_1e_10():
    got = compared()
    assert got["gradientDescent"]["cases"] == 200
    assert all(part["status"] == "agrees" and part["largest_difference"] < 1e-10 for part in got.values())


def test_a_cost_off_by_one_part_in_a_million_disagrees_on_the_smallest_input():
    got = compared("--octave-dir", edited("computeCost.m", "/ 2", "/ 2 * (1 + 1e-6)"), "--cases", 20)
    assert got["computeCost"]["status"] == "disagrees"
    assert got["computeCost"]["largest_difference"] == pytest.approx(1e-6, rel=0.01)
    assert dict(got["computeCost"]["details"])["Octave"] == "J = 5.5000055"
    assert (got["plotData"]["status"], got["normalEqn"]["status"]) == ("agrees", "not_compared")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x, y, 'xr'", "x, y + 1e-4, 'xr'"),
        ("'xr'", "'r'"),
        ("Profit", "Height"),
        ("xlabel('Population');", ""),
    ],
)
@pytest.mark.slow
def test_plotted_points_and_labels_are_compared(old, new):
    assert (
        compared("--octave-dir", edited("plotData.m", old, new), "--cases", 2)["plotData"]["status"]
        == "disagrees"
    )


def test_compare_takes_any_python():
    assert compared(write("work", RIGHT | WRONG_COST), "--cases", 5)["computeCost"]["status"] == "disagrees"


def test_octave_is_shown_beside_the_submission_and_the_reference():
    got = parts("ex1", write("work", RIGHT | WRONG_COST), "--octave")
    assert got["computeCost"]["beside_octave"][1:] == [
        ["yours", "J = 11"],
        ["Python", "J = 5.5"],
        ["Octave", "J = 5.5"],
    ]


def test_references_that_disagree_are_not_the_students_fault():
    done = run("ex1", write("work", RIGHT), "--octave-dir", edited("computeCost.m", "/ 2", ""))
    assert done.returncode == 0
    assert "references disagree on computeCost" in done.stdout
    assert "not compared" in done.stdout


def test_an_error_shows_the_m_file_and_line():
    assert (
        "computeCost.m, line 2:  J = nothing("
        in run("ex1", edited("computeCost.m", "meansq", "nothing")).stdout
    )


@pytest.mark.parametrize("fault", ["nothing(X)", "(X"])
def test_an_error_in_a_script_shows_its_own_line(fault):
    script = f"%{{\nMine.\n%}}\nclear all\n\nfunction J = computeCost(X, y, theta)\n  J = {fault};\nend\n"
    shown = run("ex1", write("work", {"hw.m": script})).stdout
    assert f"hw.m, line 7:  J = {fault};" in shown and "skipped (hw.m, line 4)" in shown
    assert ".functions" not in shown


@pytest.mark.parametrize("exercise", ["ex1", "lab1", "ex2"])
def test_octave_work_is_graded_beside_untouched_python_stubs(exercise, course):
    shutil.copytree(
        course / "solutions" / exercise / "octave",
        course / "exercises" / exercise / "octave",
        dirs_exist_ok=True,
    )
    assert report(exercise, cwd=course)["score"] == 100


@needs_linux
@pytest.mark.parametrize("how", [signal.SIGINT, 9, None])
def test_no_octave_outlives_the_command(how):
    work = edited("warmUpExercise.m", "A = diag", "fclose(fopen('started', 'w')); while true, end; A = diag")
    scratch = write("tmp", {}).resolve()
    process = start("ex1", work, "--timeout", 60 if how else 2, env={"TMPDIR": str(scratch)})
    wait_for(lambda: list(scratch.rglob("started")))
    family = process.children(recursive=True)
    assert any("octave" in member.name() for member in family)
    if how:
        process.send_signal(how)
    process.communicate(timeout=60)
    wait_for(lambda: not alive(family), 5)
    assert how == 9 or not any(member.is_running() for member in family)  # not even as a zombie


@needs_linux
def test_octave_executable_is_honoured_even_as_a_wrapper():
    wrapper = (
        write(
            "my bin",
            {"octave": f'#!/bin/sh\ntouch "{Path.cwd()}/used"\nexec {shutil.which("octave")} "$@"\n'},
        ).resolve()
        / "octave"
    )
    wrapper.chmod(0o755)
    assert report("ex1", write("work", THEIRS), env={"OCTAVE_EXECUTABLE": str(wrapper)})["score"] == 100
    assert Path("used").exists()


@needs_linux
@pytest.mark.parametrize("missing", ["octave", "executable", "toolkit", "oct2py"])
@pytest.mark.slow
def test_what_is_missing_exits_2_with_how_to_install_it_and_python_still_works(missing):
    programs = write("bin", {}).resolve()
    env = {"PATH": str(programs)}
    if missing == "toolkit":  # Octave also looks for gnuplot beside itself, unless told where else to look
        env = {
            "OCTAVE_EXECUTABLE": f"env OCTAVE_EXEC_PATH={programs} PATH={programs} "
            f"{shutil.which('octave-cli')} --path {programs}"
        }
        write(
            programs,
            {"available_graphics_toolkits.m": "function t = available_graphics_toolkits()\nt = {};\nend\n"},
        )
    elif missing == "executable":
        env = {"OCTAVE_EXECUTABLE": str(programs / "nothing")}
    elif missing == "oct2py":
        env = {
            "PYTHONPATH": str(
                write("hide", {"sitecustomize.py": "import sys; sys.modules['oct2py'] = None"}).resolve()
            )
        }
    write("m", THEIRS), write("py", RIGHT)
    grades_m = [] if missing == "oct2py" else [["ex1", "m"]]  # only comparing needs oct2py
    for arguments in (*grades_m, ["ex1", "py", "--octave"], ["compare", "ex1"]):
        done = run(*arguments, "--trust-submissions", env=env)
        assert (done.returncode, done.stdout) == (2, "")
        assert all(system in done.stderr for system in ("Linux", "macOS", "Windows"))
    assert run("ex1", "py", env=env).returncode == 0
    verified = run("verify", "ex2", "--seeds", 1, "--trust-submissions", env=env)
    assert verified.returncode == 0 and "not run ex2: Python agrees with Octave" in verified.stdout


def test_the_page_of_equivalents_gives_the_same_values_in_both_languages():
    page = (REPO / "exercises" / "octave-to-numpy.md").read_text("utf-8")
    octave_setup, python_setup = (
        re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1] for language in ("octave", "python")
    )
    pairs = re.findall(r"^\|[^|]*\| `(.+?)` \| `(.+?)` \|", page, re.MULTILINE)
    assert len(pairs) == len(re.findall(r"^\|.*`", page, re.MULTILINE)) >= 20

    def last_value(code):
        *steps, value = code.split("; ") if "[" not in code or "=" in code else [code]
        return "; ".join(steps), value

    script = "".join(
        f"{octave_setup}\n{steps};\ndisp(jsonencode(double({value})))\n"
        for steps, value in (last_value(o) for o, _ in pairs)
    )
    write(".", {"page.m": script})
    printed = subprocess.run(
        ["octave", "--norc", "page.m"], capture_output=True, text=True
    ).stdout.splitlines()
    for (_, python), line in zip(pairs, printed, strict=True):
        scope = {}
        steps, value = last_value(python)
        exec(python_setup + steps, scope)
        np.testing.assert_allclose(
            np.squeeze(eval(value, scope)).astype(float),
            np.array(json.loads(line), float),
            atol=1e-9,
            strict=True,
            err_msg=python,
        )
