"""Edits that borrow a piece of the reference, with its variables matched to the student's by their sorts."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, product

from grader.languages.syntax import ATOM, SUM, Node, tokens
from grader.locate.edits.code import Code, Edit, Family, names_in, span
from grader.locate.edits.expressions import fault_at
from grader.locate.edits.rewrites import is_value, roles_of
from grader.locate.edits.scope import Scope, difference
from grader.locate.edits.statements import gaps, inserted

BORROWED = 3.5
FEW_TOKENS = 5  # a longer piece has to be much like the one that it replaces
MOST_TOKENS = 12  # that differ. Pasting in the whole answer fixes any program, and so locates nothing.
# These take nothing of the student's away, so they may be longer.
MOST_INSERTED = 24  # in a missing statement
MOST_ADDED = 48  # in a missing term
MOST_MATCHINGS = 12
SIMPLE = {"assign", "do", "return"}


def propose(code: Code, statement: Node) -> Iterator[Family]:
    if model := code.guide.model:
        yield Family(BORROWED, _replacements(code, model, statement))


def additions(code: Code) -> Iterator[Family]:
    if model := code.guide.model:
        yield Family(BORROWED + 1, _additions(code, model))


def _translations(code: Code, model: Code, piece: Node, scope: Scope) -> Iterator[tuple[str, float]]:
    """A piece of the reference in the student's variables, in each way that their sorts allow."""
    own = {node.label for node in piece.walk() if node.role == "binder"}
    uses = [
        node for node in piece.walk() if node.kind == "name" and node.label in model.variables.keys() - own
    ]
    names = list(dict.fromkeys(node.label for node in uses))
    choices = product(*(_counterparts(code, model, name, scope) for name in names))
    distinct = (choice for choice in islice(choices, 200) if len({name for name, _ in choice}) == len(names))
    for choice in sorted(distinct, key=lambda choice: sum(cost for _, cost in choice))[:MOST_MATCHINGS]:
        text = model.source(piece)
        for node in sorted(uses, key=lambda node: -node.start):
            new = choice[names.index(node.label)][0]
            text = text[: node.start - piece.start] + new + text[node.end - piece.start :]
        yield text, sum(cost for _, cost in choice)


def _counterparts(code: Code, model: Code, name: str, scope: Scope) -> list[tuple[str, float]]:
    sort = model.facts.sorts.get(name, ())
    if name in model.parameters[: len(code.parameters)]:
        return [(code.parameters[model.parameters.index(name)], 0)]
    found = {
        other: 0 if other == name else 0.25 + cost + (other in code.parameters)
        for (other, _), cost in scope.like(sort).items()
        if cost < 2
    }
    pieces = (piece for piece in scope.pieces() if sort and not difference(sort, code.sort(piece)))
    found |= {code.source(piece): 1 for piece in pieces}
    found |= dict.fromkeys(_spelt_out(code, model, name), 0.5)
    return sorted(found.items(), key=lambda entry: entry[1])


def _spelt_out(code: Code, model: Code, name: str) -> Iterator[str]:
    """The reference's own formula for a variable, if it is one piece and needs only the parameters."""
    values = [
        each.parts[1] for each in model.statements if each.kind == "assign" and each.parts[0].label == name
    ]
    if len(values) == 1 and values[0].binds == ATOM:
        needed = model.variables.keys() & set(names_in(values[0]))
        if needed <= {*model.parameters} & {*code.parameters}:
            yield model.source(values[0])


def _replacements(code: Code, model: Code, statement: Node) -> Iterator[Edit]:
    scope = Scope(code, statement, statement.start)
    targets = [(node, Counter(tokens(code.source(node)))) for node in statement.walk() if _is_piece(node)]
    for piece in model.nodes:
        if not _is_piece(piece) or piece.kind in ("name", "number"):
            continue
        fitting = [(node, old) for node, old in targets if _corresponds(piece, node)]
        sums = [node for node, _ in targets if roles_of(node) & {"value", "result"} and _is_addend(piece)]
        for text, cost in _translations(code, model, piece, scope) if fitting or sums else ():
            new = Counter(tokens(text))
            for node, old in fitting:
                changed = max((new - old).total(), (old - new).total())
                is_alike = (new - old).total() <= max(FEW_TOKENS, new.total() / 2)
                if 0 < changed <= MOST_TOKENS and is_alike and not _orphans(code, node, new):
                    fault = {"test": "condition", "result": "result"}.get(node.role) or fault_at(
                        node, "expression"
                    )
                    total = BORROWED + cost + changed / 3
                    yield Edit(total, fault, (span(node),), code.replace(node, text, piece.binds))
            for node in sums if new.total() <= MOST_ADDED else ():
                whole = code.replace(node, f"{code.source(node)} + {text}", SUM)
                yield Edit(BORROWED + 1 + cost + new.total() / 12, "incomplete", (span(node),), whole)


def _is_piece(node: Node) -> bool:
    return node.kind in SIMPLE or node.kind == "keyword" or is_value(node)


def _is_addend(piece: Node) -> bool:
    parent = piece.parent
    return bool(parent and parent.label in ("+", "+=") and piece is parent.parts[1])


def _corresponds(piece: Node, node: Node) -> bool:
    if piece.kind in SIMPLE or node.kind in SIMPLE:
        return piece.kind in SIMPLE and node.kind in SIMPLE and "return" not in (piece.kind, node.kind)
    if "keyword" in (piece.kind, node.kind):
        return piece.kind == node.kind
    ours, theirs = roles_of(piece), roles_of(node)
    values = {"value", "result"}
    return piece.kind == node.kind or bool(ours & theirs - {""}) or bool(ours & values and theirs & values)


def _orphans(code: Code, node: Node, new: Counter[str]) -> bool:
    """Whether this would leave something that the student worked out unused: the work is then bypassed."""
    lost = Counter(name for name in names_in(node) if name in code.variables and name not in new)
    return any(code.reads[name] <= times and name not in code.parameters for name, times in lost.items())


def _additions(code: Code, model: Code) -> Iterator[Edit]:
    steps = [each for each in model.statements if each.kind in SIMPLE]
    for gap in gaps(code):
        scope = Scope(code, gap.neighbour, gap.offset - 1)
        for step in (each for each in steps if each.kind != "return" or gap.roles & {"end", "last"}):
            ending = ";" if model.text.startswith(";", step.end) else ""
            for text, cost in _translations(code, model, step, scope):
                if len(words := tokens(text)) <= _room_for(words):
                    yield inserted(code, gap, text + ending, BORROWED + 1 + cost + len(words) / 8)


def _room_for(words: list[str]) -> int:
    """A statement that returns, or that overwrites a variable, can take the place of the student's work."""
    overwrites = words[1:2] == ["="] and words[0] not in words[2:]
    return FEW_TOKENS + 2 if overwrites or words[0] == "return" else MOST_INSERTED
