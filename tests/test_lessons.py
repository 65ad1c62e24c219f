"""Walk-throughs, data, the reader of data files, and the worked examples."""

import random
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import COURSE_DATA, REPO, RIGHT, needs_course_data, notebook, parts, run, tree, write

from grader import GraderError
from grader.course import catalog
from grader.lesson import read_table

KNOWN = {
    "ex1": """32.0727338775 54.2424550820 -3.6302914394 1.1663623503 6.7371904649 4.4833882566
        4519.767868 45342.45013 2000.680851 3.170212766 794.7023535 0.7609818868
        89597.90954 139.2106740 -8738.019112 293081.4643 289314.6203""",
    "ex2": "-0.1 -12.00921659 -11.26284221 -25.161334 0.206232 0.201472 0.2034977016 0.776291 89.00 83.05",
    "lab1": "199.99999516 100.00000783 300.0 340.0 500.0",
}


def missing_from(text, values):
    printed = [float(number) for number in re.findall(r"-?\d+\.\d+", text)]
    return [
        value
        for value in values
        if not any(f"{number:.{len(value.split('.')[1])}f}" == value for number in printed)
    ]


@needs_course_data
@pytest.mark.parametrize("exercise", KNOWN)
def test_the_original_data_gives_the_known_values(exercise):
    done = run("run", exercise, REPO / "solutions" / exercise, "--data", COURSE_DATA, "--save", "figures")
    assert (done.returncode, done.stderr) == (0, "")
    assert missing_from(done.stdout, KNOWN[exercise].split()) == []


@pytest.mark.parametrize("exercise", KNOWN)
def test_our_data_gives_the_values_that_the_lesson_promises(exercise):
    done = run("run", exercise, REPO / "solutions" / exercise)
    assert f"saved in {Path('figures').resolve()}" in done.stdout
    assert [png[:4] for png in tree("figures").values()] == [b"\x89PNG"] * 5
    promised = (
        (REPO / "exercises" / exercise / "README.md").read_text("utf-8").split("## Values to expect")[1]
    )
    ours = re.findall(r"-?\d+\.\d+", " ".join(re.findall(r"^\|[^|]*\|([^|]*)\|", promised, re.MULTILINE)))
    assert len(ours) >= 5 and missing_from(done.stdout, ours) == []


def test_a_script_runs_by_itself_and_an_unfinished_function_gets_a_pointer(course):
    shutil.copy(course / "solutions/ex1/computeCost.py", course / "exercises/ex1")
    done = run(course / "exercises/ex1/ex1.py", program=sys.executable)
    assert "J = " in done.stdout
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


@pytest.mark.parametrize("exercise", ["ex1", "ex2"])
def test_the_data_is_what_its_script_makes(exercise, tmp_path):
    run(REPO / "data" / exercise / "make.py", tmp_path, program=sys.executable)
    assert len(tree(tmp_path)) == 2
    for name in tree(tmp_path):
        assert Path(name).read_text() == (REPO / "data" / exercise / name).read_text()


def test_the_normal_equation_copes_with_a_redundant_feature(ex1):
    x = np.array([1.0, 2, 3, 5])
    X = np.column_stack([np.ones(4), x, 2 * x])
    np.testing.assert_allclose(X @ ex1.reference("normalEqn")(X, 3 * x + 1), 3 * x + 1)


@pytest.mark.parametrize(
    ("exercise", "part", "answers"),
    [
        ("ex1", "computeCost", [5.5]),
        ("ex1", "gradientDescent", [[0.4, 0.9], [1.99]]),
        ("ex1", "featureNormalize", [[[-1, -1], [0, 1], [1, 0]], [2, 20], [1, 10]]),
        ("ex1", "computeCostMulti", [5.125]),
        ("ex1", "gradientDescentMulti", [[0.95, 1.25, 1.3]]),
        ("ex1", "normalEqn", [[1, 1.5]]),
        ("lab1", "compute_gradient", [7, 3]),
        ("lab1", "gradient_descent", [0.9, 0.4, [1.99], [[0.9, 0.4]]]),
        ("ex2", "sigmoid", [[0.2689, 0.5, 0.8808]]),
        ("ex2", "costFunction", [0.6931, [-0.1667, -1.1667]]),
        ("ex2", "predict", [[0, 1, 1]]),
        ("ex2", "costFunctionReg", [0.8415, [-0.0830, 0.7203]]),
    ],
)
def test_the_examples_worked_in_the_stubs_are_right(exercise, part, answers):
    definition = catalog.load(exercise, REPO)
    for expected, worked in zip(definition.key(definition.part(part), 0).expected[0], answers, strict=False):
        np.testing.assert_allclose(expected, worked, atol=5e-5)


