"""A course and a handout that were made with release 1.0 give the marks that they gave then."""

import shutil

import pytest
from helpers import REPO, report, run, write

STORED = REPO / "tests" / "stored"
CENTRE = "def centre(x, scale):\n    return scale * (x - sum(x) / len(x)), 0\n"
REST = (
    "import matplotlib.pyplot as plt\ndef twice(f, x):\n    return f(x, 2)[0]\n"
    "def show(x, k):\n    plt.scatter(x, k); plt.xlabel('Size')\n"
)
# Each verdict is the one that release 1.0 gives.
VERDICTS = [
    ("ridge", "def penalty(t, s):\n    return s * (t[1:] ** 2).sum()", ["passed"]),
    ("ridge", "def penalty(t, s):\n    return s * (t ** 2).sum()", ["wrong:charges-intercept"]),
    ("mixed", CENTRE + REST, ["passed", "passed", "passed"]),
    (
        "mixed",
        CENTRE.replace("scale * ", "") + REST.replace("x, k);", "k, x);"),
        ["wrong:unscaled", "blocked", "wrong:axes-swapped"],
    ),
]


@pytest.mark.parametrize("stored", ["course-of-1.0", "handout-of-1.0"])
@pytest.mark.parametrize(("exercise", "code", "verdicts"), VERDICTS, ids=range(len(VERDICTS)))
def test_the_marks_are_the_same(stored, exercise, code, verdicts):
    shutil.copytree(STORED / stored, "course")
    parts = report(exercise, write("work", {"hw.py": code}).resolve(), cwd="course")["parts"]
    assert [":".join(filter(None, (part["status"], part["mistake"]))) for part in parts] == verdicts


def test_the_course_still_verifies():
    shutil.copytree(STORED / "course-of-1.0", "course")
    assert run("verify", "--seeds", 2, cwd="course").returncode == 0
