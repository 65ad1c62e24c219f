"""The starter notebooks, run from top to bottom in a real kernel."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from helpers import REPO, notebook, parts, report, run, write
from kernels import code_cells, filled_in, running

from grader.course import catalog
from grader.notebooks.starter import DOLLAR, starter

EXERCISES = [
    pytest.param(name, marks=[] if name == "ex1" else [pytest.mark.slow])
    for name in catalog.exercises_in(REPO)
]


def score_of(outputs):
    assert not [output.error for output in outputs if output.error]
    return [output.text for output in outputs if "(seed" in output.text][-1]


def prose(file):
    return "\n".join(cell.source for cell in nbformat.read(file, 4).cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("name", EXERCISES)
def test_a_starter_runs_as_given_and_filled_in_with_no_other_file(name, course):
    """As in Colab, where the notebook is all that there is."""
    definition = catalog.load(name, course)
    file = write(".", {f"{name}.ipynb": starter(definition)}) / f"{name}.ipynb"
    nbformat.validate(json.loads(file.read_bytes()))
    with running() as kernel:
        given = [kernel.run(cell) for cell in code_cells(file)]
        solved = [kernel.run(cell) for cell in filled_in(file, name)]
    assert f"{name}: 0/100" in score_of(given) and f"{name}: 100/100" in score_of(solved)
    assert not re.search(r"\d  (passed|wrong|error|blocked)|stopped", "".join(each.text for each in given))
    said = "".join(output.text for output in solved)
    assert not re.search(r"not started|not written|stopped|Close the|Saved|Note:|Warning", said), said
    scripts = "".join((course / "exercises" / name / n).read_text() for n in definition.exercise.walkthroughs)
    assert sum(output.figures for output in solved) >= scripts.count("lesson.figure(") > 0


@pytest.mark.parametrize("name", EXERCISES)
def test_a_filled_in_starter_can_be_handed_in_with_the_whole_folder(name):
    run("init", "work")
    write("work", {f"{name}.ipynb": starter(catalog.load(name, REPO))})
    write("work", {f"{name}.ipynb": notebook(*filled_in(f"work/{name}.ipynb", name))})
    for folder in Path("work/data").iterdir():
        shutil.rmtree(folder)
    for arguments in ([], ["."]):
        got = parts(name, *arguments, cwd="work").values()
        assert [(part["status"], part["notes"]) for part in got] == [("passed", [])] * len(got)


def test_init_writes_one_for_each_exercise_and_never_overwrites():
    write("mine", {"ex2.ipynb": "my work"})
    assert str(Path("mine/ex1.ipynb")) in run("init", "mine", "--notebooks").stdout
    assert Path("mine/ex2.ipynb").read_text() == "my work"
    for name in set(catalog.exercises_in(REPO)) - {"ex2"}:
        cells = code_cells(f"mine/{name}.ipynb")
        stubs = [n for n, cell in enumerate(cells) if "raise NotImplementedError" in cell]
        assert len(stubs) == len(catalog.load(name, REPO).signatures)
        assert all(cells[n + 1].startswith(f'grader.grade("{name}", parts=') for n in stubs)
        links = re.findall(r"\]\((?!http)([^)#]+)", prose(f"mine/{name}.ipynb"))
        assert all(Path("mine", link).exists() for link in links)
        assert f"`grade {name}`" not in prose(f"mine/{name}.ipynb")


def test_an_instructors_handout_carries_a_notebook_that_works_without_the_solutions():
    run("new", "hw1", "--course", "mine")
    lesson = "\ufeff# Costs\r\n\r\nFrom $5 to $10, and $2x$.\r\n\r\n```\r\n## code, $5\r\n```\r\n"
    write("mine", {"exercises/hw1/README.md": lesson + "## Task\r\n`mean_error`\r\n## After\r\n"})
    assert run("handout", "hw1", "--course", "mine", "--out", "out", "--notebook").returncode == 0
    cells = [cell.source for cell in nbformat.read("out/hw1.ipynb", 4).cells]
    assert cells[0].startswith(f"# Costs\n\nFrom {DOLLAR}5 to {DOLLAR}10, and $2x$.\n\n```\n## code, $5\n```")
    assert cells[2].startswith("## Task") and "def mean_error" in cells[3] and cells[-1] == "## After"
    solved = filled_in("out/hw1.ipynb", "hw1", Path("mine"))
    with running(cwd="out") as kernel:
        assert "passed" in score_of([kernel.run(cell) for cell in solved])
    write("out", {"hw1.ipynb": notebook(*solved)})
    assert report("hw1", cwd="out")["score"] == 100


def test_a_notebook_for_a_course_elsewhere_names_that_course():
    run("new", "hw1", "--course", "mine")
    run("init", "work", "--notebooks", "--course", "mine")
    assert f'course="{Path("mine").resolve().as_posix()}"' in code_cells("work/hw1.ipynb")[-1]


@pytest.mark.slow
def test_provided_code_calls_the_latest_function_and_a_walk_through_has_its_own_variables():
    cost = "def linearRegCostFunction(X, y, theta, lambda_):\n    return 0, theta - {}"
    train = "print(trainLinearReg(np.eye(1), np.ones(1), 0))"
    with running() as kernel:
        kernel.text("import grader, numpy as np", 'grader.start("ex5")', "from trainLinearReg import *")
        assert kernel.text(cost.format(1), train) == "[1.]\n"
        assert (
            kernel.text(cost.format(2), "from linearRegCostFunction import linearRegCostFunction", train)
            == "[2.]\n"
        )
        assert kernel.text("X = 1", "%%walkthrough ex5.py\nX = 2", "X") == "1"
        assert "ex5.py" in kernel.run("%%walkthrough\nX").error
        assert "ex6" in kernel.text("import utils", 'grader.start("ex6")', "import utils; utils.__file__")
