"""The frame of a walk-through: its options, its steps, and where its figures go."""

import argparse
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike

from grader.course.catalog import BUILT_IN
from grader.errors import GraderError, describe
from grader.lesson.files import data_file
from grader.lesson.matrices import Shape, read_matrices
from grader.lesson.progress import progress
from grader.lesson.tables import read_table
from grader.result import printable

STYLE = {"figure.figsize": (8, 5), "figure.constrained_layout.use": True, "font.size": 13, "savefig.dpi": 150}


class Lesson:
    """Made first in a walk-through script: `lesson = Lesson(__file__)`."""

    progress = staticmethod(progress)

    def __init__(self, script: str, arguments: Sequence[str] | None = None) -> None:
        folder = Path(script).resolve().parent
        self.exercise = folder.name
        self.unfinished = 0
        parser = argparse.ArgumentParser(description="Walk through the exercise with your own functions.")
        parser.add_argument("--data", type=Path, metavar="DIR", help="read the data files from here")
        parser.add_argument(
            "--save", type=Path, metavar="DIR", help="save the figures here, rather than show them"
        )
        options, _ = parser.parse_known_args(arguments)  # a notebook's kernel has arguments of its own
        homes = [course / "data" / self.exercise for course in (folder.parent.parent, BUILT_IN)]
        self._data: Path = options.data or next((home for home in homes if home.is_dir()), homes[0])
        self._own_data = options.data is None or options.data.resolve() in homes
        self._save: Path | None = options.save
        if not self._save and plt.get_backend().lower() == "agg":  # what matplotlib falls back to
            self._save = Path("figures")
            print(f"There is no display, so the figures are saved in {self._save.resolve()}")
        if self._save:
            plt.switch_backend("agg")
        plt.style.use(STYLE)
        np.set_printoptions(precision=6, suppress=True)

    def table(self, name: str, columns: Sequence[str]) -> np.ndarray:
        with _ending_calmly():
            return read_table(self._data / name, columns)

    def matrices(self, name: str, /, **shapes: Shape) -> list[np.ndarray]:
        """Variables of a .mat file: `X, y = lesson.matrices("a.mat", X=("m", 2), y=("m",))`."""
        with _ending_calmly():
            return read_matrices(self._data / name, **shapes)

    def file(self, name: str) -> Path:
        """The path of any other data file."""
        with _ending_calmly():
            return data_file(self._data / name)

    def refuse(self, name: str, problem: str) -> NoReturn:
        """End the walk-through, because a data file does not suit it."""
        with _ending_calmly():
            raise GraderError(f"{self._data / name}: {problem}")

    def show(
        self,
        label: str,
        value: ArrayLike,
        expect: ArrayLike | str | None = None,
        form: str = "{:.6f}",
        any_data: bool = False,
    ) -> None:
        """Print a number or a vector beside the one to expect, which may also be words.

        With --data the expectation is left out, unless it holds for `any_data`.
        """
        line = f"{label}: {_written(value, form)}"
        if expect is not None and (self._own_data or any_data):
            line += f"  (expect {_written(expect, form)})"
        print(line)

    @contextmanager
    def step(self, title: str, optional: bool = False) -> Iterator[None]:
        """An unfinished or failing function ends the step with a pointer, and the walk goes on."""
        title = f"{title} (optional)" if optional else title
        print(f"\n{title}\n{'-' * len(title)}")
        try:
            yield
        except Exception as error:
            self.unfinished += 0 if optional else 1
            print(printable(self._pointer(error)))
            plt.close("all")

    @contextmanager
    def figure(self, name: str) -> Iterator[None]:
        """Show or save what is drawn inside. A student's own show() or close() waits until then."""
        show, close = plt.show, plt.close
        vars(plt).update(dict.fromkeys(("show", "close"), lambda *_, **__: None))
        try:
            yield
        finally:
            vars(plt).update(show=show, close=close)
        self._present(name)
        plt.close("all")

    def _present(self, name: str) -> None:
        if self._save:
            with _ending_calmly():
                self._save.mkdir(parents=True, exist_ok=True)
                plt.savefig(self._save / f"{name}.png")
            print(f"Saved {self._save / name}.png")
        else:
            print("Close the figure to go on.")
            plt.show()

    def _command(self, part: str = "") -> str:
        return f"grade {self.exercise}" + (f" --part {part}" if part else "")

    def _pointer(self, error: Exception) -> str:
        frames = traceback.extract_tb(error.__traceback__)
        if isinstance(error, NotImplementedError):
            name = getattr(error, "part", frames[-1].name)
            return f"{name} is not written yet. Write it, and check it with: {self._command(name)}"
        return (
            f"This step stopped: {type(error).__name__}: {error}\nTo find the cause, run: {self._command()}"
        )


def _written(value: ArrayLike | str, form: str) -> str:
    if isinstance(value, str):
        return printable(value)
    numbers = [form.format(number) for number in np.ravel(np.asarray(value, float))]
    return numbers[0] if len(numbers) == 1 else f"[{', '.join(numbers)}]"


@contextmanager
def _ending_calmly() -> Iterator[None]:
    try:
        yield
    except (GraderError, OSError) as error:
        print(f"Error: {printable(describe(error))}", file=sys.stderr)
        sys.exit(2)
