"""Finding the code in what students really hand in."""

import os
import random
from pathlib import Path

import pytest
from helpers import REPO, RIGHT, WRONG_COST, needs_linux, notebook, parts, report, run, write, zipped

from grader.errors import BadSubmission
from grader.languages.known import PYTHON
from grader.languages.octave import mfiles
from grader.languages.python.source import parse
from grader.submission.reading import read_submission

CELLS = [code.replace("from computeCost import computeCost", "") for code in RIGHT.values()]


def test_a_zip_with_folders_litter_and_a_zip_inside():
    inner = zipped({f"ex1\\{name}": code for name, code in RIGHT.items()})
    litter = {
        "__MACOSX/._a.py": "\0",
        "env/pyvenv.cfg": "",
        "env/bin/computeCost.py": "def computeCost(): pass",
        ".git/x": "",
    }
    write(".", {"Work.ZIP": zipped({"handed in/work.zip": inner} | litter)})
    assert report("ex1", "Work.ZIP")["score"] == 100


def test_nothing_in_a_zip_is_written_outside_the_scratch_folder(tmp_path):
    escapes = {
        "../../../escaped": "",
        f"{tmp_path}/absolute": "",
        "..\\..\\..\\back": "",
        "computeCost.py/x": "",
        "n" * 300: "",
    }
    write(".", {"work.zip": zipped(RIGHT | escapes)})
    scratch = write("tmp", {}).resolve()
    assert report("ex1", "work.zip", env={"TMPDIR": str(scratch)})["score"] == 100
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["tmp", "work.zip"]


def test_a_notebook_with_magics_failing_cells_and_second_thoughts():
    cells = [
        "%pylab inline\n!pip install x\nnp.eye?",
        WRONG_COST["computeCost.py"],
        "print((1,",
        "%%bash\nls | wc -l",
        "raise SystemExit",
    ]
    write(
        ".",
        {
            "my work.ipynb": notebook(
                *cells, *(f"%%time\n{cell}" for cell in CELLS), "theta = np.zeros(2)\nwhile True: pass"
            )
        },
    )
    assert report("ex1", "my work.ipynb")["score"] == 100


def test_an_error_in_a_notebook_is_placed_by_its_cell():
    write(".", {"a.ipynb": notebook("x = 1", "def warmUpExercise():\n    return eye(5)")})
    assert "a.ipynb, cell 2, line 2:  return eye(5)" in run("ex1", "a.ipynb").stdout


def test_a_syntax_error_in_one_script_costs_only_its_function():
    script = "\n".join(CELLS).replace("np.eye(5)", "np.eye(5")
    got = parts("ex1", write("work", {"all.py": script}))
    assert [part["status"] for part in got.values()][:4] == ["error", "passed", "passed", "passed"]


def test_an_import_that_cannot_be_read_is_the_error_shown():
    part = parts("ex1", write("work", {"a.py": CELLS[0].replace("import numpy", "import\xa0numpy")}))[
        "warmUpExercise"
    ]
    assert "U+00A0" in dict(part["details"])["error"]


def test_one_file_brings_what_it_imports_and_nothing_else():
    write("work", RIGHT | {"huge.bin": bytes(60 << 20)})
    got = parts("ex1", "work/gradientDescent.py")
    assert [got[name]["status"] for name in ("warmUpExercise", "computeCost", "gradientDescent")] == [
        "not_started",
        "passed",
        "passed",
    ]


@pytest.mark.parametrize(
    ("file", "function"), [("hw.py", "computeCosts"), ("hw.py", "comput_cost"), ("computeCost.py", "J")]
)
def test_a_near_miss_gets_did_you_mean(file, function):
    got = parts("ex1", write("work", {file: f"def {function}(X, y, theta):\n    return 0"}))
    assert got["computeCost"]["status"] == "not_started"
    assert f"has {function}. Did you mean" in got["computeCost"]["message"]
    assert got["computeCostMulti"]["message"] == ""


def test_rivals_are_never_chosen_between_silently():
    both = {"a.py": CELLS[0], "b.py": CELLS[0].replace("eye", "identity")}
    part = parts("ex1", write("work", both))["warmUpExercise"]
    assert part["status"] == "passed" and "a.py, b.py" in part["notes"][0]
    part = parts("ex1", write("work", {"b.py": CELLS[0].replace("5", "6")}))["warmUpExercise"]
    assert part["status"] == "error" and "a.py, b.py" in part["message"]


def test_another_spelling_in_the_same_file_is_not_passed_over_silently():
    other = CELLS[0].replace("warmUpExercise", "warm_up_exercise").replace("5", "6")
    part = parts("ex1", write("work", {"hw.py": f"{CELLS[0]}\n{other}"}))["warmUpExercise"]
    assert part["status"] == "passed" and "also has warm_up_exercise" in part["notes"][0]


