"""The walk-throughs, on our data and on the original course's."""

import re
import shutil
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from helpers import COURSE_DATA, REPO, RIGHT, needs_course_data, notebook, run, tree, write
from scipy.io import loadmat, savemat
from scipy.special import expit

from grader.run.launch import ONE_THREAD

FIGURES = {"ex1": 5, "ex2": 5, "ex3": 3, "ex4": 3, "ex5": 6, "lab1": 5, "lab2": 5}
KNOWN = {
    "ex1": """32.0727338775 54.2424550820 -3.6302914394 1.1663623503 6.7371904649 4.4833882566
        4519.77 45342.45 2000.680851 3.170212766 794.7023535 0.7609818868
        89597.90954 139.2106740 -8738.019112 293081.46 289314.62""",
    "ex2": "-0.1 -12.00921659 -11.26284221 -25.161334 0.206232 0.201472 0.2034977016 0.776291 89.00 83.05",
    "ex5": "303.993192 -15.303016 598.250744 13.087904 0.367779 22.373906 29.433818 3.8229 3.8599",
    "lab2": "0.693 -0.1 -12.009217 -11.262842 0.2035 89.00 83.05",
    "lab1": "199.99999516 100.00000783 300.0 340.0 500.0",
}
SAME_ON_ANY_DATA = {"ex1": 0, "ex2": 2, "ex5": 0, "lab1": 5, "lab2": 2}
EXPECTATION = re.compile(r": (.*)  \(expect (.*)\)$", re.MULTILINE)


