"""Propose small edits to one function, the likeliest first."""

import heapq
from collections.abc import Iterator
from itertools import count

from grader.locate.edits import borrowing, expressions, rewrites, statements
from grader.locate.edits.code import Code, Edit, Family

PROPOSERS = (expressions.propose, rewrites.propose, statements.propose, borrowing.propose)


def propose(code: Code) -> Iterator[Edit]:
    """There are thousands, and a search seldom needs them all, so a family is made only when it is due."""
    order = count()
    heap: list[tuple[float, int, Edit | Family]] = [
        (each.cost, next(order), each) for proposer in PROPOSERS for each in proposer(code)
    ]
    heapq.heapify(heap)
    while heap:
        *_, first = heapq.heappop(heap)
        if isinstance(first, Edit):
            yield first
        else:
            for edit in first.edits:
                heapq.heappush(heap, (edit.cost, next(order), edit))
