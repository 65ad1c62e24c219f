"""What can be written at one point of a function: the pools from which a rule's holes are filled."""

from collections.abc import Iterator, Mapping
from itertools import permutations, product

from grader.languages.syntax import ATOM, LOOPS, Node
from grader.locate.edits.code import Code, Sort, names_in
from grader.locate.edits.rules import Piece, Template, pool_of

Pool = dict[Piece, float]  # each entry, and what it adds to an edit's cost
SORTS = {
    "whole": {"whole"},
    "number": {"whole", "real"},
    "vector": {"vector"},
    "matrix": {"matrix"},
    "array": {"vector", "matrix"},
    "numeric": {"whole", "real", "vector", "matrix"},
    "list": {"list"},
    "seq": {"list", "vector", "matrix", "text"},
    "single": {"whole", "real", "text", "truth"},
    "truth": {"truth"},
}
AN_ANSWER = -0.25  # for a constant that the part sometimes returns
LONGEST_PIECE = 24  # characters
MOST_FILLINGS = 600  # of one template at one place


class Scope:
    def __init__(self, code: Code, statement: Node, offset: int) -> None:
        """The point is at `offset`, in the block that holds `statement`."""
        self._code, self._pools = code, dict[str, Pool]()
        loops = [each for each in statement.ancestors() if each.kind in LOOPS]
        self._counters = [
            name for loop in loops for name in names_in(loop.parts[0]) if name in code.variables
        ]
        self.names = {name: code.cost_of(name) for name, at in code.variables.items() if at <= offset}
        for loop in code.statements:
            if loop.kind == "for" and loop.outer[1] <= offset and loop not in loops:
                ended = set(names_in(loop.parts[0])).difference(self._counters)
                self.names |= {name: 1.5 for name in self.names if name in ended}
        if offset == statement.start and statement.kind != "for":
            self.names |= {node.label: 0 for node in statement.walk() if node.role == "binder" and node.label}

    def fillings(self, template: Template, given: Mapping[str, Piece]) -> Iterator[tuple[str, float]]:
        holes = sorted({hole.label for hole in template.holes}.difference(given))
        if not holes:
            yield template.fill(given), 0
            return
        pools = [self.pool(pool_of(hole)).items() for hole in holes]
        for _, choice in zip(range(MOST_FILLINGS), product(*pools), strict=False):
            pieces = [piece for piece, _ in choice]
            if len(set(pieces)) == len(pieces):
                yield (
                    template.fill({**given, **dict(zip(holes, pieces, strict=True))}),
                    sum(c for _, c in choice),
                )

    def pool(self, name: str) -> Pool:
        if name not in self._pools:
            self._pools[name] = dict(sorted(self._entries(name).items(), key=lambda entry: entry[1]))
        return self._pools[name]

    def like(self, sort: Sort) -> Pool:
        """Every variable, at a cost that grows as its sort differs."""
        sorts = self._code.facts.sorts
        return {
            (name, ATOM): cost + difference(sort, sorts.get(name, ())) for name, cost in self.names.items()
        }

    def _entries(self, name: str) -> Pool:
        code = self._code
        if name in code.rules.pools:
            entries: Pool = {}
            for text, cost in code.rules.pools[name].items():
                template = code.rules.template(text)
                for filled, extra in self.fillings(template, {}):
                    entries.setdefault(
                        (filled, template.binds),
                        cost + extra + (AN_ANSWER if text in code.guide.answers else 0),
                    )
            return entries
        if name == "piece":
            return {(code.source(node), node.binds): 0 for node in self.pieces()}
        if name == "helper":
            return {(helper, ATOM): 0 for helper in code.guide.helpers}
        if name == "output":
            return {(output, ATOM): 0 for output in code.outputs}
        if name == "comparison":
            return self._comparisons()
        return {(each, ATOM): cost for each, cost in self.names.items() if self._belongs(each, name)}

    def _belongs(self, variable: str, pool: str) -> bool:
        code = self._code
        sort = "".join(code.facts.sorts.get(variable, ())[:1])
        match pool:
            case "variable":
                return sort != "function"
            case "local":
                return variable not in code.parameters
            case "unused":
                return variable in code.unused
            case "counter":
                return variable in self._counters and sort == "whole"
            case "given":
                return variable in code.parameters and sort in SORTS["seq"]
        return sort in SORTS[pool]

    def pieces(self) -> Iterator[Node]:
        """The short expressions that the student has written anywhere, and that have a meaning here."""
        code = self._code
        for node in code.nodes:
            is_piece = node.kind in ("index", "call") or (node.kind == "attribute" and node.role != "callee")
            if (
                is_piece
                and node.end - node.start <= LONGEST_PIECE
                and node.parent
                and node.parent.kind != "do"
            ):
                used = [name for name in names_in(node) if name in code.variables]
                if used and all(name in self.names for name in used) and node.role != "loop":
                    yield node

    def _comparisons(self) -> Pool:
        code = self._code
        sorts = {name: code.facts.sorts.get(name, ()) for name in self.names}
        sorts |= {code.source(node): code.sort(node) for node in self.pieces()}
        single = [text for text, sort in sorts.items() if not sort or sort[0] in SORTS["single"]]
        pairs = [(a, b) for a, b in permutations(single, 2) if not difference(sorts[a], sorts[b]) > 1]
        signs = {True: ("<", "<=", "==", "!="), False: ("<", "<=")}
        return {(f"{a} {sign} {b}", 6): 0 for a, b in pairs for sign in signs[a < b]}


def difference(one: Sort, other: Sort) -> float:
    if not one or not other:
        return 3 if ("function",) in (one, other) else 0.75
    if one[0] == other[0]:
        return 0
    if {one[0], other[0]} <= SORTS["number"]:
        return 0.75
    return 6 if "function" in (one[0], other[0]) else 2
