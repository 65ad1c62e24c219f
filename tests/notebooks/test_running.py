"""Grading the cells of a running notebook, in a real kernel."""

import os
from pathlib import Path

import psutil
import pytest
from helpers import RIGHT, WRONG_COST, alive, notebook, run, wait_for, write
from kernels import running

COST = "def computeCost(X, y, theta):\n    errors = X @ theta - y\n    return {}\n"
RIGHT_COST = COST.format("errors @ errors / (2 * len(y))")
NO_HALF = COST.format("errors @ errors / len(y)")
SCALED = COST.format("HALF * errors @ errors / len(y)")
HELPED = COST.format("half(errors @ errors) / len(y)")
CHECK = 'grader.grade("ex1", parts="computeCost")'


@pytest.fixture(scope="module")
def shared_kernel(tmp_path_factory):
    state = {"XDG_STATE_HOME": str(tmp_path_factory.mktemp("state"))}
    with running(env=os.environ | state) as kernel:
        yield kernel


@pytest.fixture
def kernel(shared_kernel):
    shared_kernel.text("%reset -f", f"import os; os.chdir({os.getcwd()!r})", "import grader, numpy as np")
    return shared_kernel


def status(kernel):
    return kernel.text(f"print({CHECK}.parts[0].status)").strip()


@pytest.mark.parametrize(
    "cells, expected",
    [
        ([RIGHT_COST], "passed"),
        ([RIGHT_COST, NO_HALF], "wrong"),
        ([NO_HALF, RIGHT_COST], "passed"),
        (["%%time\n" + RIGHT_COST], "passed"),
        (["%matplotlib inline\n\n" + RIGHT_COST + "print('done')"], "passed"),
        ([RIGHT_COST, "del computeCost"], "not_started"),
        ([RIGHT_COST, "computeCost = computeCost(np.eye(2), np.ones(2), np.ones(2))"], "passed"),
        ([RIGHT_COST, RIGHT_COST.replace("):", ")")], "error"),
        ([RIGHT_COST.replace("):", ")"), RIGHT_COST], "passed"),
        (["HALF = 1", SCALED, "HALF = 0.5"], "passed"),
        (["HALF = 0.5", SCALED, "HALF *= 2"], "wrong"),
        (["HALF = 0.5", SCALED, "1 / 0\nHALF = 1"], "passed"),
        (["HALF = 0.5", SCALED, "del HALF"], "error"),
        (["%%writefile n\n0.5", "HALF = np.loadtxt('n')", "os.remove('n')", SCALED], "passed"),
        (["def half(x): return x", HELPED, "half = lambda x: x / 2"], "passed"),
        (["def half(x): return x / 2", HELPED, "def half(x): return x"], "wrong"),
        (["def by(n):\n    return lambda x: x / n", "half = by(2)", HELPED], "passed"),
        (["from functools import cache", "@cache\ndef half(x): return x / 2", HELPED], "passed"),
        (["N = 2", "def half(x, n=N): return x / n", "N = 3", HELPED], "passed"),
        (["N = 1 + 1", "def half(x, n=N): return x / n", "N += 1", HELPED], "passed"),
        (["def f(x): return x / 2", "half = f", "def f(x): return x", HELPED], "passed"),
        (["class C:\n    n = 1", "c = C()", "c.n = 2", "def half(x): return x / c.n", HELPED], "passed"),
        (["from numpy import *", COST.format("sum(square(errors)) / 2 / len(y)")], "passed"),
        (["%%writefile mine.py\ndef half(x): return x / 2", "from mine import half", HELPED], "passed"),
        ([NO_HALF, "%%writefile answer.py\n" + RIGHT_COST, "%run answer.py"], "passed"),
        ([RIGHT_COST, "%%writefile computeCost.py\n" + NO_HALF], "passed"),
    ],
)
def test_a_function_counts_as_it_now_stands(kernel, cells, expected):
    for cell in cells:
        kernel.run(cell)
    assert status(kernel) == expected


def test_a_module_from_another_folder_comes_along(kernel):
    write("elsewhere", {"far.py": "def half(x): return x / 2"})
    kernel.text("import sys; sys.path.append('elsewhere')", "from far import half", HELPED)
    assert status(kernel) == "passed"