def test_importing_a_stub_rather_than_the_work_is_explained():
    stub = "def computeCost(X, y, theta):\n    raise NotImplementedError\n"
    got = parts("ex1", write("work", RIGHT | {"hw.py": RIGHT["computeCost.py"], "computeCost.py": stub}))
    assert got["computeCost"]["status"] == "passed" and "calls a stub" in got["gradientDescent"]["message"]


@pytest.mark.parametrize(
    ("line", "note"), [("plt.ylim(0, 20)", "cut off"), ("plt.ylabel('x')", "same label")]
)
def test_a_plot_that_could_be_better_passes_with_a_note(line, note):
    code = "def plotData(x, y):\n    plt.plot(x, y, 'rx'); plt.xlabel('x'); plt.ylabel('y'); "
    files = {"plotData.py": f"import matplotlib.pyplot as plt\n{code}{line}"}
    part = parts("ex1", write("work", files))["plotData"]
    assert part["status"] == "passed" and [note in each for each in part["notes"]] == [True]


def test_another_exercises_folder_is_no_rival():
    files = {f"ex1/{name}": code for name, code in RIGHT.items()} | {
        "ex2/plotData.py": "def plotData(X, y):\n    pass"
    }
    assert report("ex1", write("work", files))["score"] == 100


@needs_linux
def test_links_to_the_answers_and_pipes_are_left_out():
    folder = write("work", {})
    (folder / "computeCost.py").symlink_to(REPO / "solutions/ex1/computeCost.py")
    (folder / "answers").symlink_to(REPO / "solutions/ex1")
    os.mkfifo(folder / "plotData.py")
    assert report("ex1", folder)["score"] == 0


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (lambda: {"bomb.zip": zipped({"zeros": bytes(51 << 20)})}, "50 MB"),
        (lambda: {"many.zip": zipped(dict.fromkeys(map(str, range(2001)), ""))}, "2,000 files"),
        (lambda: {"a/" * 25 + "x.py": ""}, "20 deep"),
        (lambda: {"a.zip": zipped({"a.zip": zipped({"a.zip": zipped({"a.zip": zipped({})})})})}, "3 deep"),
        (lambda: {"x.py": "#" * (3 << 20)}, "of code"),
    ],
)
def test_a_submission_past_a_limit_is_refused(files, cause):
    done = run("ex1", write("work", files()))
    assert done.returncode == 2 and cause in done.stderr


def test_git_and_virtual_environments_count_towards_no_limit():
    big = bytes(51 << 20)
    assert (
        report("ex1", write("work", RIGHT | {".git/pack": big, "env/pyvenv.cfg": "", "env/lib": big}))[
            "score"
        ]
        == 100
    )


def test_damaged_files_never_crash_the_reader(ex1):
    chance = random.Random(1)
    samples = {
        "a.zip": zipped(RIGHT),
        "a.ipynb": notebook(*CELLS).encode(),
        "a.py": "\n".join(CELLS).encode(),
    }
    outcomes = set()
    for _ in range(600):
        name, content = chance.choice(list(samples.items()))
        damaged = bytearray(content)
        for _ in range(chance.randint(1, 5)):
            damaged[chance.randrange(len(damaged))] = chance.choice([*b"\0\n\"'([\\", chance.randrange(256)])
        Path(name).write_bytes(damaged)
        try:
            outcomes.add(len(ex1.layout_of(read_submission(Path(name))).places(PYTHON)))
        except BadSubmission:
            outcomes.add("refused")
    assert {"refused", 4} <= outcomes


def test_a_bad_line_between_functions_never_loses_one():
    chance = random.Random(2)
    junk = ["print 'x'", "x = (1,", "'''", "end", "%magic", "if x:", "a = [", "@", "x = \\", "class"]
    for _ in range(200):
        blocks = list(CELLS)
        blocks.insert(chance.randint(0, 4), chance.choice(junk))
        source = parse("\n".join(blocks))
        assert len([node for node in source.statements if hasattr(node, "name")]) == 4, blocks


def test_script_code_between_octave_functions_never_loses_or_moves_one():
    chance = random.Random(3)
    junk = [
        "clear all",
        "x = [1,",
        "a = b';",
        "% function no()",
        "%{\nfunction no()\n%}",
        "functions = 3",
        "",
    ]
    heads = ["function {}", "function J = {}(x)", "function [a, b] = ...\n  {}(x)", "function {}(x) % a = b"]
    for _ in range(200):
        functions = {name: chance.choice(heads).format(name) + "\n  1;\nend" for name in ("f", "g", "h")}
        text = "".join(f"{chance.choice(junk)}\n{function}\n" for function in functions.values())
        files = dict(mfiles.function_files(text))
        assert files.keys() == functions.keys(), text
        for name, function in functions.items():
            assert files[name].startswith("\n" * text[: text.index(function)].count("\n") + function), text
