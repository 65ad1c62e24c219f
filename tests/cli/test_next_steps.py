"""Progress over the course, the "Next" line, and hints."""

import re
import shutil
from pathlib import Path

import pytest
from helpers import REPO, RIGHT, WRONG_COST, notebook, parts, run, write, zipped
from labelled import BASE

from grader.course import catalog

NO_CHILDREN = {"sitecustomize.py": "import os, sys\nif '-c' in sys.argv: os._exit(1)"}


def next_step(*arguments, **options):
    done = run(*arguments, **options)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout.partition("Next: ")[2].strip().replace("\\", "/")


def standing(name, **options):
    return re.search(rf"^  {name} .*  (\d+/\d+  .*)", run(**options).stdout, re.M)[1]


def test_outside_a_course_the_bare_command_shows_its_help():
    done = run()
    assert done.returncode == 2 and "grade init" in done.stderr


def test_progress_follows_the_work_and_runs_only_what_has_changed():
    run("init")
    no_children = {"PYTHONPATH": str(write("broken", NO_CHILDREN).resolve())}
    fresh = run(env=no_children)
    assert fresh.stdout.count("0/100  not started") == len(catalog.exercises_in(REPO)), fresh.stderr
    assert next_step() == "read exercises/ex1/README.md, and run: grade ex1"
    write("exercises/ex1", RIGHT | WRONG_COST)
    assert standing("ex1") == standing("ex1", env=no_children) == "70/100  computeCost: wrong: missing-half"
    assert next_step() == "finish ex1. To see how, run: grade ex1"
    write("exercises/ex1", RIGHT)
    assert standing("ex1") == standing("ex1", cwd="exercises/ex3") == "100/100  done"
    assert next_step() == "read exercises/ex2/README.md, and run: grade ex2"
    assert next_step(cwd="exercises/ex3").startswith(f"go to {Path.cwd()}, read")


def test_work_in_a_starter_notebook_counts_until_the_folder_has_some():
    run("init")
    write(".", {"ex1.ipynb": notebook("x = 1")})
    assert next_step("ex1").startswith("open exercises/ex1/")
    write(".", {"ex1.ipynb": notebook(RIGHT["computeCost.py"])})
    assert standing("ex1").startswith("30/100")
    assert next_step("ex1").startswith("open ex1.ipynb and write warmUpExercise")
    write("exercises/ex1", {"warmUpExercise.py": RIGHT["warmUpExercise.py"]})
    assert standing("ex1").startswith("10/100")


@pytest.mark.parametrize("arguments", [[], ["hint", "hw1"], ["init", "elsewhere", "--notebooks"]])
def test_a_course_that_was_only_found_is_not_run(arguments):
    write(".", {"solutions/hw1/exercise.py": "open('ran', 'w')", "exercises/hw1/f.py": ""})
    done = run(*arguments)
    assert done.returncode == 2 and "--course" in done.stderr and not Path("ran").exists()


def test_full_marks_lead_to_the_walk_through_and_the_next_exercise():
    run("init")
    write("exercises/ex1", RIGHT)
    step = next_step("ex1")
    assert "grade run ex1\n" in step and step.endswith("ex2: open exercises/ex2/README.md")
    assert next_step("ex1", "--part", "computeCost").endswith("To grade them all: grade ex1")
    shutil.move("exercises/ex1", "my work"), shutil.rmtree("exercises")
    step = next_step("ex1", "my work")
    assert 'grade run ex1 "my work"\n' in step and step.endswith("The next exercise is ex2.")


@pytest.mark.parametrize(
    ("files", "path", "expected"),
    [
        ({"w/notes.txt": ""}, "w", "write warmUpExercise in a new file, or get its stub with: grade init"),
        ({"w/computeCost.py": RIGHT["computeCost.py"]}, "w", "write warmUpExercise in a new file"),
        ({"w/a.ipynb": notebook("x = 1")}, "w/a.ipynb", "open w/a.ipynb and write warmUpExercise"),
        ({"a.py": RIGHT["computeCost.py"] + RIGHT["plotData.py"]}, "a.py", "open a.py and write warmUp"),
        ({"w/a.zip": zipped(WRONG_COST)}, "w/a.zip", "open computeCost.py in w/a.zip."),
    ],
)
def test_next_names_only_files_that_exist(files, path, expected):
    write(".", files)
    assert next_step("ex1", path).startswith(expected)


def test_hints_come_one_at_a_time_for_the_first_part_that_fails():
    write("exercises/ex1", RIGHT | WRONG_COST)
    every = run("hint", "ex1", "computeCost", "--all").stdout.splitlines()
    assert len(every) > 1
    for count in [*range(1, len(every) + 1), len(every)]:
        title, *lines = run("hint", "ex1").stdout.splitlines()
        assert (title, lines[:count]) == ("computeCost:", every[:count])
        assert [line.rpartition(": ")[2] for line in lines[count:]] == ["grade hint ex1 computeCost"][
            : len(every) - count
        ]
    write("exercises/ex1", {file.name: file.read_text() for file in REPO.glob("solutions/ex1/[cfgnpw]*.py")})
    assert "Every part of ex1 passes" in run("hint", "ex1").stdout


def test_all_hints_show_where_the_count_cannot_be_kept():
    write(".", {"a file": ""})
    shown = run("hint", "ex1", "computeCost", env={"XDG_STATE_HOME": str(Path("a file").resolve())})
    assert shown.stdout == run("hint", "ex1", "computeCost", "--all").stdout


def test_hints_are_in_the_language_of_the_work():
    run("new", "hw1")
    definition = Path("solutions/hw1/exercise.py")
    hints = 'hints=[{"python": "Use abs.", "octave": "Use fabs."}],'
    definition.write_text(re.sub(r"(?s)hints=\[.*?\],", hints, definition.read_text()))
    write("m", {"mean_error.m": BASE["octave"]["computeCost.m"].replace("computeCost", "mean_error")})
    assert run("hint", "hw1", "mean_error").stdout == "1. Use abs.\n"
    assert run("hint", "hw1", "mean_error", "--work", "m").stdout == "1. Use fabs.\n"


def test_an_absent_functions_file_is_left_empty_in_the_json():
    assert parts("ex1", write("work", WRONG_COST))["plotData"]["file"] == ""