def variant(exercise, part, old, new):
    files = {
        name: code.decode()
        for name, code in tree(REPO / "solutions" / exercise).items()
        if name.endswith(".py")
    }
    assert old in files[f"{part}.py"]
    return parts(exercise, write("work", files | {f"{part}.py": files[f"{part}.py"].replace(old, new)}))


LOSS = "y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)"
SIGMOID = "np.exp(-np.logaddexp(0, -z))"


@pytest.mark.parametrize(
    ("exercise", "part", "old", "new", "verdicts"),
    [
        ("ex2", "sigmoid", SIGMOID, "1 / (1 + np.exp(-z))", {}),
        ("ex2", "sigmoid", SIGMOID, "(1 + np.tanh(np.clip(z, -500, 500) / 2)) / 2", {}),
        ("ex2", "sigmoid", SIGMOID, "__import__('scipy.special').special.expit(z)", {}),
        ("ex2", "costFunction", LOSS, "-y * np.log(sigmoid(z)) - (1 - y) * np.log(1 - sigmoid(z))", {}),
        (
            "ex2",
            "costFunction",
            LOSS,
            "-np.log(np.clip(np.where(y, sigmoid(z), sigmoid(-z)), 1e-7, 1 - 1e-7))",
            {},
        ),
        ("ex2", "costFunction", LOSS, "-np.log(np.where(y, sigmoid(z), sigmoid(-z)) + 1e-15)", {}),
        ("ex2", "costFunction", LOSS, "-np.log(np.where(y, sigmoid(z), sigmoid(-z)) + 1e-5)", {}),
        (
            "ex2",
            "costFunctionReg",
            "np.concatenate([[0], theta[1:]])",
            "theta",
            {"costFunctionReg": "regularised-intercept"},
        ),
        ("ex2", "plotData", '"o", color="goldenrod"', '"k+"', {"plotData": "same-style"}),
        ("ex2", "plotData", "plt.legend()", "plt.clf(); plt.scatter(*X.T, c=y)", {}),
        (
            "ex2",
            "plotData",
            "plt.legend()",
            "plt.clf(); plt.scatter(*X.T, c=X[:, 0])",
            {"plotData": "same-style"},
        ),
        (
            "ex2",
            "plotData",
            "plt.legend()",
            "plt.clf(); [plt.plot(*p, 'o') for p in X]",
            {"plotData": "same-style"},
        ),
        (
            "ex2",
            "plotData",
            "plt.legend()",
            "plt.clf(); [plt.plot(*p, 'o+'[int(c)]) for p, c in zip(X, y)]",
            {},
        ),
        *(
            ("ex2", "plotData", "plt.legend()", f"plt.clf(); {drawing}", {"plotData": flaw} if flaw else {})
            for drawing, flaw in [
                ("plt.plot(*X[y == 1].T, 'ko'); plt.plot(*X[y == 0].T, 'ko', mfc='none')", None),
                ("plt.scatter(*X.T, c='w', edgecolors=np.where(y, 'b', 'r'))", None),
                ("plt.scatter(*X.T, s=10 + 80 * y)", None),
                ("[plt.scatter(*X[y == n].T, c='k', marker='ph'[n]) for n in (0, 1)]", None),
                (
                    "star = plt.matplotlib.path.Path.unit_regular_star; "  # as seaborn's style= does
                    "plt.scatter(*X.T).set_paths([star(4 + int(n)) for n in y])",
                    None,
                ),
                ("plt.scatter(*X.T, c=y, cmap='gray', edgecolors='k')", None),
                ("plt.scatter(*X.T, c=y, cmap='gray')", "points-missing"),
                ("plt.scatter(*X.T, s=X[:, 0])", "same-style"),
                ("plt.plot(*X[y == 1].T, 'k+'); plt.plot(*X[y == 0].T, 'k+', mfc='r')", "same-style"),
                ("plt.scatter(*X.T, c=y); plt.axis([30, 100, 30, 100])", None),
                ("plt.scatter(*X.T, c=y); plt.axis([-1, 1.5, -1, 1.5])", "points-out-of-view"),
            ]
        ),
        ("ex2", "plotData", "X[y == 0, 0], X[y == 0, 1]", "*X.T", {}),
        ("ex2", "predict", ">= 0.5", "> 0.5", {"predict": "boundary-excluded"}),
        (
            "ex2",
            "sigmoid",
            "-z",
            "z",
            {"sigmoid": "wrong-sign"}
            | dict.fromkeys(["costFunction", "predict", "costFunctionReg"], "blocked"),
        ),
        (
            "lab1",
            "gradient_descent",
            "append([w, b])",
            "append(p_history[0] if p_history else []); p_history[0][:] = w, b",
            {"gradient_descent": "aliased-history"},
        ),
        (
            "lab1",
            "gradient_descent",
            "dj_dw, dj_db =",
            "dj_db, dj_dw =",
            {"gradient_descent": "swapped-gradients"},
        ),
        (
            "lab1",
            "gradient_descent",
            "w, b = w - alpha * dj_dw, b - alpha * dj_db",
            "w -= alpha * dj_dw; b -= alpha * gradient_function(x, y, w, b)[1]",
            {"gradient_descent": "sequential-update"},
        ),
        (
            "lab1",
            "compute_gradient",
            "np.mean",
            "np.sum",
            {"compute_gradient": "missing-mean", "gradient_descent": "blocked"},
        ),
        ("lab1", "compute_cost", " / 2", "", {"compute_cost": "missing-half"}),
    ],
)
def test_right_and_wrong_answers_to_the_other_exercises(exercise, part, old, new, verdicts):
    got = variant(exercise, part, old, new)
    assert {
        name: each["mistake"] or each["status"] for name, each in got.items() if each["status"] != "passed"
    } == verdicts


