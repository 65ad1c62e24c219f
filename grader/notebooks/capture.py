"""Turn a running notebook into a submission: its functions as last run, and the values that they read now.

Nothing else is kept, so an old definition, a slow cell or a call of the grader is never run again.
"""

import ast
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path
from types import FunctionType, ModuleType

from grader.languages.python import slicing
from grader.languages.python.source import CELL
from grader.notebooks import values
from grader.notebooks.history import Shell, Step, cells_run, steps_in
from grader.notebooks.hosting import Host, Mirror
from grader.protocol import plain_name
from grader.result import RUNNING
from grader.submission.entries import Entry
from grader.submission.reading import Submission, with_neighbours


class Capture:
    def __init__(self, shell: Shell, functions: Collection[str]) -> None:
        """`functions` are those that the exercise asks for."""
        self._cells, self._scope = cells_run(shell), shell.user_ns
        self._steps = [step for cell in self._cells for step in cell.steps]
        self._kept: set[int] = {n for n, step in enumerate(self._steps) if _is_style(step)}
        self._followed: set[str] = set()
        self._values: dict[str, bytes] = {}
        self._imports: list[str] = []  # of what no kept statement defines
        self._repairs: list[str] = []  # statements that come after the cells
        self._answers = self._named_like(functions)
        for name in [*self._answers, *(name for n in self._kept for name in self._steps[n].reads)]:
            self._follow(name)

    @property
    def has_answers(self) -> bool:
        """Whether a cell defines a function of the exercise, rather than imports it."""
        return any(not self._steps[self._binders(name)[-1]].is_import for name in self._answers)

    def submission(self) -> Submission:
        script = self._script().encode()
        entry = Entry(f"{RUNNING}.py", len(script), lambda: BytesIO(script))
        files: dict[str, bytes] = {}
        for folder in self._folders():
            files |= with_neighbours(entry, folder, Submission({entry.name: script}, {})).files
        del files[entry.name]
        files |= {name + values.SUFFIX: content for name, content in self._values.items()}
        return Submission(files | {RUNNING: script}, {})

    def differences_from(self, saved: str) -> list[str]:
        """The functions and constants that a saved notebook's script defines in another way, or lacks."""
        on_disk = {name: step for step in steps_in(saved) for name in step.binds}
        binders = {name: found for name in sorted(self._followed) if (found := self._binders(name))}
        latest = {name: self._steps[found[-1]] for name, found in binders.items()}
        return [
            name
            for name, step in latest.items()
            if not step.is_import and (name not in on_disk or _dump(on_disk[name]) != _dump(step))
        ]

    def _named_like(self, functions: Collection[str]) -> list[str]:
        """With the near misses of those that are absent, so that the report can point to them."""
        latest = {name: step for step in self._steps for name in step.binds}
        unreadable = {name for name, step in latest.items() if not step.node}
        wanted = set(map(plain_name, functions))
        names = sorted(unreadable | self._scope.keys())
        exact = [name for name in names if plain_name(name) in wanted and self._binders(name)]
        defined = {getattr(step.node, "name", "") for step in self._steps} & self._scope.keys()
        others = {plain_name(name): name for name in defined - set(exact)}
        absent = sorted(wanted - set(map(plain_name, exact)))
        return exact + [others[near] for name in absent for near in get_close_matches(name, others, 1, 0.75)]

    def _binders(self, name: str) -> list[int]:
        value = self._scope.get(name)
        return [number for number, step in enumerate(self._steps) if _binds(step, name, value)]

    def _follow(self, name: str) -> None:
        """Keep what gives this global its present value."""
        if name in self._followed or not (name in self._scope or name in self._answers):
            return
        self._followed.add(name)
        value, binders = self._scope.get(name), self._binders(name)
        if isinstance(value, ModuleType):
            self._keep_module(name, value, binders)
        elif name in self._answers and not callable(value):  # as after `cost = cost(X, y)`
            self._keep(max(binders, key=lambda number: (_is_definition(self._steps[number]), number)))
        elif (callable(value) and binders) or not (content := values.packed(value)):
            self._keep_history(name, binders)
        elif binders and _literal(self._steps[binders[-1]]) == content:  # a report can then show its line
            self._keep(binders[-1])
        else:
            self._carry(name, content)

    def _carry(self, name: str, content: bytes) -> None:
        self._values[name] = content
        self._imports.append(f"from {values.__name__} import {name}")

    def _keep_module(self, name: str, module: ModuleType, binders: list[int]) -> None:
        if not binders:
            self._imports.append(f"import {module.__name__} as {name}")
        for number in binders:  # `import scipy.optimize` adds to `import scipy`
            if self._steps[number].is_import or number == binders[-1]:
                self._keep(number)

    def _keep_history(self, name: str, binders: list[int]) -> None:
        """The last statement that set it, and those that have changed it since."""
        for last in binders[-1:]:
            self._keep(last)
            if any(self._binders(read)[-1:] > [last] for read in _read_at_once(self._steps[last].node)):
                self._keep_inner_values(name)
            for number, step in enumerate(self._steps[last:], last):
                if name in step.alters and not _is_definition(step):
                    self._keep(number)

    def _keep_inner_values(self, name: str) -> None:
        """A function's defaults and closure were made from variables that have been changed since."""
        for place, value in _inner_values(self._scope.get(name)):
            if content := values.packed(value):
                self._carry(inner := f"inner_value_{len(self._values)}", content)
                self._repairs.append(f"{name}.{place} = {inner}")

    def _keep(self, number: int) -> None:
        if number in self._kept:
            return
        self._kept.add(number)
        step = self._steps[number]
        for name in sorted(step.reads):
            self._follow(name)
        for name in step.reads & set(_read_at_once(step.node)) - self._values.keys():
            for earlier in [each for each in self._binders(name) if each < number][-1:]:
                self._keep(earlier)  # an alias or a default holds the value of that time

    def _script(self) -> str:
        """The cells with every other statement blanked out, so that each line keeps its number."""
        kept = [self._steps[number] for number in self._kept]
        script = [*self._imports]
        for number in sorted({step.cell for step in kept}):
            text, steps = self._cells[number]
            blank = {line for step in steps for line in step.lines}
            blank -= {line for step in kept if step.cell == number for line in step.lines}
            script += [f"{CELL}{number}", *("" if n in blank else x for n, x in enumerate(text.split("\n")))]
        script += self._imports  # again, in case a statement has set one of them
        return "\n".join([*script, *self._repairs, ""])

    def _folders(self) -> list[Path]:
        """Where the student's own modules and data lie: here, and wherever they have imported one from."""
        nodes = [self._steps[number].node for number in sorted(self._kept)]
        names = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
        names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        homes = (_own_home_of(name.partition(".")[0]) for name in names)
        return [*dict.fromkeys(filter(None, homes)), Path()]


