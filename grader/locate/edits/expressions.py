"""Edits to an expression that are alike in every language: words, numbers, variables, order and brackets."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations, pairwise

from grader.languages.syntax import ATOM, COMPARISONS, LOGIC, PREFIX, SUM, Node
from grader.locate.edits.code import Code, Edit, Family, names_in, span
from grader.locate.edits.rewrites import is_value
from grader.locate.edits.scope import Scope, difference

SYMMETRIC = {"+", ".*", "==", "!=", "~=", "<", "<=", ">", ">="}
LONGEST_CHAIN = 9
EVERYWHERE = 1.25  # the extra cost of making one change in several places


def propose(code: Code, statement: Node) -> Iterator[Edit | Family]:
    for node in statement.walk():
        yield from _confused(code, node)
        if node.kind == "number":
            yield from _numbers(code, node)
        if is_value(node) or (node.kind == "name" and node.role in ("target", "callee")):
            yield Family(
                _cost_of_variable(code, node, statement) + code.discount, _variables(code, node, statement)
            )
        if node.parts and node is not statement:
            yield Family(2, _reordered(code, node))
            yield Family(1.5, _shortened(code, node))
        if node.kind == "binary":
            yield Family(1.5, _rebracketed(code, node))
    yield Family(2.5, _repeated(code, list(statement.walk()), statement))
    yield from _updated(code, statement)


def everywhere(code: Code) -> Iterator[Family]:
    yield Family(2.5, _repeated(code, code.nodes, None))


def fault_at(node: Node, otherwise: str) -> str:
    """Where a piece stands often says more than what it is."""
    for each in (node, *node.ancestors()):
        if each.role == "loop" or each.kind == "while":
            return "range"
        if each.role == "index":
            return "index"
        if each.kind == "keyword" and each.label == "axis":
            return "axis"
        if each.kind in ("assign", "do", "return", "if", "elif"):
            break
    return otherwise


def _relabel(code: Code, node: Node, new: str) -> tuple[int, int, str]:
    """The change that gives a node another operator or name."""
    if node.kind in ("binary", "assign"):
        start, end = node.parts[0].outer[1], node.parts[1].outer[0]
        gap = code.text[start:end]
        return (
            start,
            end,
            f" {new} " if new[0].isalpha() or node.label not in gap else gap.replace(node.label, new, 1),
        )
    if node.kind == "attribute":
        return node.end - len(node.label), node.end, new
    return node.start, node.start + len(node.label), new


def _confused(code: Code, node: Node) -> Iterator[Edit]:
    if node.kind == "prefix" or node.label in code.variables:
        return
    word = node.label or node.kind
    for other, cost in code.rules.confused.get(word, {}).items():
        change = _relabel(code, node, other) if node.label else (node.start, node.start + len(word), other)
        yield Edit(cost, _fault_of_word(node), (span(node),), code.splice(change))


def _fault_of_word(node: Node) -> str:
    if node.kind == "binary":
        fault = (
            "comparison" if node.label in COMPARISONS else "condition" if node.label in LOGIC else "operator"
        )
        return fault_at(node, fault)
    faults = {
        "assign": "update",
        "name": "function",
        "attribute": "function",
        "word": "expression",
        "keyword": "arguments",
    }
    return faults.get(node.kind, "place")


def _other_numbers(node: Node) -> dict[str, float]:
    if not node.label.isdigit():
        return {"0": 3, "1": 3, "0.5": 2.5, "2": 3}
    value = int(node.label)
    if value == 1 and node.parent and node.parent.binds == SUM and node is node.parent.parts[1]:
        return {"2": 2.5}  # adding 0 is dropping the term
    near = {str(value + 1): 1.5, str(value - 1): 1.5 if value else 2.5}
    return {"0": 2.5, "1": 2.5, "2": 3, "-1": 3, "0.5": 3.5} | near


def _numbers(code: Code, node: Node) -> Iterator[Edit]:
    for other, cost in _other_numbers(node).items():
        fault = "start" if node.role == "value" else fault_at(node, "number")
        yield Edit(cost, fault, (span(node),), code.replace(node, other, PREFIX))


def _cost_of_variable(code: Code, node: Node, statement: Node) -> float:
    if node.kind == "name":
        if node.role == "target":
            return 1.25 if node.label in code.unused else 3
        return 1 if code.is_undefined(node, statement) else 2
    if node.kind == "number" and node.role == "value":
        return 1.75
    return min(2.75 + len(list(node.walk())) / 2, 6)


def _variables(code: Code, node: Node, statement: Node) -> Iterator[Edit]:
    """Another variable in a piece's place, or else another piece that the student has written."""
    scope, sort = Scope(code, statement, statement.start), code.sort(node)
    is_undefined = code.is_undefined(node, statement)
    if node.role == "callee" and node.label not in code.variables:
        for name in code.guide.helpers:
            yield Edit(2.5, "function", (span(node),), code.replace(node, name, ATOM))
        known = [*code.rules.confused, *code.facts.sorts, *code.parameters]
        for name in get_close_matches(node.label, known) if is_undefined else ():
            yield Edit(1.5, "function", (span(node),), code.replace(node, name, ATOM))
        return
    cost = _cost_of_variable(code, node, statement)
    fault = "variable" if node.kind == "name" else fault_at(node, "expression")
    for (name, _), extra in scope.like(sort).items():
        yield Edit(cost + extra, fault, (span(node),), code.replace(node, name, ATOM))
    if node.kind == "name" and node.role == "argument" and sort in (("whole",), ("real",)):
        yield from (Edit(3, "arguments", (span(node),), code.replace(node, each, ATOM)) for each in "01")
    if len(list(node.walk())) <= 4 and node.role != "target":
        for piece in scope.pieces():
            text = code.replace(node, code.source(piece), piece.binds)
            cost = 3.75 + difference(sort, code.sort(piece))
            yield Edit(cost, fault_at(node, "expression"), (span(node),), text)


