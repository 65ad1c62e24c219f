from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.languages.base import Function, Language
from grader.languages.python import definitions, notebook, source
from grader.values import showing
from grader.values.kinds import Raised, Value


class Python(Language):
    name, title = "python", "Python"
    suffixes = (".py", ".ipynb")
    folder = ""
    runtime = "grader.child.python.calls"
    loads_plots_late = True
    errors = Path(__file__).with_name("errors.toml")

    def functions(self, text: str, own_name: str = "") -> list[Function]:
        return definitions.functions(text, own_name)

    def function_names(self, text: str) -> list[str]:
        return source.function_names(text)

    def position(self, file: str, text: str, line: int) -> str:
        cell, line = notebook.cell_and_line(file, text, line)
        return f"{file}, cell {cell}, line {line}" if cell else super().position(file, text, line)

    def why_not_found(self, name: str, file: str, text: str) -> str:
        for cell, kind in notebook.idle_cells_that_define(name, text):
            if kind == "code":
                return f"{file} has {name} in cell {cell}, which its first line keeps from running as Python."
            return (
                f"{file} has {name} in cell {cell}, but that is a {kind.title()} cell. Make it a code cell."
            )
        return ""

    def warnings(self, name: str, file: str, text: str) -> Iterator[str]:
        for variable, line in definitions.reassigned_globals(name, text):
            place = self.position(file, text, line)
            yield f"It reads the global {variable}, which gets another value later ({place})."

    def is_stub_error(self, error: Raised) -> bool:
        return "NotImplementedError" in (error.kind, *error.bases)

    def is_raised_as(self, error: Raised, wanted: Raised) -> bool:
        return wanted.kind in (error.kind, *error.bases)

    def show(self, value: Value, digits: int = 6) -> str:
        return showing.show(value, digits)

    def show_path(self, path: Sequence[Value]) -> str:
        return "".join(f"[{showing.show(step)}]" for step in path)
