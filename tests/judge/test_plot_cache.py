"""A remembered plot saves importing pyplot, and is never stale."""

import os
from pathlib import Path

import pytest
from helpers import RIGHT, WRONG_COST, parts, run, write

import grader

PLOT = """
import matplotlib.pyplot as plt
from style import marker

def plotData(x, y):
    plt.plot(x, y, marker() + open("format.txt").read())
    plt.xlabel("Population")
    plt.ylabel("Profit")
"""
FILES = RIGHT | {"plotData.py": PLOT, "style.py": "def marker(): return 'x'", "format.txt": "r"}


def entries():
    """Each entry is written anew whenever the plot is really run."""
    return {
        (path.name, path.stat().st_ino, path.stat().st_mtime_ns)
        for path in Path(os.environ["XDG_CACHE_HOME"]).rglob("ml-*/*.json")
    }


def plot(*options):
    return parts("ex1", "work", *options)["plotData"]


@pytest.fixture(autouse=True)
def graded_once(in_a_folder_of_its_own):
    write("work", FILES)
    assert plot()["status"] == "passed"
    assert entries()


def test_editing_a_numeric_part_does_not_run_the_plot_again():
    before, result = entries(), plot()
    write("work", WRONG_COST)
    assert plot() == result
    assert entries() == before


@pytest.mark.parametrize(
    "edit",
    [
        {"plotData.py": PLOT.replace("(x, y, m", "(y, x, m")},
        {"style.py": "def marker(): return '-'"},
        {"format.txt": "-"},
    ],
)
def test_editing_anything_that_the_plot_uses_is_seen(edit):
    times = {name: Path("work", name).stat() for name in edit if name in FILES}
    write("work", edit)
    for name, status in times.items():
        os.utime(Path("work", name), ns=(status.st_atime_ns, status.st_mtime_ns))
    assert plot()["status"] != "passed"


def test_a_cached_plot_shows_nothing_of_another_seeds_inputs():
    write("work", {"style.py": "def marker(): return 'x'  # again"})
    first, second = (grader.grade("ex1", "work").parts[1] for _ in range(2))
    assert first.chart and not second.chart and second.passed
    assert "Your plot" in run("ex1", "work", "--format", "html").stdout


def test_editing_the_exercise_is_seen(course):
    assert plot("--course", course)["notes"] == []
    definition = course / "solutions/ex1/exercise.py"
    definition.write_text(definition.read_text("utf-8").replace('marker="x"', 'marker="o"'), "utf-8")
    assert "circles" in plot("--course", course)["notes"][0]


def test_a_plot_that_reads_outside_the_submission_is_not_remembered():
    outside = write(".", {"format.txt": "r"}).resolve() / "format.txt"
    write("work", {"plotData.py": PLOT.replace('"format.txt"', repr(str(outside)))})
    assert plot("--trust-submissions")["status"] == "passed"
    outside.write_text("-")
    assert plot("--trust-submissions")["status"] == "wrong"


@pytest.mark.parametrize(
    "damage", [lambda text: "", lambda text: "[]", lambda text: text.replace("passed", "wrong")]
)
def test_a_damaged_entry_is_graded_afresh(damage):
    for path in Path(os.environ["XDG_CACHE_HOME"]).rglob("ml-*/*.json"):
        path.write_text(damage(path.read_text()))
    assert plot()["status"] == "passed"


def test_a_cache_that_cannot_be_written_does_no_harm(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("work/format.txt").resolve()))
    assert plot()["status"] == "passed"
