"""A walk-through's lesson, as a notebook shows it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt

from grader.lesson import Lesson


class NotebookLesson(Lesson):
    def _present(self, name: str) -> None:
        plt.gcf().set_dpi(80)
        plt.show()

    def _command(self, part: str = "") -> str:
        return f'grader.grade("{self.exercise}"' + (f', parts="{part}")' if part else ")")


def lesson_with(data: Path | None) -> Callable[[str], Lesson]:
    return partial(NotebookLesson, arguments=["--data", str(data)] if data else [])
