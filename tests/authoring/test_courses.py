"""Writing, checking and handing out one's own exercises."""

import json
import re
import shutil
from pathlib import Path

import pytest
from helpers import REPO, RIGHT, graded, parts, report, rows, run, tree, write
from labelled import differences, files_of, load

from grader.course import catalog
from grader.judge.grading import Grading, Options
from grader.submission.reading import read_submission


def edit(path, old, new):
    assert old in Path(path).read_text()
    Path(path).write_text(Path(path).read_text().replace(old, new))


@pytest.fixture
def hw1():
    assert run("new", "hw1").returncode == 0


def test_a_new_exercise_works_at_once_and_is_found_by_itself(hw1):
    assert run("verify").returncode == 0
    assert report("hw1", "solutions/hw1")["score"] == 100
    assert report("hw1", cwd="exercises/hw1")["parts"][0]["status"] == "not_started"
    assert run("--course", Path.cwd(), "list", cwd="/").stdout == run("list").stdout
    assert report("ex1", write("work", RIGHT))["score"] == 100  # the built-in ones are still there
    before = tree(".")
    assert [run("new", name).returncode for name in ("hw1", "list", "../x", "json")] == [2] * 4
    assert tree(".") == before


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("exercise.py", "points=100", "point=100", r"exercise.py, line 16: TypeError"),
        ("exercise.py", "points=100", "points=-1", r"exercise.py, line 16: .*0 or more"),
        ("exercise.py", 'returns=["error"]', 'returns="error"', r"exercise.py, line 16: .*list of strings"),
        ("exercise.py", "(5, 20, 100):", "(5, 20, 100)", r"exercise.py, line 9: SyntaxError"),
        ("exercise.py", "rng.normal(size=m),", "rng.nomal(size=m),", r"exercise.py, line 10: AttributeError"),
        ("exercise.py", "rng.normal(size=m), ", "", r"exercise.py, line 8: .*each case must be a tuple"),
        ("exercise.py", '"mean_error"', '"mean"', r"Define mean\(\) in .*mean.py"),
        ("mean_error.py", "return float", "float", r"mean_error.py, line 4: .*must return error"),
        ("mean_error.py", "return float", "return 1, float", r"must return error"),
        ("mean_error.py", "np.abs", "np.log", r"mean_error.py, line 4: .*NaN"),
    ],
)
def test_a_mistake_in_a_definition_is_reported_with_its_file_and_line(file, old, new, cause, hw1):
    shutil.copytree("solutions/hw1", "work")
    edit(f"solutions/hw1/{file}", old, new)
    for command in (["verify"], ["class", "hw1", write("class/ann", tree("work")).parent, "--out", "out"]):
        done = run(*command)
        assert done.returncode == 2 and re.search(cause, done.stderr)


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        (
            "exercises/hw1/mean_error.py",
            "raise NotImplementedError",
            "return np.abs(predicted - actual).mean()",
            "passed with seed",
        ),
        ("exercises/hw1/mean_error.py", "actual: np", "truth: np", "its reference has"),
        ("solutions/hw1/mistakes.py", "predicted - actual", "abs(predicted - actual)", "signed passes"),
        ("solutions/hw1/mistakes.py", "predicted - actual", "predicted - typo", "another reason"),
        ("solutions/hw1/exercise.py", "rng.normal", "np.random.normal", "same seed"),
        ("solutions/hw1/mistakes.py", '"mean_error"', '"mean"', "not a part"),
        (
            "solutions/hw1/mistakes.py",
            "@error.add(",
            '@error.add("twin", "", "")\n@error.add(',
            "is taken for",
        ),
        (
            "solutions/hw1/mean_error.py",
            "return float(",
            "return np.random.rand() + float(",
            "wrong with seed",
        ),
    ],
)
def test_verify_finds(file, old, new, complaint, hw1):
    edit(file, old, new)
    done = run("verify", "--seeds", 2)
    assert done.returncode == 1 and complaint in done.stdout


