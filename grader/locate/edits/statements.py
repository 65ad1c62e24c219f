"""Edits to whole statements: move, drop or add one, put one under a header, or keep an old value for it."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, combinations, takewhile
from typing import NamedTuple

from grader.languages.syntax import ATOM, LOOPS, Node, line_end, line_start
from grader.locate.edits.code import Code, Edit, Family, names_in, span
from grader.locate.edits.rules import Rule
from grader.locate.edits.scope import Scope

STEP = "    "
LONGEST_RUN = 4  # statements that are moved together
SHAPE_ONLY = {"len", "length", "numel", "rows", "columns", "size", "shape", "zeros_like", "empty_like"}
_ENDING = re.compile(r"[ \t]*[;,]?[ \t]*([%#].*)?\n")


class Gap(NamedTuple):
    """A place between two lines where a statement could stand."""

    offset: int
    indent: str
    owner: Node  # of the block
    neighbour: Node  # the next statement, which needs what is missing, or else the last
    roles: frozenset[str]  # step (any), start, end, last (in a block), before or after (a loop), raised
    opening: str = ""  # the `else` that has to be written first


def propose(code: Code) -> Iterator[Edit | Family]:
    places = list(gaps(code))
    for owner, block in _blocks(code):
        for first, statement in enumerate(block):
            run = list(takewhile(partial(_has_own_lines, code), block[first : first + LONGEST_RUN]))
            if run and statement in code.running:
                yield from _dropped(code, statement)
                yield from _repeated(code, statement)
                yield Family(2.5, _snapshots(code, run))
            for length in range(1, len(run) + 1):
                yield Family(min(length, 2), _moved(code, run[:length], places))
        if owner.kind in ("else", "elif"):
            yield from _clause_dropped(code, owner)
        if owner.kind == "if":
            yield from _branches_swapped(code, owner)
        if owner.kind == "for":
            yield from _counter_renamed(code, owner)
            if block[0].kind == "for":  # the loops may be nested the wrong way round
                yield Edit(3, "place", (span(owner),), code.swap(span(owner), span(block[0])))
    for gap in places:
        yield Family(3, _twins(code, gap))
        for rule in code.rules.additions:
            if rule.role in gap.roles:
                yield Family(rule.cost + code.discount, _added(code, rule, gap))


def _blocks(code: Code) -> Iterator[tuple[Node, list[Node]]]:
    """Each block that starts on a line of its own."""
    for owner in (code.tree, *code.statements):
        block = [each for each in owner.body if each in code.statements]
        if block and not code.indent(block[0]).strip():
            yield owner, block


def _has_own_lines(code: Code, statement: Node) -> bool:
    return not code.indent(statement).strip() and bool(_ENDING.match(code.text, statement.outer[1]))


def _lines(code: Code, run: list[Node]) -> tuple[int, int]:
    return line_start(code.text, run[0].start), line_end(code.text, run[-1].outer[1])


def gaps(code: Code) -> Iterator[Gap]:
    for owner, block in _blocks(code):
        indent, is_top = code.indent(block[0]), owner is code.tree
        for before, after in zip([None, *block], [*block, None], strict=True):
            if before and before.kind in ("return", "jump") and before.label != "pass":
                break
            roles = {
                "step": True,
                "start": is_top and not before,
                "end": is_top and not after,
                "last": not after and not is_top,
                "after": before and before.kind in LOOPS,
                "before": after and after.kind in LOOPS,
                "raised": after and any(code.is_undefined(node, after) for node in after.walk()),
            }
            if code.ran(before or block[0]) and (not before or _ENDING.match(code.text, before.outer[1])):
                offset = _lines(code, [before])[1] if before else _lines(code, block)[0]
                neighbour = after or block[-1]
                yield Gap(offset, indent, owner, neighbour, frozenset(filter(roles.get, roles)))
        if owner.kind in ("if", "elif") and owner is _last_branch(owner) and code.ran(owner):
            opening = f"{code.indent(owner)}{code.rules.dialect.otherwise}\n"
            yield Gap(_lines(code, block)[1], indent, owner, owner, frozenset(["last"]), opening)


def _last_branch(branch: Node) -> Node:
    head = branch.parent if branch.kind == "elif" and branch.parent else branch
    return [head, *head.clauses][-1]


def inserted(code: Code, gap: Gap, statement: str, cost: float) -> Edit:
    lines = "".join(f"{gap.indent}{line}\n" for line in statement.split("\n"))
    text = code.splice((gap.offset, gap.offset, gap.opening + lines))
    fault = "missing-before" if gap.offset <= gap.neighbour.start else "missing-after"
    return Edit(cost + bool(gap.opening), fault, (span(gap.neighbour),), text)


def _added(code: Code, rule: Rule, gap: Gap) -> Iterator[Edit]:
    scope = Scope(code, gap.neighbour, gap.offset - 1)
    raising = [statement for statement in code.statements if code.raised(statement)]
    unset = [node.label for each in raising for node in each.walk() if code.is_undefined(node, each)]
    unset += [
        name for each in raising for name in names_in(each) if name in code.variables.keys() - scope.names
    ]
    for replacement in rule.replacements:
        names = dict.fromkeys(unset) if "$unset" in replacement else [""]
        fillings = (scope.fillings(code.rules.template(replacement), {"_unset": (n, ATOM)}) for n in names)
        for new, cost in chain.from_iterable(fillings):
            edit = inserted(code, gap, new, rule.cost + cost)
            if rule.fault != "missing":  # the line that raised is where it is felt
                edit = edit._replace(fault=rule.fault, marks=tuple(map(span, raising[:1])) or edit.marks)
            yield edit


def _twins(code: Code, gap: Gap) -> Iterator[Edit]:
    """What the line before does to one variable may have to be done to another too."""
    last = max((each for each in gap.owner.body if each.start < gap.offset), key=span, default=None)
    if last and last.kind == "assign" and (name := code.written(last.parts[0])) and not gap.opening:
        line = code.text[slice(*_lines(code, [last]))].strip()
        for (other, _), cost in Scope(code, last, last.start).like(code.facts.sorts.get(name, ())).items():
            if other not in (name, *code.parameters):
                yield inserted(code, gap, re.sub(rf"\b{name}\b", other, line), 3 + max(cost, 0))


def _counter_renamed(code: Code, loop: Node) -> Iterator[Edit]:
    """A loop may overwrite a variable that is still needed, such as an outer loop's counter."""
    counter = loop.parts[0]
    if code.variables.get(counter.label, loop.end) < loop.start:
        inside = (node for each in loop.statements() for node in each.walk() if node.kind == "name")
        uses = [counter, *(node for node in inside if node.label == counter.label)]
        yield Edit(2.5, "variable", (span(counter),), code.splice(*((*span(use), "inner") for use in uses)))


