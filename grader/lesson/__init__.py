"""What the walk-through scripts use: steps, data files and figures."""

from grader.lesson.figures import (
    name_points,
    plot_boundary,
    plot_classes,
    plot_contours,
    plot_pictures,
    plot_surface,
)
from grader.lesson.matrices import read_matrices
from grader.lesson.steps import Lesson
from grader.lesson.tables import read_table

__all__ = [
    "Lesson",
    "name_points",
    "plot_boundary",
    "plot_classes",
    "plot_contours",
    "plot_pictures",
    "plot_surface",
    "read_matrices",
    "read_table",
]
