"""A `Satisfies` test that a handout carries. It is code from someone else, so it runs in a child."""

import ast
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.checks.base import require
from grader.course.importing import exists
from grader.errors import GraderError
from grader.languages.known import PYTHON
from grader.protocol import WORK, Job, Place
from grader.values.kinds import Value

if TYPE_CHECKING:
    from grader.run.runner import Runner
    from grader.run.session import Session

NAME = "public_test"
TIMEOUT = 30


class PublicTest:
    def __init__(self, source: str) -> None:
        self.runner: Runner | None = None
        self._source = source
        self._session: Session | None = None

    def __call__(self, *arguments: Value) -> bool:
        from grader.run.session import Session

        assert self.runner
        if not self._session or self._session.runner is not self.runner:
            self._session = Session(self.runner, {f"{WORK}/test.py": self._source.encode()}, PYTHON)
        job = Job(NAME, {NAME: Place("test.py", NAME)}, [arguments], ("numbers",))
        attempt = self._session.run(job, TIMEOUT)
        if (
            attempt.is_fatal
            or attempt.is_out_of_time
            or "Import" in str(attempt.error)
            or "Module" in str(attempt.error)
        ):
            raise GraderError(f"A test in the handout cannot run ({attempt.error}). Tell your instructor.")
        return not attempt.error and bool(attempt.calls[0].values[0])


def source_of(test: Callable[..., Any]) -> str:
    """A module that defines the test as `public_test`, with no more of its file than the test uses."""
    from grader.languages.python import slicing

    is_plain = inspect.isfunction(test) and not test.__closure__
    require(is_plain, "a public test must be a function or lambda that uses no other function's variables")
    file = Path(test.__code__.co_filename)
    text = inspect.getsource(inspect.getmodule(test) or test)
    node = _node_of(test, ast.parse(text))
    own = (
        f"{NAME} = {ast.unparse(node)}"
        if isinstance(node, ast.Lambda)
        else f"{ast.unparse(node)}\n{NAME} = {node.name}"
    )
    statements = [each for each in slicing.analyse(f"{text}\n{own}") if not _imports_the_grader(each.node)]
    _, needed = slicing.needed_for(NAME, statements)
    for statement in (each.node for each in needed):
        imported = getattr(statement, "module", None) or (
            isinstance(statement, ast.Import) and statement.names[0].name
        )
        first = str(imported).partition(".")[0]
        is_private = imported and (exists(file.parent / first) or exists(file.parent.parent / first))
        require(not is_private, f"a public test cannot use {imported}, which stays with the solutions")
    return "".join(f"{ast.unparse(statement.node)}\n" for statement in needed)


def _imports_the_grader(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "grader"


def _node_of(test: Callable[..., Any], tree: ast.AST) -> ast.Lambda | ast.FunctionDef:
    """The smallest function in the file that holds all of the test's instructions."""
    code = test.__code__
    spots = [
        (line, column) for line, _, column, end in code.co_positions() if line and column is not None and end
    ]
    functions = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Lambda | ast.FunctionDef)
        and getattr(node, "name", "<lambda>") == code.co_name
        and node.lineno >= code.co_firstlineno
        and all(
            (node.lineno, node.col_offset) <= spot <= (node.end_lineno, node.end_col_offset) for spot in spots
        )
    ]
    require(functions, "the source of a public test cannot be found. Write it with def, in exercise.py")
    return functions[-1]