def _removal(code: Code, run: list[Node]) -> tuple[int, int, str]:
    """The change that takes statements out. An `else` goes with its last statement."""
    (start, end), owner = _lines(code, run), run[0].parent
    if not owner or len(owner.body) > len(run):
        return start, end, ""
    if owner.kind == "else":
        return line_start(code.text, owner.start), end, ""
    filler = code.rules.dialect.empty_block
    return start, end, filler and f"{code.indent(run[0])}{filler}\n"


def _dropped(code: Code, statement: Node) -> Iterator[Edit]:
    mark = (span(statement),)
    yield Edit(4 if statement.body else 2.75, "extra", mark, code.splice(_removal(code, [statement])))
    if statement.body and statement.body[0].start >= line_end(code.text, statement.end):
        for branch in (statement, *statement.clauses):
            if branch.body:
                inner = _shifted(code, branch.body, code.indent(statement))
                yield Edit(3.5, "extra", mark, code.splice((*_lines(code, [statement]), inner)))


def _repeated(code: Code, statement: Node) -> Iterator[Edit]:
    """Put a loop inside another, for work that one pass does not finish."""
    for rule in code.rules.additions:
        if rule.role == "around" and statement.kind in LOOPS:
            indent, scope = code.indent(statement), Scope(code, statement, statement.start)
            for header, cost in scope.fillings(code.rules.template(f"{rule.replacements[0]} pass"), {}):
                new = f"{indent}{header.removesuffix(' pass')}\n{_shifted(code, [statement], indent + STEP)}"
                text = code.splice((*_lines(code, [statement]), new))
                yield Edit(rule.cost + cost, rule.fault, (span(statement),), text)