def _reordered(code: Code, node: Node) -> Iterator[Edit]:
    if node.kind in ("other", "slice") or node.label in SYMMETRIC or node.role == "binder":
        items = node.parts if node.role == "binder" else []
    else:
        items = node.parts[1:] if node.kind in ("call", "index") else node.parts
    for one, other in combinations([item for item in items[:8] if item.kind != "keyword"], 2):
        first, second = (code.text[slice(*item.outer)] for item in (one, other))
        if node.kind == "binary" and one.binds < other.needs and not one.is_bracketed:
            first = f"({first})"
        yield Edit(2, "order", (span(node),), code.splice((*one.outer, second), (*other.outer, first)))


def _shortened(code: Code, node: Node) -> Iterator[Edit]:
    """Keep one part in place of the whole, or drop one from a list."""
    if node.role in ("callee", "binder") or node.kind in ("keyword", "slice"):
        return
    kept = node.parts[:1] if node.kind == "index" else node.parts
    if node.kind == "call":
        kept = node.parts[1:] + (node.parts[0].parts if node.parts[0].kind == "attribute" else [])
    size = len(list(node.walk()))
    for part in kept:
        if part.kind != "keyword" and is_value(part):
            cost = 1.5 + min((size - len(list(part.walk()))) / 4, 3)
            fault = "sign" if node.kind == "prefix" and node.label == "-" else fault_at(node, "extra")
            yield Edit(cost, fault, (span(node),), code.replace(node, code.source(part), part.binds))
    items = {"call": node.parts[1:], "index": node.parts[1:], "list": node.parts, "tuple": node.parts}.get(
        node.kind, []
    )
    for before, item in pairwise(items):
        yield Edit(3, "extra", (span(node),), code.splice((before.outer[1], item.outer[1], "")))
        yield Edit(3.5, "extra", (span(node),), code.splice((before.outer[0], item.outer[0], "")))
    if len(items) == 1 and node.kind == "call":
        yield Edit(3, "arguments", (span(node),), code.splice((*items[0].outer, "")))


def _operands(node: Node, top: Node) -> list[Node]:
    if node.kind != "binary" or (node.is_bracketed and node is not top):
        return [node]
    return [operand for part in node.parts for operand in _operands(part, top)]


