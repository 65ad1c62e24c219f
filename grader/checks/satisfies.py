from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from grader.checks.base import Check, Flaw, Target, require
from grader.checks.close import Close
from grader.errors import GraderError
from grader.values.kinds import Value
from grader.values.numbers import fitted, inexact


class Satisfies(Check):
    """Any output for which `test(output, *arguments)` holds. `meaning` is what the student reads.

    A handout carries the test only if it is `public`, which says that it gives nothing away.
    """

    def __init__(self, test: Callable[..., Any] | None, meaning: str, public: bool = False) -> None:
        require(test is None or callable(test), "Satisfies(test, meaning) takes a function first")
        require(isinstance(meaning, str), "Satisfies(test, meaning) takes a text second")
        self.test, self.meaning, self.public = test, meaning.rstrip("."), public

    def expect(self, output: Value, arguments: tuple[Value, ...]) -> Value:
        if self.test and not self.test(_as_given(output, output), *deepcopy(arguments)):
            raise ValueError(f"the reference's own answer fails the test that {self.meaning}")
        return output

    def flaw(self, got: Value, target: Target) -> Flaw | None:
        if not self.test:  # a handout that does not carry it
            is_known = Close().flaw(got, target) is None
            return None if is_known else Flaw(f"has to be such that {self.meaning}", is_certain=False)
        try:
            with np.errstate(all="ignore"):
                if self.test(_as_given(got, target.value), *deepcopy(target.arguments)):
                    return None
        except GraderError:
            raise
        except Exception:  # a test need not guard against everything that can come back
            pass
        return Flaw(f"does not meet the rule: {self.meaning}")

    def compare(self, ours: Value, theirs: Value, target: Target) -> tuple[bool, float]:
        agree = self.flaw(ours, target) is None and self.flaw(theirs, target) is None
        return agree, 0 if agree else np.inf

    def describe_target(self, target: Target, show: Callable[[Value], str]) -> str:
        return f"anything such that {self.meaning}"

    def settings(self) -> dict[str, Any]:
        return {"test": self.test if self.public else None, "meaning": self.meaning}


def _as_given(got: Value, expected: Value) -> Value:
    """Numbers reach a test in the reference's shape, and as floats unless they are whole like its own."""
    if not isinstance(expected, np.ndarray) or not isinstance(got, np.ndarray):
        return deepcopy(got)
    array = fitted(got, expected)
    if array is None:
        array = got.ravel() if expected.ndim == 1 and got.squeeze().ndim <= 1 else got
    is_whole = expected.dtype.kind in "iu" and array.dtype.kind != "c" and (array % 1 == 0).all()
    array = array.astype(int) if is_whole else inexact(array).copy()
    return array.item() if array.ndim == 0 else array
