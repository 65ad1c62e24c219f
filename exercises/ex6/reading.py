"""What the two walk-throughs share. There is nothing to fill in here."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from grader.lesson import Lesson


def read_examples(
    lesson: "Lesson", name: str, suffix: str = "", features: int = 2
) -> tuple[np.ndarray, np.ndarray]:
    """X and y from a data file. With the suffix "val", they are Xval and yval."""
    X, y = lesson.matrices(name, **{f"X{suffix}": ("m", features), f"y{suffix}": ("m",)})
    if set(y) != {0, 1}:
        lesson.refuse(name, f"y{suffix} must hold both 0 and 1, and nothing else. Change its labels.")
    return X, y.astype(int)