def _rebracketed(code: Code, node: Node) -> Iterator[Edit]:
    """Add, drop or move a bracket in a run of operators."""
    if node.parent and node.parent.kind == "binary" and not node.is_bracketed:
        return
    operands = _operands(node, node)[:LONGEST_CHAIN]

    def edit(cost: float, *changes: tuple[int, int, str]) -> Edit:
        return Edit(cost, "brackets", (span(node),), code.splice(*changes))

    natural = {span(each) for each in node.walk()}
    for first, last in combinations(operands, 2):
        start, end = first.outer[0], last.outer[1]
        if (start, end) not in natural:
            yield edit(1.5, (start, start, "("), (end, end, ")"))
        if first.kind == "prefix" and not first.is_bracketed:
            yield edit(2, (start + 1, start + 1, "("), (end, end, ")"))
        if first.is_bracketed or first.kind == "call":
            yield edit(2, (first.outer[1] - 1, first.outer[1], ""), (end, end, ")"))
        if last.kind == "call" and not last.is_bracketed and len(last.parts) == 2:
            head = last.start, last.parts[1].outer[0]
            yield edit(2.25, (start, start, code.text[slice(*head)]), (*head, ""))
        if last.is_bracketed:
            yield edit(2, (start, start, "("), (last.outer[0], last.outer[0] + 1, ""))
    for operand in operands:
        start, end = operand.outer
        if operand.is_bracketed:
            yield edit(2, (start, start + 1, ""), (end - 1, end, ""))
    yield from _closed_early(code, node, operands)


def _closed_early(code: Code, node: Node, operands: list[Node]) -> Iterator[Edit]:
    """Move the bracket that ends this run, or the one that starts it, into it."""
    start, end = node.start - 1, node.end
    if code.text[end] != ")":
        return
    for before, after in pairwise(operands):
        changes = [[(before.outer[1], before.outer[1], ")"), (end, end + 1, "")]]
        if node.is_bracketed and code.text[start] == "(":
            changes.append([(start, start + 1, ""), (after.outer[0], after.outer[0], "(")])
        elif (call := node.parent) and call.kind == "call" and node is call.parts[1]:
            head = call.start, node.start
            changes.append([(*head, ""), (after.outer[0], after.outer[0], code.text[slice(*head)])])
        for each in changes:
            yield Edit(2, "brackets", (span(node),), code.splice(*each))


def _updated(code: Code, statement: Node) -> Iterator[Edit]:
    """Use the variables that started from the parameters, in place of those parameters."""
    heirs: dict[str, str] = {}
    for each in code.statements:
        if each.kind == "assign" and each.end < statement.start:
            sources = [name for name in names_in(each.parts[-1]) if name in code.parameters]
            if len(targets := list(names_in(each.parts[0]))) == len(sources):
                heirs |= dict(zip(sources, targets, strict=True))
    uses = [node for node in statement.walk() if node.kind == "name" and node.label in heirs]
    if len(uses) > 1:
        text = code.splice(*((*span(use), heirs[use.label]) for use in uses))
        yield Edit(2.5, "variable", (span(uses[0]),), text)


def _repeated(code: Code, nodes: list[Node], statement: Node | None) -> Iterator[Edit]:
    """One mistake made in several places, or two things taken for each other: in a statement, or in all."""
    groups = defaultdict[tuple[str, str], list[Node]](list)
    for node in nodes:
        is_position = node.kind == "number" and node.role in ("index", "argument")
        if is_position or node.kind in ("name", "word", "binary", "attribute"):
            groups[node.kind, node.label].append(node)
    for (kind, label), group in groups.items():
        for other, cost in _alternatives(code, group[0], statement).items():
            changes, rivals = [_relabel(code, node, other) for node in group], groups.get((kind, other), [])
            fault = {"name": "variable", "number": fault_at(group[0], "number")}.get(kind) or _fault_of_word(
                group[0]
            )
            if len(group) > 1:
                yield Edit(cost + EVERYWHERE, fault, tuple(map(span, group)), code.splice(*changes))
            if rivals and label < other and (statement or kind != "name"):
                changes += [_relabel(code, node, label) for node in rivals]
                yield Edit(
                    cost + EVERYWHERE, "order", tuple(map(span, group + rivals)), code.splice(*changes)
                )


def _alternatives(code: Code, node: Node, statement: Node | None) -> dict[str, float]:
    if node.kind == "number":
        return {other: cost for other, cost in _other_numbers(node).items() if cost < 2}
    if node.kind != "name" or node.role == "callee":
        return {other: cost + 0.5 for other, cost in code.rules.confused.get(node.label, {}).items()}
    if not is_value(node) and node.role != "target":
        return {}
    if statement:
        return {
            name: 2 + cost
            for (name, _), cost in Scope(code, statement, statement.start).like(code.sort(node)).items()
        }
    if node.label not in code.variables and node.label not in code.facts.sorts:
        return dict.fromkeys(code.variables, 1.25)
    return {}
