import numpy as np

from grader.checks.base import Flaw, Target
from grader.checks.close import Close
from grader.values.kinds import Value
from grader.values.numbers import fitted, inexact, largest
from grader.values.showing import show


class AnyOrder(Close):
    """The rows or items may come in any order, but each must come as often as it should."""

    def flaw(self, got: Value, target: Target) -> Flaw | None:
        flaw = super().flaw(self._reordered(got, target), target)
        if flaw and flaw.path:  # a position says nothing here
            return Flaw(f"lacks {show(target.value[flaw.path[0]])}, or has it too few times")
        return flaw

    def compare(self, ours: Value, theirs: Value, target: Target) -> tuple[bool, float]:
        return super().compare(ours, self._reordered(theirs, target._replace(value=ours)), target)

    def _reordered(self, got: Value, target: Target) -> Value:
        """`got` in the order that is most like the expected one."""
        expected = target.value
        if isinstance(expected, np.ndarray) and expected.ndim and expected.size:
            array = fitted(list(got) if isinstance(got, set) else got, expected)
            return got if array is None else array[self._order_of_rows(array, target)]
        if isinstance(expected, list | tuple) and type(got) is type(expected) and len(got) == len(expected):
            return type(got)(got[n] for n in self._order_of_items(got, target))
        return got

    def _order_of_rows(self, got: np.ndarray, target: Target) -> list[int]:
        rows, wanted = (inexact(array).reshape(len(array), -1) for array in (got, target.value))
        room = max(self.tolerance * largest(wanted), target.noise)
        is_free = np.ones(len(rows), bool)
        matches = {}
        for place, row in enumerate(wanted):
            with np.errstate(all="ignore"):
                gaps = np.where(rows == row, 0, abs(rows - row)).max(axis=1)
            nearest = int(np.argmin(np.where(is_free & (gaps <= room), gaps, np.inf)))
            if is_free[nearest] and gaps[nearest] <= room:
                matches[place], is_free[nearest] = nearest, False
        return _completed(matches, len(rows))

    def _order_of_items(self, got: Value, target: Target) -> list[int]:
        # Sorted alike, so that the match is nearly always the first item tried.
        free = sorted(range(len(got)), key=lambda n: show(got[n]))
        matches = {}
        for place in sorted(range(len(got)), key=lambda n: show(target.value[n])):
            wanted = target._replace(value=target.value[place])
            match = next((n for n in free if Close.flaw(self, got[n], wanted) is None), None)
            if match is not None:
                matches[place] = match
                free.remove(match)
        return _completed(matches, len(got))


def _completed(matches: dict[int, int], count: int) -> list[int]:
    """An order with the matched items in their places, and the others in the places that are left."""
    others = iter(sorted(set(range(count)) - set(matches.values())))
    return [matches[place] if place in matches else next(others) for place in range(count)]