def _binds(step: Step, name: str, value: object) -> bool:
    if not isinstance(step.node, ast.ImportFrom):
        return name in step.binds
    module = sys.modules.get(step.node.module or "")
    if isinstance(module, Mirror):  # it only hands the notebook its own function back
        return False
    if name in step.binds or "*" not in step.binds or value is None:
        return name in step.binds
    source = Path(getattr(getattr(value, "__code__", None), "co_filename", ""))  # %run leaves no module
    return getattr(module, name, None) is value or source.stem == (step.node.module or "").split(".")[-1]


def _is_definition(step: Step) -> bool:
    return not step.node or isinstance(step.node, slicing.DECLARATIONS)


def _is_style(step: Step) -> bool:
    return bool(step.node and step.alters and slicing.sets_the_style(step.node))


def _literal(step: Step) -> bytes | None:
    match step.node:
        case ast.Assign([ast.Name()], value):
            try:
                return values.packed(ast.literal_eval(value))
            except (ValueError, TypeError, RecursionError):
                return None
    return None


def _read_at_once(node: ast.AST | None) -> Iterator[str]:
    """The names that a statement reads when it runs, rather than when its functions are called."""
    waiting = [node] if node else []
    while waiting:
        match waiting.pop():
            case ast.Name(name, ast.Load()):
                yield name
            case ast.FunctionDef(args=arguments, decorator_list=decorators):
                waiting += [arguments, *decorators]
            case ast.Lambda(args=arguments):
                waiting.append(arguments)
            case other:
                waiting += ast.iter_child_nodes(other)


def _inner_values(function: object) -> Iterator[tuple[str, object]]:
    if isinstance(function, FunctionType):
        yield from (
            (place, it) for place in ("__defaults__", "__kwdefaults__") if (it := getattr(function, place))
        )
        for number, cell in enumerate(function.__closure__ or ()):
            with suppress(ValueError):  # it is empty
                yield f"__closure__[{number}].cell_contents", cell.cell_contents


def _dump(step: Step) -> str:
    return ast.dump(step.node) if step.node else ""


def _own_home_of(module: str) -> Path | None:
    """The folder that a module was imported from, unless it is a library's or the course's."""
    file = Path(getattr(sys.modules.get(module), "__file__", None) or sys.prefix)
    folder = file.parent.parent if file.stem == "__init__" else file.parent
    is_library = folder.name.endswith("-packages") or module in (*values.LIBRARIES, "grader")
    is_provided = Host.current and str(folder) in Host.current.folders
    return folder if file.suffix == ".py" and not (is_library or is_provided) else None
