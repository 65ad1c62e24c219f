"""The syntax tree that Python and Octave are both read into, so that each kind of edit is written once."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

SUM, PRODUCT, PREFIX, POWER, ATOM = 11, 12, 13, 14, 20  # how tightly these bind, in both languages
COMPARISONS = {"<", "<=", ">", ">=", "==", "!=", "~=", "in", "not in", "is", "is not"}
LOGIC = {"and", "or", "&&", "||"}
LOOPS = {"for", "while"}

_TOKEN = re.compile(
    r"""[%#] .*|"[^"\n]*"|(?<![\w)\]'.])'[^'\n]*'|\w+(?:\.\d+)?|\*\*|//|\.[*/^]|[-+*/<>=!~]=|\S"""
)


@dataclass(eq=False, slots=True)
class Node:
    """An expression or a statement. For a statement with a body, `start` and `end` span its header.

    Expressions: name, number, text, word, binary, prefix, postfix, call, index, attribute, keyword, slice,
    list, tuple, other. Statements: function, assign, do, return, jump, if, elif, else, for, while, block.
    """

    kind: str
    label: str  # the name, the operator or the literal
    start: int
    end: int
    parts: list["Node"] = field(default_factory=list)
    binds: int = ATOM
    needs: int = 0  # how tightly an expression must bind to stand here without brackets
    role: str = ""  # target, binder, callee, value, result, test, loop, index or argument
    parent: "Node | None" = None
    outer: tuple[int, int] = (0, 0)  # with its brackets; for a statement, with its body and clauses
    body: list["Node"] = field(default_factory=list)
    clauses: list["Node"] = field(default_factory=list)  # elif, else

    def __post_init__(self) -> None:
        self.outer = self.start, self.end
        for part in self.parts:
            part.parent = self

    @property
    def is_bracketed(self) -> bool:
        return self.outer[0] < self.start

    def placed(self, role: str = "", needs: int = 1) -> "Node":
        self.role, self.needs = role, needs
        return self

    def walk(self) -> Iterator["Node"]:
        """This node and the expressions in it, but not its body."""
        yield self
        for part in self.parts:
            yield from part.walk()

    def statements(self) -> Iterator["Node"]:
        """The statements and clauses inside this one, at any depth, in order."""
        for inner in (*self.body, *self.clauses):
            yield inner
            yield from inner.statements()

    def enclose(self, body: list["Node"], clauses: list["Node"], end: int) -> "Node":
        self.body, self.clauses, self.outer = body, clauses, (self.start, end)
        for inner in (*body, *clauses):
            inner.parent = self
        return self

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent


class Function(NamedTuple):
    """A function's text, in whole lines, and where it is from."""

    file: str
    name: str  # a method's is Class.method
    line: int
    text: str


def tokens(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if not token.startswith("# ")]


def distance(before: str, after: str) -> int:
    """How many tokens have to be added, removed or replaced."""
    changes = SequenceMatcher(None, tokens(before), tokens(after), autojunk=False).get_opcodes()
    return sum(max(stop - start, end - begin) for tag, start, stop, begin, end in changes if tag != "equal")


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    """The start of the next line. A function's text ends with a newline."""
    return text.index("\n", offset) + 1
