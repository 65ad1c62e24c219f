"""What a walk-through prints and draws."""

import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from helpers import REPO, wait_for

from grader.lesson import Lesson, name_points, plot_boundary, plot_classes, plot_pictures, progress


@pytest.fixture
def start(monkeypatch):
    def lesson_with(*options):
        monkeypatch.setattr(sys, "argv", ["ex1.py", "--save", "figures", *map(str, options)])
        return Lesson(str(REPO / "exercises/ex1/ex1.py"))

    with plt.rc_context(), np.printoptions():
        yield lesson_with
    plt.close("all")


def legend():
    return [text.get_text() for text in plt.gca().get_legend().get_texts()]


@pytest.mark.parametrize(
    ("options", "price"),
    [
        ((), "Price: $1.23  (expect $1.20)"),
        (("--data", REPO / "data/ex1"), "Price: $1.23  (expect $1.20)"),
        (("--data", "."), "Price: $1.23"),
    ],
)
def test_an_expectation_is_shown_only_where_it_holds(start, capsys, options, price):
    lesson = start(*options)
    lesson.show("Price", np.array([[1.234]]), 1.2, "${:.2f}")
    lesson.show("Pair", [1, 2], "below 3", "{:g}", any_data=True)
    assert capsys.readouterr().out.splitlines() == [price, "Pair: [1, 2]  (expect below 3)"]


def test_progress_prints_a_few_of_its_steps(start, capsys):
    with start().progress("Training", 52) as advance:
        for step in range(1, 53):
            advance(f"J = {step}")
    lines = capsys.readouterr().out.splitlines()
    assert lines == ["Training...", *(f"  {n} of 52  J = {n}" for n in (10, 20, 30, 40, 50, 52))]


def test_work_that_cannot_count_its_steps_still_shows_life(start, capsys, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0.01)
    with start().progress("Training"):
        assert wait_for(lambda: "still working" in capsys.readouterr().out)


@pytest.mark.parametrize(("shift", "entry"), [(0, "Decision boundary"), (-9, "No boundary")])
def test_a_boundary_or_its_absence_is_in_the_legend(start, shift, entry):
    start()
    plot_classes(np.array([[-1, -1], [1, 1]]), np.array([0, 1]), ["Bad", "Good"])
    plot_boundary(lambda across, up: across + up + shift)
    assert [text.split(":")[0] for text in legend()] == ["Good", "Bad", entry]


def test_a_students_plot_gets_a_legend_in_whichever_order_it_was_drawn(start):
    start()
    good, bad = np.array([[1, 2], [3, 4]]), np.array([[5, 6]])
    plt.plot(*bad.T, "o", label="y = 0")
    plt.scatter(*good.T)
    name_points({"Good": good, "Bad": bad})
    assert legend() == ["Bad", "Good"]


def test_pictures_are_unrolled_by_column_and_scaled_one_by_one(start):
    start()
    plot_pictures(np.array([[1, 2, 3, -4], [0, 0, 0, 0]]))
    pictures = [image.get_array().tolist() for image in plt.gca().images]
    assert pictures == [[[0.25, 0.75], [0.5, -1]], [[0, 0], [0, 0]]]
