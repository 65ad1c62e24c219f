"""What a student and an instructor are shown, through the real command."""

import json
import shutil
import sys
from pathlib import Path

import mistake_sets
import pytest
from helpers import REPO, RIGHT, needs_linux, needs_octave, notebook, parts, report, run, start, write

from grader.judge import grading
from grader.locate import experiment, locator
from grader.render import FORMATS

COST = """import numpy as np

def computeCost(X, y, theta):
    m = len(y)
    predictions = X @ theta
    squares = predictions - y ** 2
    return np.sum(squares) / (2 * m)
"""
RIGHT_COST = COST.replace("predictions - y **", "(predictions - y) **")
TOP_K = "def top_k(lst, k):\n    best = sorted(lst, reverse=True)\n    return best[:k + 1]\n"


def case_of(text, part="computeCost", exercise="ex1"):
    return mistake_sets.Case(0, exercise, {f"{part}.py": text}, part)


def marked(runner, *arguments):
    (part,) = mistake_sets.graded(case_of(*arguments), runner)[0].parts
    return [(spot.line, spot.fault, spot.code[1]) for spot in part.where]


def test_the_line_and_its_piece_are_shown_in_every_format_and_the_fix_in_none():
    work = write("work", {"computeCost.py": COST})
    shown = {
        format: run("ex1", work, "--part", "computeCost", "--format", format).stdout for format in FORMATS
    }
    (part,) = json.loads(shown["json"])["parts"]
    assert part["where"] == [{"file": "computeCost.py", "line": 6, "cell": None}]
    assert part["marks"][0]["code"] == ["    squares = ", "predictions - y ** 2", ""]
    line, carets = shown["text"].splitlines()[-3:-1]
    assert line[carets.index("^") :] == "predictions - y ** 2" and carets.count("^") == 20
    for text in shown.values():
        assert "Check the order in which this is worked out." in text
        assert "(predictions - y)" not in text and "repair" not in text


def test_a_notebooks_line_counts_within_its_cell():
    work = write("work", {"ex1.ipynb": notebook("import numpy as np", "x = 1", COST.split("\n", 2)[2])})
    assert parts("ex1", work)["computeCost"]["where"] == [{"file": "ex1.ipynb", "line": 4, "cell": 3}]


def test_two_mistakes_get_two_lines(runner):
    assert [line for line, *_ in marked(runner, COST.replace("(2 * m)", "2 * m"))] == [6, 7]


def test_the_cause_of_an_error_may_lie_above_the_line_that_raised(runner):
    text = RIGHT_COST.replace("X @ theta", "X * theta")
    assert marked(runner, text) == [(5, "operator", "X * theta")]


def test_a_fault_in_a_helper_in_another_file_is_found_there(runner):
    files = {
        "computeCost.py": "from tools import half\n" + RIGHT_COST.replace("/ (2 * m)", "* half(m)"),
        "tools.py": "def half(n):\n    return 1 / 2 * n\n",
    }
    (part,) = mistake_sets.graded(case_of(""), runner, files)[0].parts
    assert [spot[:2] for spot in part.where] == [("tools.py", 2)]


def test_a_line_that_cannot_be_read_is_shown(runner):
    assert marked(runner, RIGHT_COST.replace("len(y)", "len(y")) == [(4, "syntax", "m = len(y")]


def test_a_wrong_idea_gets_no_line_but_the_call_to_replay():
    wrong = """import numpy as np
def normalEqn(X, y):
    theta = np.zeros(X.shape[1])
    for j in range(len(theta)):
        column = X[:, j]
        theta[j] = y @ column / (column @ column)
    return theta
"""
    text = run("ex1", write("work", {"normalEqn.py": wrong}), "--part", "normalEqn").stdout
    assert "^" not in text and "print(normalEqn(np.array(" in text


def test_an_endless_loop_gets_its_line(runner):
    text = RIGHT_COST.replace("    m = len(y)\n", "    m = 0\n    while m < len(y):\n        m - 1\n")
    (part,) = mistake_sets.graded(case_of(text.replace("m - 1", "m += 0")), runner)[0].parts
    assert part.status == "timeout" and [spot.line for spot in part.where] == [6]


