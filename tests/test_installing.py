"""The project as others get it: from a wheel, from a git URL, and on Gradescope."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from helpers import REPO, RIGHT, WRONG_COST, copy_course, needs_linux, report, run, write


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_works_outside_the_checkout(source, tmp_path):
    clone = copy_course(tmp_path / "clone")
    shutil.copytree(REPO / "grader", clone / "grader")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(REPO / name, clone)
    if source == "wheel":
        call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, clone)
        (target,) = tmp_path.glob("*.whl")
        assert {
            name.split("/")[0] for name in zipfile.ZipFile(target).namelist() if "dist-info" not in name
        } == {"grader"}
    else:
        if not shutil.which("git"):
            pytest.skip("needs git")
        for step in ("init", "add .", "-c user.name=a -c user.email=a@example.org commit -m a"):
            call("git", *step.split(), cwd=clone)
        target = f"git+{clone.as_uri()}"
    call(sys.executable, "-m", "venv", "my env")
    programs = tmp_path / "my env" / ("Scripts" if os.name == "nt" else "bin")
    call(programs / "pip", "install", "--no-compile", target)
    shutil.rmtree(clone, ignore_errors=True)

    installed = {"program": programs / "grade", "cwd": write("作业 1", {})}
    assert run("init", **installed).returncode == 0
    assert report("ex1", **installed)["score"] == 0
    write("作业 1/exercises/ex1", RIGHT | WRONG_COST)
    assert report("ex1", **installed)["parts"][2]["mistake"] == "missing-half"
    notes = report("ex1", **installed)["parts"][1]["notes"]
    (exercise,) = Path("my env").rglob("solutions/ex1/exercise.py")  # and its plot is remembered by now
    exercise.write_text(exercise.read_text("utf-8").replace('marker="x"', 'marker="o"'), "utf-8")
    assert report("ex1", **installed)["parts"][1]["notes"] != notes
    assert "theta = (" in run("run", "ex1", **installed).stdout
    assert "oct2py" in run("ex1", "--octave", **installed).stderr
    assert run("gradescope", "ex1", **installed).returncode == run("new", "hw1", **installed).returncode == 0


@needs_linux
@pytest.mark.slow
def test_the_gradescope_zip_sets_up_and_always_leaves_valid_results():
    assert run("gradescope", "ex1").returncode == 0
    with zipfile.ZipFile("ex1-autograder.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall("autograder/source")
    top = Path("autograder").resolve()
    shutil.copy(top / "source/run_autograder", top)
    call(
        "bash",
        top / "source/setup.sh",
        env=os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"},
    )

    def results(files):
        shutil.rmtree(top / "submission", ignore_errors=True)
        write(top / "submission", files)
        call("bash", "run_autograder", cwd=top)
        return json.loads((top / "results/results.json").read_text())

    assert results(RIGHT)["score"] == 100
    assert "twice too large" in results(RIGHT | WRONG_COST)["tests"][2]["output"]
    peek = (
        "def warmUpExercise():\n    "
        f"exec(open('{top}/source/course/solutions/ex1/warmUpExercise.py').read(), "
        f"s := {{}})\n    return s['warmUpExercise']()"
    )
    assert results(RIGHT | {"warmUpExercise.py": peek})["score"] == 90
    assert "50 MB" in results({"big": bytes(51 << 20)})["output"]
    shutil.rmtree(top / "venv")
    assert "not a mark" in results(RIGHT)["output"]
