"""Other people's code is confined, or the user is told and chooses."""

import os
import subprocess
from pathlib import Path

import pytest
from helpers import GRADE, RIGHT, needs_linux, notebook, report, run, warm_up_that_first, write, write_course

ONE = {"one.py": "def one(x):\n    return 1\n"}


def leaves_a_marker():
    return f"try: open({str(Path('marker').resolve())!r}, 'w').close()\nexcept OSError: pass"


def a_students_course(name):
    folder = write_course("Part('one', ['x'], (1,), None, 100)", ONE, more=leaves_a_marker(), folder="ann")
    for home in ("solutions", "exercises"):
        (folder / home / "hw").rename(folder / home / name)
    return write(folder, ONE | {"src/one.py": ONE["one.py"]})


@pytest.mark.parametrize(
    "command",
    [
        "ex1",
        "ex1 src",
        "ex1 ..",
        "hw",
        "hw .",
        "hw one.py",
        "list",
        "hint hw one",
        "run hw",
        "class ex1 .. --out ../../m",
    ],
)
def test_a_course_that_may_be_a_students_is_not_run_until_it_is_chosen(command):
    folder = a_students_course("ex1" if "ex1" in command else "hw")
    done = run(*command.split(), cwd=folder)
    assert done.returncode == 2 and "--course" in done.stderr and not Path("marker").exists()


def test_a_course_is_chosen_once_and_every_report_names_it():
    folder = a_students_course("ex1")
    assert report("ex1", "src", "--course", ".", cwd=folder)["course"] == str(folder)
    for form in ("text", "json", "junit", "gradescope", "html"):
        assert str(folder) in run("ex1", "src", "--format", form, cwd=folder).stdout
    assert report("ex1", write("work", RIGHT))["course"] is None


def test_a_clone_of_the_built_in_course_needs_no_choosing(course):
    assert report("ex1", cwd=course)["course"] is None


@needs_linux
def test_a_walk_through_is_confined_unless_it_is_trusted():
    write("work", warm_up_that_first(leaves_a_marker() + "\nprint('\\x1b[2J')"))
    done = run("run", "ex1", "work", "--save", "figures")
    assert done.returncode == 0 and not Path("marker").exists() and "\\x1b[2J" in done.stdout
    run("run", "ex1", "work", "--save", "figures", "--trust-submissions")
    assert Path("marker").exists()


@needs_linux
def test_a_python_without_memfd_create_still_confines():
    startup = write("startup", {"sitecustomize.py": "import os\ndel os.memfd_create\n"}).resolve()
    assert report("ex1", write("work", RIGHT), env={"PYTHONPATH": str(startup)})["confined"] is True


@needs_linux
def test_without_confinement_a_terminal_asks_first_and_the_report_says_so():
    import pty

    write("work", warm_up_that_first(leaves_a_marker()))
    broken = {"PYTHONPATH": str(write("startup", {"landlock.py": "raise OSError('no Landlock')"}).resolve())}

    def answering(text):
        ours, theirs = pty.openpty()
        os.write(ours, text)
        options = {"stdin": theirs, "stderr": theirs, "stdout": subprocess.PIPE, "env": os.environ | broken}
        return subprocess.run([GRADE, "ex1", "work"], timeout=60, **options)

    assert answering(b"n\n").returncode == 2 and not Path("marker").exists()
    assert b"cannot be confined here: no Landlock" in answering(b"y\n").stdout
    assert answering(b"n\n").returncode == 0  # it is not asked again


SOLVED = "def {}(a, b):\n    return abs(a - b).mean()\n"


@pytest.mark.parametrize(
    "files",
    [
        {"try.ipynb": notebook("%time 1", SOLVED.format("mean_error"))},
        {"scratch.py": SOLVED.format("f")},
        {"old/Draft.PY": SOLVED.format("meanError")},
        {"octave/mean_error_solution.m": "function e = mean_error_solution(a, b)\ne = norm(a - b, 1);"},
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_handout_with_a_solution_among_its_files_is_refused(files):
    run("new", "hw")
    write("exercises/hw", files)
    done = run("handout", "hw", "--out", "handout")
    assert done.returncode == 2 and next(iter(files)) in done.stderr and not Path("handout").exists()
