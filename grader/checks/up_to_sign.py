import numpy as np

from grader.checks.base import Flaw, Target
from grader.checks.close import Close
from grader.values.kinds import Value
from grader.values.numbers import as_numbers, fitted, inexact


class UpToSign(Close):
    """Each column may have either sign, as an eigenvector may. A vector counts as one column."""

    def expect(self, output: Value, arguments: object) -> Value:
        if not isinstance(as_numbers(output), np.ndarray):
            raise ValueError("UpToSign() is for an output that is numbers")
        return as_numbers(output)

    def flaw(self, got: Value, target: Target) -> Flaw | None:
        return super().flaw(_aligned(got, target.value), target)

    def compare(self, ours: Value, theirs: Value, target: Target) -> tuple[bool, float]:
        return super().compare(ours, _aligned(theirs, ours), target)


def _aligned(got: Value, expected: Value) -> Value:
    """`got` with each column turned the way that the expected one points."""
    if not isinstance(expected, np.ndarray) or (array := fitted(got, expected)) is None:
        return got
    with np.errstate(all="ignore"):
        overlap = np.atleast_1d(inexact(array) * np.conj(inexact(expected))).sum(axis=0)
        if expected.dtype.kind == "c":  # where a sign is any factor of size 1
            return array * np.exp(-1j * np.angle(overlap))
    return np.where(overlap.real < 0, -inexact(array), array)
