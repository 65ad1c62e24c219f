"""Read Python into the tree that the search for the faulty line edits."""

import ast
import warnings
from itertools import accumulate

from grader.languages.python.source import parse as parse_file
from grader.languages.syntax import ATOM, POWER, PREFIX, PRODUCT, SUM, Function, Node

NOT, COMPARISON = 5, 6
OPERATORS: dict[type[ast.AST], tuple[str, int]] = {
    ast.Or: ("or", 3),
    ast.And: ("and", 4),
    ast.Not: ("not", NOT),
    ast.Lt: ("<", COMPARISON),
    ast.LtE: ("<=", COMPARISON),
    ast.Gt: (">", COMPARISON),
    ast.GtE: (">=", COMPARISON),
    ast.Eq: ("==", COMPARISON),
    ast.NotEq: ("!=", COMPARISON),
    ast.In: ("in", COMPARISON),
    ast.NotIn: ("not in", COMPARISON),
    ast.Is: ("is", COMPARISON),
    ast.IsNot: ("is not", COMPARISON),
    ast.BitOr: ("|", 7),
    ast.BitXor: ("^", 8),
    ast.BitAnd: ("&", 9),
    ast.LShift: ("<<", 10),
    ast.RShift: (">>", 10),
    ast.Add: ("+", SUM),
    ast.Sub: ("-", SUM),
    ast.Mult: ("*", PRODUCT),
    ast.Div: ("/", PRODUCT),
    ast.FloorDiv: ("//", PRODUCT),
    ast.Mod: ("%", PRODUCT),
    ast.MatMult: ("@", PRODUCT),
    ast.USub: ("-", PREFIX),
    ast.UAdd: ("+", PREFIX),
    ast.Invert: ("~", PREFIX),
    ast.Pow: ("**", POWER),
}


def functions(file: str, text: str) -> list[Function]:
    """The functions and methods at the top of a file. Of two with one name, the last counts."""
    lines, found = text.split("\n"), {}
    for node in parse_file(text).statements:
        prefix, members = (f"{node.name}.", node.body) if isinstance(node, ast.ClassDef) else ("", [node])
        for member in members:
            if isinstance(member, ast.FunctionDef):
                source = "\n".join(lines[member.lineno - 1 : member.end_lineno]) + "\n"
                found[prefix + member.name] = Function(file, prefix + member.name, member.lineno, source)
    return list(found.values())


def parse(text: str) -> Node:
    is_method = text[0].isspace()
    with warnings.catch_warnings(action="ignore"):
        first = ast.parse(f"if 1:\n{text}" if is_method else f"\n{text}").body[0]
    return _Reader(text).statement(first.body[0] if isinstance(first, ast.If) else first)


def parse_piece(text: str) -> Node:
    first, *more = map(_Reader(text).statement, ast.parse(f"\n{text}").body)
    if more:
        return Node("block", "", 0, 0).enclose([first, *more], [], len(text))
    return first.parts[0] if first.kind == "do" else first


