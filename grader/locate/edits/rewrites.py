"""Edits that follow a rule of the language's table: find its pattern, and put a replacement there."""

from collections.abc import Iterator

from grader.languages.syntax import ATOM, COMPARISONS, PRODUCT, SUM, Node
from grader.locate.edits.code import Code, Edit, Family, names_in, span
from grader.locate.edits.rules import Piece, Rule, is_hole, pool_of
from grader.locate.edits.scope import SORTS, Scope

PASSED_ON = 1.25  # a variable that is just returned was worked out elsewhere, and that is the line to show
NOT_VALUES = {"assign", "do", "return", "jump", "if", "elif", "else", "for", "while", "block", "function"}
NOT_VALUES |= {"keyword", "slice"}


def propose(code: Code, statement: Node) -> Iterator[Family]:
    scope = Scope(code, statement, statement.start)
    for node in statement.walk():
        roles = roles_of(node)
        general = [rule for rule in code.rules.by_kind[""] if is_value(node) or rule.role == "alone"]
        for rule in (*code.rules.by_kind[node.kind], *general):
            found: dict[str, Piece] = {}
            if rule.pattern and rule.role in roles and _matches(code, rule.pattern, node, found):
                if rule.fault != "result" and node.kind == "name" and "result" in roles:
                    rule = rule._replace(cost=rule.cost + PASSED_ON)
                yield Family(
                    rule.cost + code.discount, _edits(code, rule, node, statement, found, scope), rule.fault
                )


def is_value(node: Node) -> bool:
    is_library = (
        node.parent and node.parent.kind == "attribute" and node.label in ("np", "numpy", "math", "plt")
    )
    is_alone = node.parent and node.parent.kind == "do" and node.kind == "call"
    is_other = node.kind in NOT_VALUES or node.role in ("target", "binder", "callee")
    return not (is_library or is_alone or is_other or (node.kind == "word" and node.label in (":", "~")))


def roles_of(node: Node) -> set[str]:
    """Beside its own: a `term` is a whole product, and a `sum` is a whole sum, of one term or more."""
    roles, parent = {"", node.role}, node.parent
    if parent and parent.kind == "do":
        return {"", "alone"}
    if node.role == "loop" or not parent or node.kind in ("tuple", "list", "text", "word"):
        return roles
    if parent.role == "result" and parent.kind == "tuple":
        roles.add("result")
    is_operand = parent.kind == "binary" and not node.is_bracketed
    is_whole = node.role in ("value", "result", "argument") or node.is_bracketed
    if (
        is_whole
        or parent.kind in ("tuple", "list")
        or (parent.kind == "attribute" and parent.role == "callee")
    ):
        roles |= {"term", "sum"}
    elif is_operand and parent.binds == SUM:
        roles.add("term")
    elif is_operand and parent.binds == PRODUCT:
        roles.add("factor")
    elif parent.label in COMPARISONS:
        roles.add("side")
    return roles


def _matches(code: Code, pattern: Node, node: Node, found: dict[str, Piece]) -> bool:
    if is_hole(pattern):
        piece = code.source(node), node.binds
        return _fits(code, pool_of(pattern.label), node) and found.setdefault(pattern.label, piece) == piece
    if (pattern.kind, pattern.label) != (node.kind, node.label):
        return False
    wanted, parts = pattern.parts, node.parts
    if wanted and wanted[-1].label == "_rest":
        wanted, parts, rest = wanted[:-1], parts[: len(wanted) - 1], parts[len(wanted) - 1 :]
        found["_rest"] = code.text[rest[0].outer[0] : rest[-1].outer[1]] if rest else "", ATOM
    return len(wanted) == len(parts) and all(
        _matches(code, one, other, found) for one, other in zip(wanted, parts, strict=True)
    )


def _fits(code: Code, word: str, node: Node) -> bool:
    if word in code.rules.callees:
        return node.kind in ("name", "attribute") and node.label in code.rules.callees[word]
    if node.kind in ("keyword", "slice"):
        return False
    if word == "name":
        return node.kind == "name"
    if word == "counter":
        loops = (each for each in node.ancestors() if each.kind == "for")
        return (
            node.kind == "name"
            and code.sort(node) == ("whole",)
            and any(node.label in names_in(each.parts[0]) for each in loops)
        )
    if word == "literal":
        return node.kind in ("number", "word", "text") or (node.kind in ("list", "tuple") and not node.parts)
    sort = code.sort(node)
    return word not in SORTS or not sort or sort[0] in SORTS[word]


def _edits(
    code: Code, rule: Rule, node: Node, statement: Node, found: dict[str, Piece], scope: Scope
) -> Iterator[Edit]:
    newline = "\n" + code.indent(statement)
    for replacement in rule.replacements:
        template = code.rules.template(replacement)
        for new, cost in scope.fillings(template, found):
            text = code.replace(node, new.replace("\n", newline), template.binds)
            yield Edit(rule.cost + cost, rule.fault, (span(node),), text)
