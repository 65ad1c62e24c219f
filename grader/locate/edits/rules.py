"""A language's table of edits, which is in its edits.toml.

A rule is [cost, pattern, replacement, ...], written in the language itself. In a pattern, `$a`, `$b` and
`$c` stand for any piece, and `$rest` for the remaining arguments. A word of [callees] stands for one of those
functions, and a sort (see grader.locate.edits.scope) for a piece that may be of that sort. `role: pattern`
limits where the piece stands.

In a replacement, a word that the pattern did not fill is filled with each entry of that pool in turn.
A digit after a word makes it a second, different one.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from grader.languages.dialect import Dialect
from grader.languages.syntax import Node

Piece = tuple[str, int]  # a text, and how tightly it binds


class Template(NamedTuple):
    text: str
    binds: int
    holes: tuple[Node, ...]  # from last to first

    def fill(self, pieces: Mapping[str, Piece]) -> str:
        text = self.text
        for hole in self.holes:
            piece, binds = pieces[hole.label]
            before, after = text[: hole.start], text[hole.end :]
            if not piece:  # no remaining arguments
                before, after = (
                    (before, after[2:]) if after[:2] == ", " else (before.removesuffix(", "), after)
                )
            text = before + (piece if binds >= hole.needs or hole.is_bracketed else f"({piece})") + after
        return text


class Rule(NamedTuple):
    cost: float
    fault: str
    role: str
    pattern: Node | None  # None for a statement to add
    replacements: list[str]


class Rules:
    """`topics` picks the sections that suit the part, beside [any]: numbers, lists or both."""

    def __init__(self, dialect: Dialect, topics: frozenset[str]) -> None:
        table = tomllib.loads(dialect.rules.read_text("utf-8"))
        self.dialect = dialect
        self.callees: dict[str, list[str]] = table["callees"]
        self.pools: dict[str, dict[str, float]] = table["pools"]
        self.pointless = re.compile("|".join(table["pointless"]))
        self.snapshots: list[str] = table["snapshots"]
        self.confused: dict[str, dict[str, float]] = defaultdict(dict)
        for cost, written, meant in table["mistaken"]:
            self.confused[written][meant] = cost
        for cost, *words in table["confused"]:
            for word in words:
                self.confused[word] = {other: cost for other in words if other != word} | self.confused[word]
        self.by_kind: dict[str, list[Rule]] = defaultdict(list)  # "" holds those for any kind of piece
        self.additions: list[Rule] = []
        for topic in ("any", *sorted(topics)):
            for fault, rows in table.get(topic, {}).items():
                for cost, pattern, *replacements in rows:
                    self._add(cost, fault, pattern, replacements)
        self.template = cache(self._template)

    def _add(self, cost: float, fault: str, pattern: str, replacements: list[str]) -> None:
        role, colon, rest = pattern.partition(":")
        role, pattern = (role, rest.strip()) if colon and role.isalpha() else ("", pattern)
        if not pattern:
            self.additions.append(Rule(cost, fault, role, None, replacements))
        else:
            node = self.dialect.parse_piece(pattern.replace("$", "_"))
            self.by_kind["" if is_hole(node) else node.kind].append(
                Rule(cost, fault, role, node, replacements)
            )

    def _template(self, text: str) -> Template:
        root = self.dialect.parse_piece(text.replace("$", "_"))
        nodes = (node for each in (root, *root.statements()) for node in each.walk())
        holes = sorted(
            (node for node in nodes if text[node.start] == "$" and is_hole(node)), key=lambda n: -n.start
        )
        return Template(text, root.binds, tuple(holes))


def is_hole(node: Node) -> bool:
    return node.kind == "name" and node.label.startswith("_")


def pool_of(hole: str) -> str:
    return hole[1:].rstrip("0123456789")


rules_for = cache(Rules)
