"""Propose small edits to one function, the likeliest first."""

import heapq
import math
import re
from collections.abc import Iterator
from itertools import count

from grader.locate.edits import borrowing, expressions, rewrites, statements
from grader.locate.edits.code import Code, Edit, Family

TRUSTED = 1.5  # added to the cost of changing a statement whose value looks right
RAISED = -0.25  # and of changing one that raised an error
PIECE_PROPOSERS = (expressions.propose, rewrites.propose, borrowing.propose)
FUNCTION_PROPOSERS = (statements.propose, expressions.everywhere, borrowing.additions)


def propose(code: Code) -> Iterator[Edit]:
    """There are thousands, and a search seldom needs them all, so a family is made only when it is due."""
    heap: list[tuple[float, float, int, float, Edit | Family]] = []
    order = count()

    def add(each: Edit | Family, extra: float) -> None:
        # Something left out is missed last where it could still go in, so later lines come first.
        lateness = each.marks[0][0] if isinstance(each, Edit) else math.inf
        heapq.heappush(heap, (each.cost + extra, -lateness, next(order), extra, each))

    for statement in code.running:
        for each in (each for proposer in PIECE_PROPOSERS for each in proposer(code, statement)):
            # A missing copy has the right value, until later.
            trust = 0 if each.fault == "copy" else TRUSTED * code.trust.get(statement, 0)
            add(each, RAISED if code.raised(statement) else trust)
    for each in (each for proposer in FUNCTION_PROPOSERS for each in proposer(code)):
        add(each, 0)
    pointless = len(code.rules.pointless.findall(code.text))
    while heap:
        cost, *_, extra, first = heapq.heappop(heap)
        if isinstance(first, Family):
            for edit in first.edits:
                add(edit, extra)
        elif len(code.rules.pointless.findall(first.text)) <= pointless:
            yield first._replace(cost=cost, text=_with_imports(code, first.text))


def _with_imports(code: Code, text: str) -> str:
    """An edit may be the first to call a function of the exercise."""
    for name, line in code.missing_imports.items():
        if re.search(rf"\b{name}\(", text):
            start = text.index("\n", code.tree.end) + 1
            text = f"{text[:start]}{code.indent(code.statements[0])}{line}\n{text[start:]}"
    return text
