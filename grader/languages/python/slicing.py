"""Work out which of a file's top-level statements a function depends on. The rest is script code."""

import ast
import copy
import re
import symtable
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeGuard

from grader.languages.python.source import parse, room_to_recurse

DECLARATIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
LOOKS_UP_BY_TEXT = {"eval", "exec", "globals", "vars"}


class Statement(NamedTuple):
    node: ast.stmt
    binds: set[str]
    reads: set[str]  # including the globals of any function that it defines
    alters: set[str]  # globals that it may change without binding them, or that its functions may


def needed_for(name: str, statements: list[Statement]) -> tuple[set[str], list[Statement]]:
    """The names that `name` depends on, and the statements that give them their values."""
    names, chosen = {name}, set[int]()
    while more := {
        number
        for number, statement in enumerate(statements)
        if number not in chosen and _matters(statement, names) and not _tries_out(name, statement)
    }:
        chosen |= more
        for number in more:
            names |= statements[number].reads | statements[number].binds - {"*"}
    return names, [statements[number] for number in sorted(chosen)]


def _tries_out(name: str, statement: Statement) -> bool:
    """Script code that calls a function may fill its globals, such as a log, but does not set it up."""
    if isinstance(statement.node, DECLARATIONS) or name not in statement.reads - statement.binds:
        return False
    calls = (node.func for node in ast.walk(statement.node) if isinstance(node, ast.Call))
    return any(isinstance(called, ast.Name) and called.id == name for called in calls)


def _matters(statement: Statement, names: set[str]) -> bool:
    if "*" in statement.binds or names & (statement.binds | statement.alters):
        return True
    return bool(names & LOOKS_UP_BY_TEXT) and isinstance(statement.node, (*DECLARATIONS, ast.Assign))


@lru_cache(32)
def analyse(text: str) -> list[Statement]:
    """The statements that run when the file is imported, with the declarations under its main guard."""
    top, lines = parse(text).statements, text.split("\n")
    with room_to_recurse():
        statements = [
            _analyse(node, lines) for node in _one_import_each(n for n in top if not is_main_guard(n))
        ]
        bound = {name for statement in statements for name in statement.binds}
        guarded = (node for guard in filter(is_main_guard, top) for node in ast.iter_child_nodes(guard))
        declared = _one_import_each(node for node in guarded if isinstance(node, DECLARATIONS))
        statements += [each for node in declared if not (each := _analyse(node, [])).binds & bound]
        _add_side_effects(statements)
    return statements


def as_run(text: str, is_main: bool) -> list[Statement]:
    """Every statement, in the order in which Python runs them."""
    nodes: list[ast.stmt] = []
    for node in parse(text).statements:
        if not is_main_guard(node):
            nodes.append(node)
        elif is_main:
            nodes += node.body
    with room_to_recurse():
        return [_analyse(node, []) for node in _one_import_each(nodes)]


def _add_side_effects(statements: list[Statement]) -> None:
    imports = [each for each in statements if isinstance(each.node, ast.Import | ast.ImportFrom)]
    imported = {name for each in imports for name in each.binds}
    plotters = {name for each in imports if _imports_a_plotter(each.node) for name in each.binds}
    functions = {each.node.name: each for each in statements if isinstance(each.node, ast.FunctionDef)}
    for statement in statements:
        for called in statement.reads & functions.keys():
            statement.alters.update(functions[called].alters)
        statement.alters.difference_update(imported)  # plt.show() does not change what plt is
        if statement.reads & plotters and sets_the_style(statement.node):
            statement.alters.update(plotters)


def is_plotter(module: str) -> bool:
    return module.partition(".")[0] in ("matplotlib", "pylab", "seaborn")


def _imports_a_plotter(node: ast.stmt) -> bool:
    if isinstance(node, ast.Import):
        return is_plotter(node.names[0].name)
    return isinstance(node, ast.ImportFrom) and is_plotter(node.module or "")


def sets_the_style(node: ast.stmt) -> bool:
    """The default marker, line and background decide what a later plot looks like."""
    is_simple = isinstance(node, ast.Expr | ast.Assign)
    return is_simple and bool(re.match(r"[\w.]*\b(rcParams\b|rc\(|style\.use\()", ast.unparse(node)))


def _one_import_each(nodes: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """Take `import a, b` apart, so that a missing a does not cost b."""
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in node.names:
                single = copy.copy(node)
                single.names = [name]
                yield single
        else:
            yield node


def without_defaults_from(names: Collection[str], node: ast.stmt) -> ast.stmt:
    """The same statement, but if it is a function, with None for each default that needs one of `names`."""
    if not names or not isinstance(node, ast.FunctionDef):
        return node
    node = copy.copy(node)
    node.args = copy.copy(node.args)
    node.args.defaults = [
        ast.copy_location(ast.Constant(None), default)
        if any(isinstance(inner, ast.Name) and inner.id in names for inner in ast.walk(default))
        else default
        for default in node.args.defaults
    ]
    return node


def _analyse(node: ast.stmt, lines: list[str]) -> Statement:
    statement = Statement(node, set(), set(), set())
    try:
        has_own_lines = lines and isinstance(node, ast.FunctionDef) and not node.decorator_list
        text = "\n".join(lines[node.lineno - 1 : node.end_lineno]) if has_own_lines else ast.unparse(node)
        top = symtable.symtable(text, "", "exec")
    except (SyntaxError, RecursionError):  # compiling it will say what is wrong
        statement.binds.add(getattr(node, "name", ""))
        return statement
    _add_symbols(statement, top)
    for inner in ast.walk(node):
        if isinstance(inner, ast.alias) and inner.name == "*":
            statement.binds.add("*")
        elif isinstance(inner, ast.Expr) and isinstance(inner.value, ast.Call):  # table.append(...)
            statement.alters.update(_owner(inner.value.func) & statement.reads)
        elif isinstance(inner, ast.Attribute | ast.Subscript) and isinstance(inner.ctx, ast.Store):
            statement.alters.update(_owner(inner) & statement.reads)
    return statement


def _add_symbols(statement: Statement, top: symtable.SymbolTable) -> None:
    tables = [top]
    for table in tables:
        tables.extend(table.get_children())
        for symbol in (each for each in table.get_symbols() if table is top or each.is_global()):
            if symbol.is_assigned() or symbol.is_imported():
                (statement.binds if table is top else statement.alters).add(symbol.get_name())
            if symbol.is_referenced():
                statement.reads.add(symbol.get_name())


def _owner(node: ast.expr) -> set[str]:
    """The `a` of a.b or a[0].c, if there is one."""
    if not isinstance(node, ast.Attribute | ast.Subscript):
        return set()
    return {node.value.id} if isinstance(node.value, ast.Name) else _owner(node.value)


def is_main_guard(node: ast.stmt) -> TypeGuard[ast.If]:
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), _, []):
            return True
    return False