@needs_linux
@pytest.mark.slow
@pytest.mark.parametrize("body", ["pass", "0"])
def test_a_loop_that_takes_no_steps_does_not_end_the_search(body, runner):
    text = RIGHT_COST.replace("    m = len(y)\n", f"    m = len(y)\n    while True: {body}\n")
    assert [line for line, *_ in marked(runner, text)] == [5]


@pytest.mark.parametrize(
    ("part", "text", "line"),
    [
        ("computeCost", RIGHT_COST.replace("predictions - y", "predictions + y"), 6),
        ("computeCost", RIGHT_COST.replace("X @ theta", "theta[1] + theta[0] * X[:, 1]"), 5),
        ("computeCost", RIGHT_COST.replace("np.sum(squares)", "sum(squares[i] for i in range(m - 1))"), 7),
        ("warmUpExercise", "import numpy as np\ndef warmUpExercise():\n    n = 4\n    return np.eye(n)\n", 3),
    ],
)
def test_mistakes_that_need_no_name_get_their_line(runner, part, text, line):
    assert [spot[0] for spot in marked(runner, text, part)] == [line]


@pytest.mark.slow
@pytest.mark.parametrize(
    "size", ["len(theta)", "theta.size", "theta.shape[0]", "np.size(theta)", "len(np.zeros_like(theta))"]
)
@pytest.mark.parametrize("prediction", ["X @ theta", "sum(X[:, k] * theta[k] for k in range(X.shape[1]))"])
def test_a_changed_value_is_marked_where_it_is_used_and_not_where_its_size_is(runner, size, prediction):
    text = f"""import numpy as np
def gradientDescent(X, y, theta, alpha, num_iters):
    theta, J_history = theta.copy(), []
    for _ in range(num_iters):
        for j in range({size}):
            theta[j] -= alpha / len(y) * ({prediction} - y) @ X[:, j]
        J_history.append(np.mean((X @ theta - y) ** 2) / 2)
    return theta, J_history
"""
    assert marked(runner, text, "gradientDescent") == [(6, "stale", "theta")]


def test_a_handout_finds_the_line_without_a_reference():
    run("handout", "ex1", "--out", "handout")
    work = write("work", RIGHT | {"computeCost.py": COST})
    part = parts("ex1", work, "--course", "handout")["computeCost"]
    assert [place["line"] for place in part["where"]] == [6] and "computeCost(np.array(" in part["replay"]


@needs_octave
def test_octave_with_a_loop_that_edits_make_endless_and_no_closing_end():
    text = """function J = computeCost(X, y, theta)
m = length(y); J = 0; i = 1;
while i < m  % it's each row
  J += (X(i, :) * theta - y(i)) ^ 2 / (2 * m);
  i++;
endwhile
"""
    part = parts("ex1", write("work", {"computeCost.m": text}), "--part", "computeCost")["computeCost"]
    assert [mark["code"][1] for mark in part["marks"]] == ["i < m"]


def test_the_same_seed_gives_the_same_report():
    work = write("work", {"computeCost.py": COST.replace("(2 * m)", "m")})
    first, second = (report("ex1", work, "--seed", 3, env={"PYTHONHASHSEED": seed}) for seed in "12")
    assert first == second and first["parts"][2]["where"]


def test_right_work_never_loads_the_search():
    check = (
        "import sys, grader; grader.grade('ex1', 'work'); print([m for m in sys.modules if 'locate' in m])"
    )
    write("work", {"computeCost.py": RIGHT_COST})
    assert run("-c", check, program=sys.executable).stdout == "[]\n"


def test_the_verdict_is_shown_while_the_search_still_runs():
    waits = "    import sys, time\n    while sys.gettrace():\n        time.sleep(1)\n    m = len(y)\n"
    process = start("ex1", write("work", {"computeCost.py": COST.replace("    m = len(y)\n", waits)}))
    assert any(line.startswith("ex1: 0/100") for line in process.stdout) and process.poll() is None
    assert process.stdout.read().splitlines()[-1].startswith("Next:") and process.wait() == 1


@pytest.mark.parametrize(
    "trick",
    [
        "os._exit(0)",
        "[os.write(n, b'{\"table\": 7}\\n') for n in range(3, 20) if os.path.exists(f'/dev/fd/{n}')]",
    ],
)
def test_code_that_upsets_the_search_keeps_its_verdict(runner, trick):
    text = COST.replace("    m =", f"    import os, sys\n    if sys.gettrace():\n        {trick}\n    m =")
    case = case_of(text)
    (plain,), (searched,) = (
        mistake_sets.graded(case, runner, search=flag)[0].parts for flag in (False, True)
    )
    assert searched._replace(where=(), listings=(), repair=()) == plain and plain.status == "wrong"