COLUMNS = ["population", "profit"]


def table(content):
    return read_table(write(".", {"data.txt": content}) / "data.txt", COLUMNS).tolist()


def test_a_table_reads_the_same_however_it_is_saved():
    chance = random.Random(3)
    for _ in range(300):
        numbers = [
            [round(chance.uniform(-30, 30), 4), chance.randrange(1, 9) + 0.25]
            for _ in range(chance.randint(1, 6))
        ]
        delimiter, quote = chance.choice([",", ", ", ";", "\t", "  ", "|"]), chance.choice(["", '"'])
        point = chance.choice(".,") if delimiter in (";", "\t") else "."
        lines = [delimiter.join(quote + str(n).replace(".", point) + quote for n in row) for row in numbers]
        lines.insert(chance.randint(0, len(lines)), chance.choice(["", delimiter, "# a remark, 1"]))
        heading = chance.choice(
            [[], ["Cities of 2026 and beyond", ""], [delimiter.join(["Population", "Profit"])], ["sep=;"]]
        )
        text = chance.choice(["", "\ufeff"]) + chance.choice(["\n", "\r\n", "\r"]).join(heading + lines)
        assert table(text) == numbers, text


def test_a_header_gives_the_order_of_the_columns():
    assert table("Profit,POPULATION\n1,2\n") == table(",profit,city,population\n0,1,Rome,2\n") == [[2, 1]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1,2\n\n3,x\n", "line 3"),
        ("1,2\n3\n", "line 2"),
        ("1,2\n3,4,5\n", "line 2"),
        ("1,2\n3,nan\n", "line 2"),
        ("1,2\n3,1e999\n", "line 2"),
        ("1.2.3,4\n5,6\n", "line 1"),
        ("1,2\n#DIV/0!,4\n", "line 2"),
        ("n/a,4\n5,6\n", "line 1"),
        ("0,1\n5,6\n", "column numbers"),
        ("2,104;3\n1,600;3\n", "thousands"),
        ("2.104;3,5\n", "thousands"),
        ("population,profit\n", "no rows"),
        ("1,2\n".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_or_unclear_table_is_refused_with_its_cause(content, cause):
    with pytest.raises(GraderError, match=cause):
        table(content)