def _clause_dropped(code: Code, clause: Node) -> Iterator[Edit]:
    lines = line_start(code.text, clause.start), _lines(code, clause.body)[1]
    if any(map(code.ran, clause.body)):
        yield Edit(3.5, "extra", (span(clause),), code.splice((*lines, "")))


def _branches_swapped(code: Code, head: Node) -> Iterator[Edit]:
    """A condition may have to be asked before another, or two branches may have each other's work."""
    branches = [branch for branch in (head, *head.clauses) if branch.body]
    for one, other in combinations(branches, 2):
        spans = [(each.body[0].start, each.body[-1].outer[1]) for each in (one, other)]
        yield Edit(3.5, "condition", (span(one),), code.swap(*spans))
        if other.parts and one.parts:
            spans = [(each.parts[0].outer[0], each.body[-1].outer[1]) for each in (one, other)]
            yield Edit(3.5, "place", (span(other),), code.swap(*spans))


def _shifted(code: Code, run: list[Node], indent: str) -> str:
    old, lines = code.indent(run[0]), code.text[slice(*_lines(code, run))].splitlines(keepends=True)
    return "".join(indent + line.removeprefix(old) if line.strip() else line for line in lines)


def _moved(code: Code, run: list[Node], places: list[Gap]) -> Iterator[Edit]:
    removal = start, end, _ = _removal(code, run)
    has_run = any(map(code.ran, run))
    for gap in places:
        if gap.owner in run or any(each in run for each in gap.owner.ancestors()) or start < gap.offset < end:
            continue
        low, high = min(gap.offset, end), max(gap.offset, start)
        passed = sum(low <= each.start < high for each in code.statements)
        if (gap.owner is run[0].parent and not passed) or (len(run) > 1 and passed > 1):
            continue
        cost = 1 if not passed else min(2 + passed / 4, 4) + (gap.offset < start) / 8
        cost += (len(run) > 1) + bool(run[0].body) + (0 if has_run else 1) + bool(gap.opening)
        text = code.splice(removal, (gap.offset, gap.offset, gap.opening + _shifted(code, run, gap.indent)))
        yield Edit(cost, "place", (span(run[0]),), text)


def _snapshots(code: Code, run: list[Node]) -> Iterator[Edit]:
    """Let the statements after a change, or the later rounds of a loop, read a variable as it was before."""
    first = run[0]
    changes = [node for each in (first, *first.statements()) for node in each.walk() if node.role == "target"]
    start = _lines(code, run)[0]
    for name in dict.fromkeys(filter(None, map(code.written, changes))):
        stale: list[Node] = []
        for statement in run if first.kind in LOOPS else run[1:]:
            more = [node for each in (statement, *statement.statements()) for node in _reads(each, name)]
            stale += more
            for form in code.rules.snapshots if more and name in code.facts.sorts else ():
                keep = start, start, f"{code.indent(first)}{form.replace('$a', name)}\n"
                text = code.splice(keep, *((node.start, node.end, "old") for node in stale))
                yield Edit(2.5, "stale", (span(min(stale, key=_innocence)),), text)


def _innocence(read: Node) -> int:
    """A changed variable most likely has the same size, and any one item of it may well be the same."""
    user = read.parent or read
    callee = user.parts[0] if user.kind == "call" else user
    if callee is not read and callee.label in SHAPE_ONLY:
        return 2
    return user.kind == "index"


def _reads(statement: Node, name: str) -> Iterator[Node]:
    for part in statement.parts:
        if part.role != "target":
            yield from (node for node in part.walk() if node.kind == "name" and node.label == name)
