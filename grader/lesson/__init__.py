"""What the walk-through scripts use: steps, data files and figures."""

from grader.lesson.data import read_table
from grader.lesson.figures import plot_contours, plot_surface
from grader.lesson.steps import Lesson

__all__ = ["Lesson", "plot_contours", "plot_surface", "read_table"]