def test_the_examples_on_the_page_for_writers_work(runner):
    page = (REPO / "docs" / "writing-exercises.md").read_text("utf-8")
    write(".", dict(re.findall(r"^`([\w/]+\.py)`.*\n\n```python\n((?s:.*?))```", page, re.MULTILINE)))
    done = run("verify", "--seeds", 3)
    assert done.returncode == 0 and done.stdout.count("the references pass") == 3

    def status(exercise, name, code):
        return graded(runner, Path.cwd(), {f"{name}.py": code}, exercise)[name].status

    assert status("roots", "root", "def root(b, c): return (-b - (b * b - 4 * c) ** 0.5) / 2") == "passed"
    shortcut = "def top(s, k):\n    if k < 0: raise ValueError\n    return sorted(s)[::-1][:k]"
    assert status("ranking", "top", shortcut) == "wrong"


@pytest.mark.slow
def test_a_handout_holds_no_solution_and_still_names_mistakes(course, runner):
    for exercise in ("ex1", "lab1", "ex2"):
        assert run("handout", exercise, "--out", "handout", "--course", course).returncode == 0
        assert report(exercise, course / "solutions" / exercise, cwd="handout")["score"] == 100
    everything = b"".join(tree("handout").values())
    assert not any(code in everything for code in (b"errors @ errors", b"np.eye(5)", b"squares(", b"pinv(X)"))
    assert {name.split("/")[0] for name in tree("handout")} == {"checks", "data", "exercises"}
    assert report("ex1", cwd="handout")["score"] == 0

    frozen = catalog.load("ex1", Path("handout"))
    for name, case in load("python").items():
        if not name.startswith("broken"):
            result = Grading(
                frozen, read_submission(write(name, files_of(case))), runner, Options(frozen.fixed_seed)
            ).report()
            assert differences(case, result.as_dict()["parts"]) == [], name


def test_an_integer_array_stays_one_in_a_handout(hw1):
    edit("solutions/hw1/exercise.py", "example=([1, 5, 3], ", "example=(np.array([1, 5, 3]), ")
    run("handout", "hw1", "--out", "handout")
    for course in (".", "handout"):
        definition = catalog.load("hw1", Path(course))
        example = definition.key(definition.exercise.parts[0], definition.fixed_seed or 0).cases[0]
        assert [argument.dtype.kind for argument in example] == ["i", "f"]


@pytest.mark.slow
def test_copying_the_frozen_answers_earns_nothing_in_class(hw1):
    run("handout", "hw1", "--out", "handout")
    (part,) = json.loads(Path("handout/checks/hw1.json").read_text())["parts"]
    answers = {
        case[0]["shape"][0]: outputs[0]["numbers"][0]
        for case, outputs in zip(part["cases"], part["expected"], strict=True)
    }
    copied = write(
        "class/ann", {"mean_error.py": f"def mean_error(a, b):\n    return {answers}[len(a)]"}
    ).resolve()
    assert report("hw1", copied, cwd="handout")["score"] == 100
    run("class", "hw1", "class", "--out", "out")
    assert rows("out/grades.csv")[0]["score"] == "0"
    assert "is a handout" in run("class", "hw1", "class", "--out", "out", "--course", "handout").stderr


def test_a_handout_leaks_no_filled_stub_and_overwrites_no_work(hw1):
    for backup in ("mean_error.py~", "mean_error.py.1", "mean_error.bak"):
        shutil.copy("solutions/hw1/mean_error.py", f"exercises/hw1/{backup}")
    run("handout", "hw1", "--out", "handout")
    assert tree("handout/exercises/hw1").keys() == {"README.md", "mean_error.py"}
    write("handout", {"exercises/hw1/mean_error.py": "mine"})
    before = tree("handout")
    assert (
        run("handout", "hw1", "--out", "handout").returncode
        == run("handout", "hw1", "--out", ".").returncode
        == 2
    )
    assert tree("handout") == before
    shutil.copy("solutions/hw1/mean_error.py", "exercises/hw1")
    assert "may be a solution" in run("handout", "hw1", "--out", "other").stderr


def test_a_handout_of_format_1_opens_and_others_are_refused_clearly():
    stored = (REPO / "tests" / "stored" / "handout-format-1.json").read_text()
    write(
        ".",
        {
            "checks/hw1.json": stored,
            "exercises/hw1/mean_error.py": "def mean_error(a, b):\n    return (a - b).mean()",
        },
    )
    assert parts("hw1")["mean_error"]["mistake"] == "signed"
    assert "Leave --seed out" in run("hw1", "--seed", 2).stderr
    for text, cause in (
        (stored.replace('"format": 1', '"format": 99'), "newer grader"),
        (stored[:200], "damaged"),
    ):
        write(".", {"checks/hw1.json": text})
        assert cause in run("hw1").stderr
