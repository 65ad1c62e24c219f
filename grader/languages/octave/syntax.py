"""Read Octave into the tree that the search for the faulty line edits."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.languages.syntax import ATOM, POWER, PREFIX, PRODUCT, SUM, Function, Node, line_start

BINDS = {
    operator: binds
    for binds, operators in {
        3: "||",
        4: "&&",
        5: "|",
        6: "&",
        7: "< <= > >= == != ~=",
        8: ":",
        SUM: "+ -",
        PRODUCT: "* / \\ .* ./ .\\",
        POWER: "^ .^ ** .**",
    }.items()
    for operator in operators.split()
}
ASSIGNMENTS = {"=", "+=", "-=", "*=", "/=", "^=", ".*=", "./="}
OPENERS = {"if", "for", "while", "do", "switch", "try", "unwind_protect"}
CLAUSES = {"elseif", "else", "case", "otherwise", "catch", "unwind_protect_cleanup"}
CLOSERS = {"until", "end", "end_try_catch", "end_unwind_protect"}
CLOSERS |= {f"end{word}" for word in (*OPENERS, "function")}
STOPS = {";", ",", "\n", ""}
SUBSCRIPTED = {"_array", "_matrix", "_vector", "_name"}  # the holes of a rule that stand for variables

_TOKEN = re.compile(
    r"""(?P<gap>^[ \t]*[%#]\{[ \t]*\n(?s:.*?)^[ \t]*[%#]\}[ \t]*$|[ \t]+|[%#].*|\.\.\..*\n)
    |(?P<number>(?:\d+(?:\.(?![*/\\^'])\d*)?|\.\d+)(?:[eE][-+]?\d+)?[ij]?)
    |(?P<name>[A-Za-z_]\w*)
    |(?P<text>"(?:[^"\\\n]|\\.)*"|(?<![\w)\]}'.])'(?:[^'\n]|'')*')
    |(?P<sign>\.?\*\*|\.[*/]=|\.[*/\\^']|[-+*/^<>=!~]=|&&|\|\||\+\+|.|\n)""",
    re.MULTILINE | re.VERBOSE,
)


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def functions(file: str, text: str) -> list[Function]:
    found, parser = [], _Parser(text)
    while parser.skip_to("function"):
        node = parser.function()
        start = line_start(text, node.start)
        source = text[start : node.outer[1]] + text[node.outer[1] :].partition("\n")[0] + "\n"
        found.append(Function(file, node.label, text.count("\n", 0, start) + 1, source))
    return found


def parse(text: str) -> Node:
    parser = _Parser(text)
    if not parser.skip_to("function"):
        raise SyntaxError("no function")
    function = parser.function()
    nodes = [node for statement in (function, *function.statements()) for node in statement.walk()]
    _mark_indexing(nodes, {node.label for node in nodes if node.kind == "name" and _is_set(node)})
    return function


def parse_piece(text: str) -> Node:
    node = _Parser(text).simple_statement()
    nodes = list(node.walk())
    _mark_indexing(nodes, {each.label for each in nodes if each.label in SUBSCRIPTED})
    return node.parts[0] if node.kind == "do" else node


def _is_set(name: Node) -> bool:
    is_indexed_target = name.role == "callee" and name.parent and name.parent.role == "target"
    return name.role in ("target", "binder", "output") or bool(is_indexed_target)


def _mark_indexing(nodes: list[Node], variables: set[str]) -> None:
    """x(1) is a call or an index, depending on what x is."""
    for node in nodes:
        if node.kind == "call" and (node.parts[0].kind != "name" or node.parts[0].label in variables):
            node.kind, node.parts[0].role = "index", ""
            for part in node.parts[1:]:
                part.role = "index"


def _tokens(text: str) -> Iterator[_Token]:
    for found in _TOKEN.finditer(text):
        if found.lastgroup != "gap":
            yield _Token(found.lastgroup or "", found[0], *found.span())
    yield _Token("sign", "", len(text), len(text))


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens, self._at = list(_tokens(text)), 0
        self._in_matrix = False  # where a space can separate two items

    @property
    def _next(self) -> _Token:
        return self._tokens[self._at]

    @property
    def _last(self) -> _Token:
        return self._tokens[self._at - 1]

    def _take(self, expected: str = "") -> _Token:
        if not self._next.text or (expected and self._next.text != expected):
            raise SyntaxError(f"expected {expected or 'more'}")
        self._at += 1
        return self._last

    def skip_to(self, *words: str) -> bool:
        while self._next.text not in (*words, ""):
            self._take()
        return bool(self._next.text)

    def function(self) -> Node:
        """Its parts are its parameters, then its outputs."""
        start, first = self._take().start, self._at
        self.skip_to("(", "=", "\n")
        outputs = self._names(first, "output") if self._next.text == "=" else []
        self.skip_to("(", "\n")
        name, first = self._last.text, self._at
        self.skip_to(")", "\n")
        header = Node("function", name, start, self._next.end, self._names(first, "binder") + outputs)
        if self._next.text == ")":
            self._take()
        body = self._block()
        end = self._take().end if self._next.text in CLOSERS else body[-1].outer[1] if body else header.start
        return header.enclose(body, [], end)

    def _names(self, first: int, role: str) -> list[Node]:
        named = (
            token for token in self._tokens[first : self._at] if token.kind == "name" or token.text == "~"
        )
        return [Node(*token).placed(role) for token in named]

    def _block(self) -> list[Node]:
        body = []
        while self._next.text not in (*CLOSERS, *CLAUSES, "function", ""):
            if self._next.text in STOPS:
                self._take()
            else:
                body.append(self._compound() if self._next.text in OPENERS else self.simple_statement())
        return body

    def _compound(self) -> Node:
        header, body, clauses = self._header(), self._block(), []
        while self._next.text in CLAUSES:
            clauses.append(self._header().enclose(self._block(), [], self._last.start))
        if self._next.text in CLOSERS and self._take().text == "until":
            self.skip_to("\n")
        return header.enclose(body, clauses, self._last.end)

    def _header(self) -> Node:
        word, first = self._take(), self._at
        kind, parts = {"elseif": "elif"}.get(word.text, word.text), []
        try:
            if kind == "for":
                parts = self._loop_parts()
            elif kind in ("if", "elif", "while", "switch", "case"):
                parts = [self._expression().placed("test")]
        except SyntaxError:
            self._at = first
            self.skip_to("\n")
        kind = kind if kind in ("if", "elif", "else", "for", "while") else "block"
        return Node(kind, "", word.start, self._last.end, parts)

    def _loop_parts(self) -> list[Node]:
        bracket = self._next.text == "(" and self._take()
        counter = Node(*self._take()).placed("binder")
        self._take("=")
        items = self._expression().placed("loop")
        if bracket:
            self._take(")")
        return [counter, items]

    def simple_statement(self) -> Node:
        """It ends before its semicolon. What cannot be read, such as `hold on`, is kept whole."""
        first, word = self._at, self._next
        if word.text in ("break", "continue", "return"):
            return Node("jump", *self._take()[1:])
        try:
            node = self._assignment(self._expression())
            if self._next.text in (*STOPS, *CLOSERS):
                return node
        except SyntaxError:
            pass
        self._at, self._in_matrix = first + 1, False
        self.skip_to(";", "\n")
        return Node("block", "", word.start, self._last.end)

    def _assignment(self, left: Node) -> Node:
        if self._next.text not in ASSIGNMENTS:
            end = self._take().end if self._next.text == "++" else left.outer[1]
            return Node("do", "", left.outer[0], end, [left])
        operator, value = self._take().text, self._expression().placed("value")
        for target in (left, *(left.parts if left.kind == "list" else ())):
            target.role = "target"
        return Node("assign", operator, left.start, value.outer[1], [left, value])

    def _expression(self, least: int = 0) -> Node:
        left = self._operand()
        while not self._starts_an_item():
            sign = self._next.text
            if sign in ("'", ".'") and least <= POWER:
                left = Node("postfix", "'", left.outer[0], self._take().end, [left.placed("", POWER)], POWER)
            elif (binds := BINDS.get(sign, -1)) >= least:
                self._take()
                role = "test" if sign in ("&&", "||") else ""
                parts = [left.placed(role, binds), self._expression(binds + 1).placed(role, binds + 1)]
                left = Node("binary", sign, left.outer[0], parts[1].outer[1], parts, binds)
            else:
                break
        return left

    def _starts_an_item(self) -> bool:
        """As the -1 in [a -1] does, and the (b) in [a (b)]."""
        if not self._in_matrix or self._last.end == self._next.start:
            return False
        is_sign = self._next.text in ("+", "-") and self._tokens[self._at + 1].start == self._next.end
        return is_sign or self._next.text in ("(", "{")

    def _operand(self) -> Node:
        token = self._take()
        if token.text in ("~", ":") and self._next.text in (",", ")", "]", "}", ""):
            return Node("word", *token[1:])
        if token.text in ("-", "+", "!", "~"):
            after_power = BINDS.get(self._tokens[self._at - 2].text) == POWER
            operand = self._expression(ATOM if after_power else PREFIX).placed("", PREFIX)
            return Node("prefix", token.text, token.start, operand.outer[1], [operand], PREFIX)
        if token.text == "@":
            return self._handle(token)
        node = self._primary(token)
        while self._next.text in ("(", "{", ".") and not self._starts_an_item():
            start, opening = node.outer[0], self._take().text
            if opening == ".":
                node = Node("attribute", self._take().text, start, self._last.end, [node.placed("", ATOM)])
            else:
                arguments = [item.placed("argument") for item in self._items(")" if opening == "(" else "}")]
                node = Node("call", "", start, self._last.end, [node.placed("callee", ATOM), *arguments])
        return node

    def _primary(self, token: _Token) -> Node:
        if token.text == "(":
            if len(inner := self._items(")")) != 1:
                raise SyntaxError("expected one expression")
            inner[0].outer = token.start, self._last.end
            return inner[0]
        if token.text in ("[", "{"):
            first = self._at
            items = self._items("]" if token.text == "[" else "}", in_matrix=True)
            label = ";" if any(each.text == ";" for each in self._tokens[first : self._at]) else ""
            return Node("list", label, token.start, self._last.end, items)
        if token.kind == "sign":
            raise SyntaxError(f"unexpected {token.text}")
        return Node("word", *token[1:]) if token.text in ("end", "true", "false") else Node(*token)

    def _handle(self, at: _Token) -> Node:
        if self._take().text != "(":
            return Node("word", "@" + self._last.text, at.start, self._last.end)
        parameters = [item.placed("binder") for item in self._items(")")]
        body = self._expression().placed()
        return Node("other", "lambda", at.start, body.outer[1], [*parameters, body], 1)

    def _items(self, closing: str, in_matrix: bool = False) -> list[Node]:
        items, outside, self._in_matrix = [], self._in_matrix, in_matrix
        while self._next.text != closing:
            if self._next.text in (",", "\n") or (in_matrix and self._next.text == ";"):
                self._take()
            else:
                items.append(self._expression().placed())
        self._take()
        self._in_matrix = outside
        return items
