"""What the tests share. They use the real command wherever they can."""

import ast
import csv
import io
import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from importlib.util import find_spec
from pathlib import Path
from textwrap import dedent, indent

import psutil
import pytest
from labelled import BASE

from grader.course import catalog
from grader.judge.grading import Grading, Options
from grader.submission.reading import Submission

REPO = Path(__file__).resolve().parent.parent
GRADE = shutil.which("grade", path=Path(sys.executable).parent)
COURSE_DATA = REPO.parent / "shared" / "course-data"
RIGHT = BASE["python"]
WRONG_COST = {"computeCost.py": RIGHT["computeCost.py"].replace(" / 2", "")}

needs_octave = pytest.mark.skipif(
    not (shutil.which("octave") and find_spec("oct2py")), reason="needs GNU Octave and the octave extra"
)
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
needs_course_data = pytest.mark.skipif(
    not COURSE_DATA.is_dir(),
    reason=f"the original course's data is not ours to ship; put it in {COURSE_DATA}",
)


def run(*arguments, env=None, program=GRADE, **options):
    done = subprocess.run(
        [program, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        stdin=subprocess.DEVNULL,
        env=os.environ | (env or {}),
        timeout=900,
        **options,
    )
    assert "Traceback" not in done.stderr and "grader itself failed" not in done.stderr, done.stderr
    return done


def start(*arguments, env=None):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    return psutil.Popen([GRADE, *map(str, arguments)], text=True, env=os.environ | (env or {}), **pipes)


def report(*arguments, **options):
    done = run(*arguments, "--format", "json", **options)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def parts(*arguments, **options):
    return {part["name"]: part for part in report(*arguments, **options)["parts"]}


def write(folder, files):
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def notebook(*cells):
    return json.dumps(
        {"nbformat": 4, "cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]}
    )


def warm_up_that_first(code):
    """A right submission, whose warm-up runs `code` before it answers."""
    body = indent(dedent(code).strip(), "    ")
    source = (
        f"import os, sys, time\nimport numpy as np\n\ndef warmUpExercise():\n{body}\n    return np.eye(5)\n"
    )
    return RIGHT | {"warmUpExercise.py": source}


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
    }


def rows(path, **options):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **options))


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


def alive(processes):
    def lives(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False

    return list(filter(lives, processes))


def copy_course(folder):
    """The built-in course with blank stubs, whatever a student has written in this clone's."""
    for name in ("solutions", "data", "exercises"):
        shutil.copytree(REPO / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.ipynb"))
    for stub in folder.glob("exercises/*/**/*.*"):
        reference = folder / "solutions" / stub.relative_to(folder / "exercises")
        if reference.is_file() and stub.suffix == ".py":
            module = ast.parse(reference.read_text())
            module.body[-1].body = ast.parse("raise NotImplementedError").body
            stub.write_text(ast.unparse(module) + "\n")
        elif reference.is_file():
            stub.write_text(
                reference.read_text().split("\n")[0] + "\n  error('grader:notStarted', 'no');\nend\n"
            )
    return folder


def write_course(parts, references, provided=None, data=None, folder="course", more=""):
    """A course whose one exercise is hw. `references` maps a file's name to its code; each gets a stub."""
    definition = f"import numpy as np\nfrom grader import *\n{dedent(more)}\n"
    files = {
        "solutions/hw/exercise.py": f"{definition}exercise = Exercise('Homework', parts=[{dedent(parts)}])\n"
    }
    for name, code in ((name, dedent(code).lstrip()) for name, code in references.items()):
        head = next(line for line in code.splitlines() if line.startswith(("def ", "class ", "function ")))
        body = (
            "  error('grader:notStarted', 'no');\nend"
            if name.endswith(".m")
            else "    raise NotImplementedError"
        )
        if head.startswith("class"):
            constructor = next(line for line in code.splitlines() if "__init__" in line)
            body = f"{constructor}\n    {body}"
        files |= {f"solutions/hw/{name}": code, f"exercises/hw/{name}": f"{head}\n{body}\n"}
    files |= {f"exercises/hw/{name}": dedent(text) for name, text in (provided or {}).items()}
    files |= {f"data/hw/{name}": text for name, text in (data or {}).items()}
    return write(folder, files).resolve()


def graded(runner, course, files, exercise="hw", seed=1):
    """The parts of a report, by name, without the cost of starting the command."""
    definition = catalog.load(exercise, course)
    work = Submission({name: dedent(code).lstrip().encode() for name, code in files.items()}, {})
    seed = seed if definition.fixed_seed is None else definition.fixed_seed
    return {part.name: part for part in Grading(definition, work, runner, Options(seed)).report().parts}
