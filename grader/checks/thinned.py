import numpy as np

from grader.checks.base import Flaw, Target
from grader.checks.close import TOLERANCE, Close
from grader.values.kinds import Value


class Thinned(Close):
    """A table with a row for each step. Its one `column`, at every step or every few, will also do."""

    def __init__(self, column: int, tolerance: float = TOLERANCE) -> None:
        super().__init__(tolerance)
        self.column = column

    def flaw(self, got: Value, target: Target) -> Flaw | None:
        flaw = super().flaw(got, target)
        if flaw and isinstance(got, np.ndarray) and got.size and got.squeeze().ndim <= 1:
            column = np.atleast_2d(target.value)[:, self.column]
            samples = (column[::stride] for stride in _strides(len(column), got.size))
            if any(Close.flaw(self, got, target._replace(value=sample)) is None for sample in samples):
                return None
        return flaw


def _strides(steps: int, kept: int) -> range:
    """The strides that keep this many of the steps, starting with the first."""
    longest = (steps - 1) // (kept - 1) if kept > 1 else steps
    return range(-(-steps // kept), longest + 1)