def walk(exercise, *options):
    done = run("run", exercise, REPO / "solutions" / exercise, *options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def numbers_in(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?", text)]


def missing_from(text, values):
    """The values that no printed number rounds to."""
    printed = numbers_in(text)
    return [value for value in values if value not in {f"{n:.{len(value.split('.')[1])}f}" for n in printed}]


def is_as_expected(shown, expected):
    got, wanted = np.array(numbers_in(shown)), np.array(numbers_in(expected))
    loosely = {"about": abs(got - wanted) < 2, "below": got < wanted, "above": got > wanted}
    return loosely.get(expected.split()[0], np.isclose(got, wanted, rtol=1e-6, atol=2e-6)).all()


def unmet(text):
    return [pair for pair in EXPECTATION.findall(text) if not is_as_expected(*pair)]


@pytest.mark.slow
@needs_course_data
@pytest.mark.parametrize("exercise", KNOWN)
def test_the_original_data_gives_the_known_values_and_no_false_expectation(exercise):
    printed = walk(exercise, "--data", COURSE_DATA, "--save", "figures")
    assert missing_from(printed, KNOWN[exercise].split()) == []
    assert unmet(printed) == [] and len(EXPECTATION.findall(printed)) == SAME_ON_ANY_DATA[exercise]


@pytest.mark.parametrize(
    "exercise", [pytest.param(name, marks=[] if name == "ex1" else pytest.mark.slow) for name in FIGURES]
)
def test_our_data_gives_the_values_that_the_walk_through_and_the_lesson_promise(exercise):
    printed = walk(exercise)
    assert f"saved in {Path('figures').resolve()}" in printed
    assert [png[:4] for png in tree("figures").values()] == [b"\x89PNG"] * FIGURES[exercise]
    assert len(EXPECTATION.findall(printed)) >= 4 and unmet(printed) == []
    assert not re.search(r"\$\d+\.\d{3}", printed)

    lesson = (REPO / "exercises" / exercise / "README.md").read_text("utf-8")
    our_column = re.findall(r"^\|[^|]*\|([^|]*)\|", lesson.split("## Values to expect")[1], re.MULTILINE)
    promised = re.findall(r"-?\d+\.\d+", " ".join(our_column))
    assert len(promised) >= 5 and missing_from(printed, promised) == []


@pytest.fixture
def original_digits():
    """The original weights, beside our digits at the size and count of the original's, which we lack.

    Gives that network's outputs and the labels, in Octave's conventions.
    """
    ours = loadmat(REPO / "data/ex3/ex3data1.mat")
    larger = np.pad(np.kron(ours["X"].reshape(-1, 8, 8), np.ones((2, 2))), [(0, 0), (2, 2), (2, 2)])
    X, y = np.resize(larger, (5000, 400)), np.resize(ours["y"], (5000, 1)).astype(np.uint8)
    for exercise in ("ex3", "ex4"):
        savemat(f"{exercise}data1.mat", {"X": X, "y": y})
        shutil.copy(COURSE_DATA / f"{exercise}weights.mat", ".")
    weights = loadmat("ex3weights.mat")
    hidden = expit(np.insert(X, 0, 1, axis=1) @ weights["Theta1"].T)
    return expit(np.insert(hidden, 0, 1, axis=1) @ weights["Theta2"].T), y


@pytest.mark.slow
@needs_course_data
def test_the_original_network_reads_digits_as_it_does_in_octave(original_digits):
    outputs, y = original_digits
    accuracy = 100 * np.mean(outputs.argmax(axis=1) + 1 == y.ravel())
    printed = walk("ex3", "--data", ".")
    assert accuracy > 40  # far above chance, so our pictures lie the same way up as the original's
    assert f"Accuracy on the training data: {accuracy:.1f}%\n" in printed.split("25 hidden units")[1]
    assert missing_from(printed, ["2.534819", "0.146561", "-0.548558", "0.724722", "1.398003"]) == []
    assert unmet(printed) == []


@pytest.mark.slow
@needs_course_data
def test_the_original_network_has_the_known_penalty(original_digits):
    outputs, y = original_digits
    plain = -np.log(np.where(y == np.arange(1, 11), outputs, 1 - outputs)).sum() / 5000
    printed = walk("ex4", "--data", ".")
    costs = [float(J) for J in re.findall(r"J at lambda = \d: (\S+)$", printed, re.MULTILINE)]
    published = np.array([0.287629, 0.383770, 0.576051])
    np.testing.assert_allclose(costs, plain + published - published[0], atol=2e-6)
    assert unmet(printed) == []


@pytest.mark.parametrize(
    ("digits", "cause"),
    [({"X": np.ones((2, 3)), "y": [1, 2]}, "square picture"), ({"X": np.ones((2, 4))}, "no variable y")],
)
def test_digits_that_do_not_suit_are_refused(digits, cause):
    savemat("ex3data1.mat", digits)
    done = run("run", "ex3", REPO / "solutions/ex3", "--data", ".")
    assert done.returncode == 2 and cause in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "case",
    [
        "ex3-right-notebook-with-utils-and-tnc",
        "ex4-right-notebook-with-utils",
        "ex5-right-notebook-without-its-utils",
        "lab2-right-notebook-of-the-specialization",
    ],
)
def test_a_notebook_in_another_style_meets_the_expectations_too(case):
    exercise = case.split("-")[0]
    files = tomllib.loads((REPO / f"tests/cases/{exercise}.toml").read_text("utf-8"))[case]["files"]
    done = run("run", exercise, write("work", files))
    assert done.returncode == 0 and unmet(done.stdout) == []
    assert len(tree("figures")) == FIGURES[exercise]


@pytest.mark.slow
def test_a_large_lambda_still_leaves_a_boundary():
    """Without one, every chip gets the same class, and the accuracy is that class's share."""
    accepted = np.loadtxt(REPO / "data/ex2/ex2data2.txt", delimiter=",")[:, 2].mean()
    shown, _ = EXPECTATION.findall(walk("ex2").split("lambda = 100")[1])[1]
    assert numbers_in(shown)[0] > 100 * max(accepted, 1 - accepted) + 10


def test_a_script_runs_by_itself_and_an_unfinished_function_gets_a_pointer(course):
    shutil.copy(course / "solutions/ex1/computeCost.py", course / "exercises/ex1")
    done = run(course / "exercises/ex1/ex1.py", program=sys.executable)
    assert "J at theta = (0, 0): 42.70" in done.stdout
    assert (
        "gradientDescent is not written yet" in done.stdout
        and "grade ex1 --part gradientDescent" in done.stdout
    )


def test_run_takes_a_notebook_with_script_code_and_odd_shapes():
    cells = [code.replace("from computeCost import computeCost", "") for code in RIGHT.values()]
    cells[1] += "    plt.show()\n    plt.close()\n"
    cells[3] = cells[3].replace("return theta, history", "return theta[:, None], list(history)")
    write(".", {"a.ipynb": notebook(*cells, "input()")})
    done = run("run", "ex1", "a.ipynb", "--save", "out")
    assert done.returncode == 0  # the optional parts are not needed
    assert "normalEqn is not written yet" in done.stdout
    assert len(tree("out")["ex1-data.png"]) > 20_000


def test_run_names_a_missing_data_file():
    done = run("run", "ex1", write("work", RIGHT), "--data", ".")
    assert done.returncode == 2 and "ex1data1.txt does not exist" in done.stderr


@pytest.mark.parametrize("exercise", ["ex1", "ex2", "lab2"])
def test_the_data_is_what_its_script_makes(exercise, tmp_path):
    run(REPO / "data" / exercise / "make.py", tmp_path, program=sys.executable)
    assert len(tree(tmp_path)) == 2
    for name in tree(tmp_path):
        assert Path(name).read_text() == (REPO / "data" / exercise / name).read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("exercise", "variables"),
    [("ex3", ["X", "y"]), ("ex4", ["X", "y"]), ("ex5", ["X", "y", "Xval", "yval", "Xtest", "ytest"])],
)
def test_the_matrices_are_what_their_script_makes(exercise, variables):
    run(REPO / "data" / exercise / "make.py", ".", program=sys.executable, env=ONE_THREAD)
    made, shipped = (
        loadmat(Path(folder, f"{exercise}data1.mat")) for folder in (".", REPO / "data" / exercise)
    )
    for name in variables:
        np.testing.assert_array_equal(made[name], shipped[name])