class _Reader:
    """Converts a tree in which `text` starts on line 2."""

    def __init__(self, text: str) -> None:
        self._text, self._lines = text, text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    def statement(self, node: ast.stmt) -> Node:
        match node:
            case ast.Assign([target], value):
                return self._assignment(node, target, "=", value)
            case ast.AnnAssign(target, _, ast.expr() as value):
                return self._assignment(node, target, "=", value)
            case ast.AugAssign(target, op, value):
                return self._assignment(node, target, OPERATORS[type(op)][0] + "=", value)
            case ast.Assign(targets, value):
                parts = [self._part(target, "target", 0) for target in targets]
                return self._node(node, "assign", "==", [*parts, self._part(value, "value", 0)])
            case ast.Expr(value):
                return self._node(node, "do", "", [self._part(value, "", 0)])
            case ast.Return(value):
                return self._node(node, "return", "", [self._part(value, "result", 0)] if value else [])
            case ast.Break() | ast.Continue() | ast.Pass():
                return self._node(node, "jump", type(node).__name__.lower(), [])
            case ast.If(test, body, rest) | ast.While(test, body, rest):
                return self._compound(
                    node, type(node).__name__.lower(), [self._part(test, "test")], body, rest
                )
            case ast.For(target, items, body, rest):
                parts = [self._part(target, "binder", 0), self._part(items, "loop")]
                return self._compound(node, "for", parts, body, rest)
            case ast.FunctionDef():
                function = self._compound(node, "function", self._parameters(node.args), node.body, [])
                function.label = node.name
                return function
            case ast.Delete(targets):
                return self._node(node, "block", "del", [self._part(target) for target in targets])
            case ast.With() | ast.Try():
                return self._compound(node, "block", [], node.body, [])
        return self._node(node, "block", "", [])

    def _assignment(self, node: ast.stmt, target: ast.expr, operator: str, value: ast.expr) -> Node:
        parts = [self._part(target, "target", 0), self._part(value, "value", 0)]
        return self._node(node, "assign", operator, parts)

    def _compound(
        self, node: ast.stmt, kind: str, parts: list[Node], body: list[ast.stmt], rest: list[ast.stmt]
    ) -> Node:
        header, inner = self._node(node, kind, "", parts), [self.statement(each) for each in body]
        end = header.end
        header.end = self._text.find(":", parts[-1].outer[1] if parts else header.start) + 1
        return header.enclose(inner, self._clauses(inner[-1].outer[1], rest), end)

    def _clauses(self, after: int, rest: list[ast.stmt]) -> list[Node]:
        if not rest:
            return []
        body = [self.statement(each) for each in rest]
        if self._text.startswith("elif", body[0].start):
            clause, later = body[0], body[0].clauses
            clause.kind = "elif"
            return [clause.enclose(clause.body, [], clause.body[-1].outer[1]), *later]
        start = self._text.rindex("else", after, body[0].start)
        return [Node("else", "", start, start + len("else:")).enclose(body, [], body[-1].outer[1])]

    def _parameters(self, arguments: ast.arguments) -> list[Node]:
        named = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]
        return [self._node(each, "name", each.arg, []).placed("binder") for each in named]

    def _part(self, node: ast.expr, role: str = "", needs: int = 1) -> Node:
        part = self._expression(node).placed(role, needs)
        if role in ("target", "binder") and part.kind in ("tuple", "list"):
            for inner in part.walk():
                if inner.parent and inner.parent.kind in ("tuple", "list") and inner.parent.role == role:
                    inner.role = role
        return part

    def _expression(self, node: ast.expr) -> Node:
        match node:
            case ast.Name(name):
                return self._node(node, "name", name, [])
            case ast.Constant(value):
                kind = {int: "number", float: "number", str: "text"}.get(type(value), "word")
                return self._node(node, kind, repr(value), [])
            case ast.BinOp(left, op, right):
                return self._chain(node, [op], [left, right])
            case ast.BoolOp(op, values):
                return self._chain(node, [op] * (len(values) - 1), values)
            case ast.Compare(left, ops, others):
                return self._chain(node, [*ops], [left, *others])
            case ast.UnaryOp(op, operand):
                label, binds = OPERATORS[type(op)]
                return self._node(node, "prefix", label, [self._part(operand, "", binds)], binds)
            case ast.Call(callee, arguments, keywords):
                parts = [self._part(each, "argument") for each in arguments] + [*map(self._keyword, keywords)]
                return self._node(node, "call", "", [self._part(callee, "callee", ATOM), *parts])
            case ast.Attribute(owner, name):
                return self._node(node, "attribute", name, [self._part(owner, "", ATOM)])
            case ast.Subscript(owner, index):
                indices = index.elts if isinstance(index, ast.Tuple) else [index]
                parts = [self._part(each, "index") for each in indices]
                return self._node(node, "index", "", [self._part(owner, "", ATOM), *parts])
            case ast.Slice(lower, upper, step):
                label = ":".join("_" if each else "" for each in (lower, upper, step))
                parts = [self._part(each, "index") for each in (lower, upper, step) if each]
                return self._node(node, "slice", label, parts)
            case ast.List(items) | ast.Tuple(items):
                whole = self._node(
                    node, type(node).__name__.lower(), "", [self._part(each) for each in items]
                )
                whole.binds = 0 if items and whole.start == whole.parts[0].outer[0] else ATOM
                return whole
        return self._other(node)

    def _other(self, node: ast.expr) -> Node:
        match node:
            case ast.Lambda(arguments, body):
                return self._node(
                    node, "other", "lambda", [*self._parameters(arguments), self._part(body)], 1
                )
            case ast.IfExp(test, body, rest):
                parts = [self._part(body, "", 3), self._part(test, "test", 3), self._part(rest)]
                return self._node(node, "other", "if", parts, 2)
            case ast.JoinedStr():  # before Python 3.12, the positions inside are wrong
                return self._node(node, "other", "f-string", [])
        parts = []
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.comprehension):
                parts += [self._part(child.target, "binder", 0), self._part(child.iter, "loop", 3)]
                parts += [self._part(test, "test", 3) for test in child.ifs]
            elif isinstance(child, ast.expr):
                parts.append(self._part(child))
        return self._node(node, "other", type(node).__name__, sorted(parts, key=lambda part: part.start))

    def _keyword(self, node: ast.keyword) -> Node:
        return self._node(node, "keyword", node.arg or "", [self._part(node.value, "argument")])

    def _chain(self, node: ast.expr, operators: list[ast.AST], operands: list[ast.expr]) -> Node:
        """`a < b < c` and `a or b or c` become two nodes each, as `a + b + c` is."""
        binds = OPERATORS[type(operators[0])][1]
        role = "test" if isinstance(node, ast.BoolOp) else ""
        left = self._part(operands[0], role, binds + 1 if binds in (POWER, COMPARISON) else binds)
        for operator, operand in zip(operators, operands[1:], strict=True):
            right = self._part(operand, role, PREFIX if binds == POWER else binds + 1)
            left = self._node(node, "binary", OPERATORS[type(operator)][0], [left, right], binds)
            left.end = right.outer[1]
            left.outer = left.start, left.end
            left.placed(role, binds)
        return left

    def _node(
        self,
        node: ast.expr | ast.stmt | ast.arg | ast.keyword,
        kind: str,
        label: str,
        parts: list[Node],
        binds: int = ATOM,
    ) -> Node:
        start = self._offset(node.lineno, node.col_offset)
        end = self._offset(node.end_lineno or 0, node.end_col_offset or 0)
        whole = Node(kind, label, start, end, parts, binds)
        if kind != "function":
            self._find_brackets(whole)
        return whole

    def _find_brackets(self, whole: Node) -> None:
        """Python's tree leaves round brackets out. Those of a call or a tuple belong to no part of it."""
        text = self._text
        for number, part in enumerate(whole.parts):
            before = whole.parts[number - 1] if number else None
            first = before.outer[1] if before else whole.start
            if whole.kind == "call" and number == 1:
                first = text.index("(", first) + 1
            elif not before and whole.label == "GeneratorExp":
                first += 1
            start, end = part.outer
            while text[first:start].rstrip().endswith("(") and text[end : whole.end].lstrip().startswith(")"):
                start, end = text.rindex("(", first, start), text.index(")", end) + 1
            part.outer = start, end

    def _offset(self, line: int, column: int) -> int:
        """Python counts columns in bytes."""
        text = self._lines[line - 2]
        return self._starts[line - 2] + (column if text.isascii() else len(text.encode()[:column].decode()))