def test_a_fault_of_the_search_costs_no_mark(runner, monkeypatch):
    monkeypatch.setattr(grading, "NEVER_COST_A_MARK", [Exception])
    monkeypatch.setattr(locator.Locator, "added_to", lambda *_: 1 / 0)
    (part,) = mistake_sets.graded(case_of(COST), runner)[0].parts
    assert (part.status, part.where) == ("wrong", ())


def test_a_repair_may_not_use_what_the_part_forbids(runner):
    course = Path(shutil.copytree(mistake_sets.ASSIGNMENTS, "course")).resolve()
    case = mistake_sets.Case(
        0, "top_k", {"work.py": "def top_k(lst, k):\n    return lst[:k]\n"}, course=course
    )
    assert "sort" in mistake_sets.graded(case, runner)[0].parts[0].repair[0].text
    definition = course / "solutions/top_k/exercise.py"
    definition.write_text(
        definition.read_text().replace("points=10", "points=10, forbids=['sort', 'sorted']")
    )
    assert (
        not mistake_sets.graded(
            case._replace(course=Path(shutil.copytree(course, "other")).resolve()), runner
        )[0]
        .parts[0]
        .repair
    )


def test_equal_code_is_searched_once_wherever_it_lies_in_its_file(runner, monkeypatch, tmp_path):
    runs, real = [], experiment.Experiment.run
    monkeypatch.setattr(experiment.Experiment, "run", lambda *given: runs.append(1) or real(*given))
    texts = COST, "# by Ann\n\n" + COST, COST.replace("squares", "gaps")
    found = [mistake_sets.graded(case_of(text), runner, memory=tmp_path)[0].parts[0] for text in texts]
    assert [(part.where[0].line, part.repair[0].line) for part in found] == [(6, 6), (8, 8), (6, 6)]
    assert len(runs) == 2


@needs_linux
def test_only_the_instructor_gets_the_repair():
    write("class", {"ann/work.py": TOP_K})
    run("class", "top_k", "class", "--out", "marks", "--course", mistake_sets.ASSIGNMENTS)
    (part,) = json.loads(Path("marks/results/ann.json").read_text("utf-8"))["parts"]
    assert part["repair"] == [{"file": "work.py", "line": 3, "cell": None, "text": "    return best[:k]"}]
    page = Path("marks/feedback/ann.html").read_text("utf-8")
    assert "<mark>k + 1</mark>" in page and "best[:k]" not in page and "print(top_k(" in page
    assert "best[:k]" in Path("marks/index.html").read_text("utf-8")


def test_a_blocked_part_is_repaired_on_top_of_the_part_that_blocks_it(runner):
    files = {name: (REPO / "solutions/ex2" / name).read_text() for name in ("sigmoid.py", "predict.py")}
    files = {
        name: text.replace(">= 0.5", "<= 0.5").replace("(0, -z)", "(0, z) * 2")
        for name, text in files.items()
    }
    found = {part.name: part for part in mistake_sets.graded(case_of("", "", "ex2"), runner, files)[0].parts}
    assert (found["predict"].status, found["predict"].where) == ("blocked", ())
    assert {change.file for change in found["predict"].repair} == set(files)


@pytest.mark.slow
@needs_octave
@pytest.mark.parametrize(("name", "least"), [("lines", 0.9), ("course", 0.85)])
def test_most_lines_are_found_and_few_are_wrong(runner, name, least):
    cases = mistake_sets.lines() if name == "lines" else mistake_sets.course()[::4]
    outcomes = [mistake_sets.placed(case, runner)[0] for case in cases]
    assert outcomes.count("found") >= least * len(cases) and outcomes.count("wrong") <= len(cases) / 25


@pytest.mark.slow
def test_most_first_year_programs_get_a_small_repair(runner):
    cases = mistake_sets.first_year()[::3]
    assert [mistake_sets.repaired(case, runner)[0] for case in cases].count("found") >= 0.75 * len(cases)