def test_other_cells_are_not_run_again(kernel):
    text = kernel.text(NO_HALF + "print('script')", CHECK)
    assert "missing-half" in text and "cript" not in text


def test_the_report_has_the_cell_as_numbered_on_the_screen_and_the_line(kernel):
    kernel.text("\nx = 1\n" + COST.format("errors @ erors"))
    number = kernel.number()
    text = kernel.text(CHECK)
    assert f"cell [{number}], line 5" in text and ".ipynb" not in text and "run its cell again" in text


def test_a_near_miss_is_pointed_out(kernel):
    assert "Did you mean to call it computeCost?" in kernel.text(RIGHT_COST.replace("ute", "ut"), CHECK)


def test_a_saved_file_that_differs_from_the_cells_is_graded_and_says_so(kernel):
    write(".", {"saved.ipynb": notebook("HALF = 1", SCALED)})
    saved = 'grader.grade("ex1", "saved.ipynb", parts="computeCost")'
    assert "differ" not in kernel.text("HALF = 1", "# A comment\n" + SCALED, saved)
    text = kernel.text("HALF = 0.5", saved)
    assert "wrong" in text and "differ from it in HALF." in text


def test_the_stubs_own_files_are_graded_while_no_cell_has_a_part(kernel):
    write("exercises/ex1", RIGHT | WRONG_COST)
    text = kernel.text('grader.grade("ex1")')
    assert "70/100" in text and "grades the files in" in text
    assert "30/100" in kernel.text(RIGHT_COST, 'grader.grade("ex1")')


def test_hints_come_one_at_a_time_for_the_first_part_that_fails(kernel):
    kernel.text(RIGHT["warmUpExercise.py"], RIGHT["plotData.py"], NO_HALF)
    first, second = (kernel.text('grader.hint("ex1")') for _ in range(2))
    assert first.startswith("computeCost:\n1. ") and "\n2. " not in first and "\n2. " in second
    assert 'grader.hint("ex1", "computeCost")' in first
    assert "next hint" not in kernel.text('grader.hint("ex1", "gradientDescent", all=True)')


def test_one_worker_serves_every_check_and_is_replaced_if_it_dies(kernel):
    kernel.text(RIGHT_COST, CHECK)
    process = psutil.Process(kernel.manager.provisioner.pid)
    (worker,) = process.children()
    assert status(kernel) == "passed" and process.children() == [worker]
    worker.terminate()
    wait_for(lambda: not alive([worker]))
    assert status(kernel) == "passed"


@pytest.mark.parametrize("mode", ["fork", pytest.param("afresh", marks=pytest.mark.slow)])
def test_an_interrupt_does_no_harm_and_the_kernel_leaves_nothing_behind(mode):
    temporary = write("temporary", {}).resolve()
    with running(env=os.environ | {"TMPDIR": str(temporary), "GRADE_START": mode}) as kernel:
        endless = "def computeCost(X, y, theta):\n    open('started', 'w')\n    while True: pass"
        kernel.text("import grader", endless)
        kernel.start('grader.grade("ex1", timeout=300)')
        wait_for(lambda: list(temporary.rglob("started")))
        kernel.manager.interrupt_kernel()
        assert "30/100" in kernel.text(RIGHT_COST, 'grader.grade("ex1")')
        family = psutil.Process(kernel.manager.provisioner.pid).children(recursive=True)
    assert family
    wait_for(lambda: not alive(family) and not list(temporary.glob("grade-*")), 20)


def test_a_saved_notebook_that_grades_itself_does_not_do_so_when_graded():
    log = f"open({str(Path('log').resolve())!r}, 'w').write(str(error))"
    itself = f"try: grader.grade('ex1', 'a.ipynb')\nexcept Exception as error: {log}"
    write(".", {"a.ipynb": notebook("import grader", NO_HALF, itself)})
    assert "missing-half" in run("ex1", "a.ipynb", "--trust-submissions").stdout
    assert "cannot call the grader" in Path("log").read_text()
