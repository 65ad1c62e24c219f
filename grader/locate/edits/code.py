"""One function, ready to be edited: its text, its tree, and what a run showed about its variables."""

import builtins
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from grader.languages.syntax import COMPARISONS, LOGIC, Node, line_start
from grader.locate.edits.rules import Rules

# The sort of a value, then of its first item, and so on: ("matrix", "vector", "real"). Empty if unknown.
# The others are whole, truth, text, list (or tuple), set, dict and function.
Sort = tuple[str, ...]
Span = tuple[int, int]
UNUSED, UNUSED_PARAMETER = -1.0, -1.5
SIZES = {"len", "length", "numel", "rows", "columns", "index", "count"}
RANKS = [("whole",), ("real",), ("vector", "real"), ("matrix", "vector", "real")]


class Edit(NamedTuple):
    cost: float  # how unlikely it is to be the student's mistake; each 1 is about half as likely
    fault: str  # a key of FAULTS
    marks: tuple[Span, ...]  # the pieces to show, in the text before the edit
    text: str  # the whole function after it


class Family(NamedTuple):
    """Edits that are not made yet."""

    cost: float  # the least of theirs
    edits: Iterable[Edit]
    fault: str = ""  # if they all have the same


class Facts(NamedTuple):
    """What a function did on inputs that fail. Its lines count from 0."""

    sorts: Mapping[str, Sort] = {}
    lines: frozenset[int] | None = None  # those that ran, if that is known
    raised: int | None = None
    case: int = 0  # the one that `checksums` are from
    checksums: Mapping[str, tuple[float, ...]] = {}  # of each variable's first and last value


class Guide(NamedTuple):
    """What the exercise can tell about a function."""

    model: "Code | None" = None  # the reference, to borrow from
    right: Mapping[str, float] = {}  # for each variable, the share of its values that the reference has too
    answers: Collection[str] = ()  # the expected results, as code
    helpers: Mapping[str, str] = {}  # the functions that it may call, and the line that imports each


