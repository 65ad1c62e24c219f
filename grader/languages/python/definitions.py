"""The functions that a Python file defines, and how far each has been written."""

import ast
from collections.abc import Iterator
from functools import lru_cache

from grader.languages import gaps
from grader.languages.base import Function, Progress
from grader.languages.python.source import parse
from grader.protocol import plain_name

BLOCKS = ast.If | ast.Try | ast.With | ast.ExceptHandler
WORK = ast.BinOp | ast.UnaryOp | ast.AugAssign | ast.While | ast.Raise | ast.comprehension | ast.Lambda
CHOICES = ast.If | ast.IfExp | ast.Compare | ast.BoolOp | ast.Match


@lru_cache(64)
def functions(text: str, own_name: str) -> list[Function]:
    statements, broken = parse(text)
    lines = text.split("\n")
    found = [each for node in _top_level(statements) for each in _defined_by(node, lines, bool(own_name))]
    # A definition that cannot be read never happens, so it counts only if there is no other.
    written = {function.name for function in found if function.progress is Progress.WRITTEN}
    for block in broken:
        line = block.error.lineno or 1
        found += [Function(name, line, Progress.WRITTEN) for name in block.defines if name not in written]
    if own_name and broken and plain_name(own_name) not in (plain_name(each.name) for each in found):
        found.append(Function(own_name, 1, Progress.WRITTEN))  # even its `def` is misspelt
    return found


def _top_level(statements: list[ast.stmt]) -> Iterator[ast.AST]:
    """With those inside `if`, `try` and `with`. Not recursive, as a chain of elifs may be very long."""
    waiting: list[ast.AST] = [*reversed(statements)]
    while waiting:
        node = waiting.pop()
        if isinstance(node, BLOCKS):
            waiting += reversed(list(ast.iter_child_nodes(node)))
        else:
            yield node


def _defined_by(node: ast.AST, lines: list[str], is_own_file: bool) -> Iterator[Function]:
    if isinstance(node, ast.FunctionDef):
        progress = _progress(node, lines[node.lineno - 1 : node.end_lineno])
        yield Function(node.name, node.lineno, progress, _parameters(node))
    elif isinstance(node, ast.ClassDef):
        methods = [inner for inner in node.body if isinstance(inner, ast.FunctionDef)]
        is_stub = bool(methods) and all(map(_only_raises, methods))
        parameters = next((_parameters(method)[1:] for method in methods if method.name == "__init__"), ())
        yield Function(node.name, node.lineno, Progress.STUB if is_stub else Progress.WRITTEN, parameters)
    elif isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        if is_own_file or isinstance(node.value, ast.Lambda | ast.Name | ast.Attribute):
            parameters = _parameters(node.value) if isinstance(node.value, ast.Lambda) else ()
            names = (target.id for target in targets if isinstance(target, ast.Name))
            yield from (Function(name, node.lineno, Progress.WRITTEN, parameters) for name in names)
    elif isinstance(node, ast.ImportFrom) and is_own_file:
        yield from (
            Function(alias.asname or alias.name, node.lineno, Progress.WRITTEN) for alias in node.names
        )


def _parameters(function: ast.FunctionDef | ast.Lambda) -> tuple[str, ...]:
    return tuple(parameter.arg for parameter in [*function.args.posonlyargs, *function.args.args])


def _progress(function: ast.FunctionDef, lines: list[str]) -> Progress:
    if _only_raises(function):
        return Progress.STUB
    may_say_so = any("NotImplementedError" in line for line in lines)
    if may_say_so and any(map(_says_not_written, _unconditional(function))):
        return Progress.EMPTY_GAP
    if gaps.has_empty_gap(lines):
        return Progress.STUB if _only_returns_what_is_missing(function) else Progress.EMPTY_GAP
    return Progress.BARE if _is_bare(function, gaps.is_marked(lines)) else Progress.WRITTEN


def _body(function: ast.FunctionDef) -> list[ast.stmt]:
    return function.body[1:] if ast.get_docstring(function, clean=False) is not None else function.body


def _only_raises(function: ast.FunctionDef) -> bool:
    body = _body(function)
    return len(body) == 1 and _says_not_written(body[0])


def _only_returns_what_is_missing(function: ast.FunctionDef) -> bool:
    """Some stubs have no placeholder: they return a variable that the student has yet to set."""
    match function.body[-1]:
        case ast.Return(ast.Name(name)):
            is_set = name in {*_names(function, ast.Store), *_parameters(function)}
            return not is_set and _is_bare(function, is_marked=True)
    return False


def _unconditional(function: ast.FunctionDef) -> Iterator[ast.stmt]:
    """The statements that every call comes to: those before a return, and those in loops among them."""
    waiting = [*reversed(function.body)]
    while waiting and not any(isinstance(inner, ast.Return) for inner in ast.walk(waiting[-1])):
        node = waiting.pop()
        yield node
        if isinstance(node, ast.For | ast.While):
            waiting += reversed(node.body)


def _says_not_written(node: ast.stmt) -> bool:
    if not isinstance(node, ast.Raise) or not node.exc:
        return False
    return _last_name(node.exc.func if isinstance(node.exc, ast.Call) else node.exc) == "NotImplementedError"


def _last_name(node: ast.expr) -> str:
    return getattr(node, "attr", "") or getattr(node, "id", "")


def _is_bare(function: ast.FunctionDef, is_marked: bool) -> bool:
    """Whether it only sets its results up, and perhaps records a history of them."""
    waiting: list[ast.AST] = [*_body(function)]
    while waiting:
        node = waiting.pop()
        match node:
            case ast.Call(func=called) if _last_name(called) in gaps.SET_UP:
                waiting += [called, *(inner for inner in node.args if isinstance(inner, ast.Call))]
            case ast.For(body=[ast.Expr(ast.Call(ast.Attribute(attr="append"), [ast.Call() as call]))]):
                waiting += call.args
            case ast.For(body=[ast.Assign([ast.Subscript()], ast.Call() as call)]):
                waiting += call.args
            case ast.Subscript():
                waiting.append(node.value)
            case ast.Return(value=value) if value and not is_marked and not _is_names(value, function):
                return False
            case _ if isinstance(node, WORK | CHOICES | ast.Call):
                return False
            case _:
                waiting += ast.iter_child_nodes(node)
    return True


def _is_names(value: ast.expr, function: ast.FunctionDef) -> bool:
    """Whether variables are returned that were set up before, as in a stub, or nothing is."""
    items = value.elts if isinstance(value, ast.Tuple) else [value]
    is_none = isinstance(value, ast.Constant) and value.value is None
    return is_none or (len(_body(function)) > 1 and all(isinstance(item, ast.Name) for item in items))


def reassigned_globals(name: str, text: str) -> Iterator[tuple[str, int]]:
    """The globals that a function reads and that are set both before and after it, with the last line."""
    statements = parse(text).statements
    defined = [node for node in statements if isinstance(node, ast.FunctionDef) and node.name == name]
    for function in defined[-1:]:
        free = _names(function, ast.Load) - _names(function, ast.Store) - set(_parameters(function))
        script = [node for node in statements if not isinstance(node, ast.FunctionDef | ast.ClassDef)]
        assigned = [(node.lineno, _names(node, ast.Store)) for node in script]
        for variable in sorted(free):
            lines = [line for line, names in assigned if variable in names]
            if lines and lines[0] < function.lineno < lines[-1]:
                yield variable, lines[-1]


def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {
        inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name) and isinstance(inner.ctx, use)
    }