class Code:
    def __init__(self, text: str, rules: Rules, facts: Facts, guide: Guide) -> None:
        self.text, self.rules, self.facts, self.guide = text, rules, facts, guide
        self.tree = rules.dialect.parse(text)
        self.statements = [each for each in self.tree.statements() if not self._is_remark(each)]
        self.nodes = [node for statement in self.statements for node in statement.walk()]
        self.parameters = [part.label for part in self.tree.parts if part.role == "binder"]
        self.outputs = [part.label for part in self.tree.parts if part.role == "output"]

    @cached_property
    def variables(self) -> dict[str, int]:
        """Each variable, and the offset from which it has a value."""
        found = dict.fromkeys(self.parameters, 0)
        for statement in self.statements:
            for node in statement.walk():
                if (name := self.written(node)) and (node.role == "target" or statement.kind == "for"):
                    found.setdefault(name, statement.end)
        return found

    @cached_property
    def reads(self) -> Counter[str]:
        names = (node for node in self.nodes if node.kind == "name" and node.role not in ("target", "binder"))
        return Counter(node.label for node in names) + Counter(self.outputs)

    @cached_property
    def running(self) -> list[Node]:
        return [each for each in self.statements if self.ran(each) and not self.only_prints(each)]

    @cached_property
    def trust(self) -> dict[Node, float]:
        """From 0 to 1, for the assignments that give a right value and those that they rest on."""
        shares = {name: share for name, share in self.guide.right.items() if name not in self.unused}
        found = {}
        for statement in reversed(self.statements):
            if statement.kind == "assign" and not self.raised(statement):
                written = filter(None, map(self.written, statement.walk()))
                found[statement] = share = min((shares.get(name, 0) for name in written), default=0)
                shares |= {name: max(share, shares.get(name, 0)) for name in names_in(statement)}
        return found

    @cached_property
    def results(self) -> set[str]:
        """The variables that are returned as they are."""
        returned = (part for each in self.statements if each.kind == "return" for part in each.parts)
        pieces = (piece for part in returned for piece in (part.parts if part.kind == "tuple" else [part]))
        return {*self.outputs, *(piece.label for piece in pieces if piece.kind == "name")}

    @cached_property
    def missing_imports(self) -> dict[str, str]:
        known = {*self.facts.sorts, *(node.label for node in self.nodes)}
        return {name: line for name, line in self.guide.helpers.items() if line and name not in known}

    @cached_property
    def unused(self) -> set[str]:
        """A loop's counter often is, and that means nothing."""
        counters = {node.label for node in self.nodes if node.role == "binder"}
        return {name for name in self.variables if not self.reads[name]} - counters

    def cost_of(self, variable: str) -> float:
        """A variable that is never read was surely meant for something."""
        if variable not in self.unused:
            return 0
        return UNUSED_PARAMETER if variable in self.parameters else UNUSED

    @cached_property
    def discount(self) -> float:
        """The most that a variable can take off an edit's cost."""
        return min(map(self.cost_of, self.unused), default=0)

    def ran(self, statement: Node) -> bool:
        if self.facts.lines is None or statement.kind in ("else", "function"):
            return True
        return not self.facts.lines.isdisjoint(
            range(self.line(statement.start), self.line(statement.end) + 1)
        )

    def raised(self, statement: Node) -> bool:
        line = self.facts.raised
        return line is not None and self.line(statement.start) <= line <= self.line(statement.end)

    def only_prints(self, statement: Node) -> bool:
        """What a last line prints may have been meant as the result."""
        call = statement.parts[0] if statement.kind == "do" else statement
        is_print = call.kind == "call" and call.parts[0].label in ("print", "disp", "printf", "fprintf")
        return (
            is_print and not self.raised(statement) and any(s.kind == "return" for s in self.statements[-1:])
        )

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset)

    def source(self, node: Node) -> str:
        return self.text[node.start : node.end]

    def indent(self, statement: Node) -> str:
        return self.text[line_start(self.text, statement.start) : statement.start]

    def splice(self, *changes: tuple[int, int, str]) -> str:
        text = self.text
        for start, end, new in sorted(changes, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def swap(self, one: Span, other: Span) -> str:
        return self.splice((*one, self.text[slice(*other)]), (*other, self.text[slice(*one)]))

    def replace(self, node: Node, new: str, binds: int) -> str:
        """Put an expression in another's place, in brackets if it needs them."""
        if binds < node.needs and not node.is_bracketed:
            new = f"({new})"
        return self.text[: node.start] + new + self.text[node.end :]

    @staticmethod
    def written(node: Node) -> str:
        """The variable that a target or a loop's counter changes."""
        if node.role not in ("target", "binder"):
            return ""
        while node.kind in ("index", "attribute"):
            node = node.parts[0]
        return node.label if node.kind == "name" else ""

    def is_undefined(self, node: Node, statement: Node) -> bool:
        """Whether this name is likely to be why its statement raised an error."""
        is_known = node.label in self.facts.sorts or (node.role == "callee" and hasattr(builtins, node.label))
        is_read = node.kind == "name" and node.role not in ("target", "binder")
        return is_read and not is_known and self.raised(statement)

    def sort(self, node: Node) -> Sort:
        parts = node.parts
        match node.kind:
            case "name":
                return self.facts.sorts.get(node.label, ())
            case "number":
                return ("whole",) if node.label.isdigit() else ("real",)
            case "text" | "list":
                return (node.kind,)
            case "tuple":
                return ("list",)
            case "word" if node.label.lower() in ("true", "false"):
                return ("truth",)
            case "index":
                return self.sort(parts[0])[sum(not self._is_range(part) for part in parts[1:]) :]
            case "call" if parts[0].label in SIZES:
                return ("whole",)
            case "binary" | "prefix" if node.label in (*COMPARISONS, *LOGIC, "not"):
                return ("truth",)
            case "binary" | "prefix" | "postfix" if node.label not in ("@", ":"):
                sorts = [self.sort(part) for part in parts] + [("real",)] * node.label.endswith("/")
                return max(sorts, key=RANKS.index) if set(sorts) <= set(RANKS) else ()
        return ()

    def _is_range(self, index: Node) -> bool:
        return (
            index.kind == "slice" or index.label == ":" or self.sort(index)[:1] in [("vector",), ("truth",)]
        )

    @staticmethod
    def _is_remark(statement: Node) -> bool:
        return statement.kind == "do" and statement.parts[0].kind == "text"


def span(node: Node) -> Span:
    return node.start, node.end


def names_in(node: Node) -> Iterator[str]:
    return (each.label for each in node.walk() if each.kind == "name")
