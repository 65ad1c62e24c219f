"""Write an exercise as a notebook, from its lesson, its stubs and its walk-throughs."""

import ast
import json
import posixpath
import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from grader.course.key import Definition
from grader.errors import GraderError
from grader.notebooks.history import lines_of
from grader.notebooks.hosting import MAGIC
from grader.notebooks.stubs import folder_of, read_code, stub_files

METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
HOW_TO = (
    "Run the cells in order, with Shift+Enter. Write each function, run its cell, and then run the cell "
    "below it to grade it. You do not have to save first. After a restart, run the cells again from the top."
)
WALK_THROUGH = (
    "## The walk-through\n\nThese cells use your functions. Run them in order, and change them to try "
    f"things out. Cells that start with `%%{MAGIC}` have variables of their own, and are never graded."
)

DOLLAR = r"<span>\$</span>"  # in JupyterLab, even two escaped ones make a formula
_CODE = r"(?ms:^```.*?^```)|(?m:^(?: {4}|\t).*)"  # in Markdown
_LINK = r"\]\((?P<target>(?![a-z]+:|[#/])[^)\s]+)"
_PRICE = r"(?P<price>(?<![\\$])\$(?=\d)(?![^$\n]*[^\s$]\$(?!\d)))"  # a dollar that opens no formula


class Cell(NamedTuple):
    kind: str
    text: str


def starter(definition: Definition, course: Path | None = None) -> bytes:
    """`course` is given if it would not be found from the notebook's folder."""
    cells: list[dict[str, object]] = [
        {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": text.splitlines(keepends=True)}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for number, (kind, text) in enumerate(_Starter(definition, course).cells(), 1)
    ]
    notebook = {"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"


class _Starter:
    def __init__(self, definition: Definition, course: Path | None) -> None:
        self._definition, self._course = definition, course
        self._stubs = stub_files(definition)
        self._functions = [function for functions in self._stubs.values() for function in functions]

    def cells(self) -> Iterator[Cell]:
        opening, *sections = self._sections()
        homes = self._homes(sections)
        last = max(homes.values(), default=-1)
        yield Cell("markdown", f"{self._prose(opening)}\n\n{HOW_TO}")
        yield Cell("code", f"import grader\n\n{self._call('start')}")
        for number, section in enumerate(["", *sections], -1):
            yield from [Cell("markdown", self._prose(section))] if section else []
            for stub in (stub for stub, home in homes.items() if home == number):
                yield Cell("code", self._stub(stub))
                yield Cell("code", self._call("grade", parts=self._stubs[stub]))
            if number == last:
                yield from self._ending()

    def _ending(self) -> Iterator[Cell]:
        yield Cell("markdown", "## Your score")
        yield Cell("code", self._call("grade"))
        for number, script in enumerate(self._definition.exercise.walkthroughs):
            file = folder_of(self._definition) / script
            code = _without_imports(file, ["Lesson"], modules=["grader.lesson"])
            summary = (ast.get_docstring(ast.parse(code)) or "").partition("\n\n")[0]
            yield Cell("markdown", f"{'' if number else WALK_THROUGH}\n\n{summary}".strip())
            yield from (Cell("code", f"%%{MAGIC} {script}\n{piece}") for piece in _pieces(code))

    def _sections(self) -> list[str]:
        lesson = folder_of(self._definition) / "README.md"
        title = f"# {self._definition.name}: {self._definition.exercise.title}"
        text = lesson.read_text("utf-8-sig", "replace") if lesson.is_file() else title
        starts = [found.start() for found in re.finditer(rf"{_CODE}|(?m:^(## ))", text) if found[1]]
        sections = (text[start:end].strip() for start, end in pairwise([0, *starts, len(text)]))
        return [section for section in sections if not section.startswith("## In Octave")]

    def _homes(self, sections: list[str]) -> dict[Path, int]:
        """The section that each stub follows. None comes before a stub that it needs."""
        homes = {stub: self._home_of(stub, sections) for stub in self._stubs}
        for stub in self._stubs:
            if (latest := max((homes[other] for other in self._needed_by(stub)), default=-1)) > homes[stub]:
                del homes[stub]  # so that it comes last in that section
                homes[stub] = latest
        return homes

    def _needed_by(self, stub: Path) -> Iterator[Path]:
        parts = (part for part in self._definition.exercise.parts if part.function in self._stubs[stub])
        needed = {name.partition(".")[0] for part in parts for name in part.needs}
        return (other for other, functions in self._stubs.items() if needed & set(functions))

    def _home_of(self, stub: Path, sections: list[str]) -> int:
        """The first section that names its file, else its function, else the last."""
        for name in (stub.name, *self._stubs[stub]):
            for number, section in enumerate(sections):
                if re.search(rf"`{re.escape(name)}[`(]", section):
                    return number
        return len(sections) - 1

    def _stub(self, file: Path) -> str:
        """The other functions are in the same notebook, so they are not imported."""
        return _without_imports(file, self._functions, modules=[stub.stem for stub in self._stubs]).strip()

    def _call(self, function: str, *words: str, parts: Collection[str] = ()) -> str:
        arguments = [json.dumps(word, ensure_ascii=False) for word in (self._definition.name, *words)]
        options = {"parts": next(iter(parts)) if len(parts) == 1 else list(parts)}
        options["course"] = self._course.as_posix() if self._course else ""
        arguments += [f"{name}={json.dumps(it, ensure_ascii=False)}" for name, it in options.items() if it]
        return f"grader.{function}({', '.join(arguments)})"

    def _prose(self, text: str) -> str:
        """The lesson, with its files, commands and links as they are for a notebook's reader."""

        def reworded(found: re.Match[str]) -> str:
            if found["quoted"]:
                return self._in_a_notebook(found["quoted"])
            if found["target"]:
                return "](" + posixpath.normpath(f"exercises/{self._definition.name}/{found['target']}")
            return DOLLAR if found["price"] else found[0]

        return re.sub(rf"{_CODE}|`(?P<quoted>[^`\n]+)`|{_LINK}|{_PRICE}", reworded, text)

    def _in_a_notebook(self, quoted: str) -> str:
        name = self._definition.name
        match quoted.split():
            case [file] if functions := self._stubs.get(folder_of(self._definition) / file):
                return ", ".join(f"`{function}`" for function in functions)
            case ["grade", exercise] if exercise == name:
                return f"`{self._call('grade')}`"
            case ["grade", "hint", exercise, *part] if exercise == name:
                return f"`{self._call('hint', *part)}`"
            case ["grade", "run", exercise] if exercise == name:
                return "the walk-through below"
            case ["grade", "run", exercise, "--data", folder] if exercise == name:
                return f'`{self._call("start")[:-1]}, data="{folder}")` and then the walk-through'
        return f"`{quoted}`"


def _without_imports(file: Path, names: Collection[str], modules: Collection[str]) -> str:
    code = read_code(file)
    try:
        statements = ast.parse(code).body
    except SyntaxError as error:
        raise GraderError(f"{file}, line {error.lineno}: {error.msg}. Fix it, and try again.") from None
    lines = code.split("\n")
    for node in reversed(statements):
        if isinstance(node, ast.ImportFrom) and node.module in modules:
            node.names = [alias for alias in node.names if alias.asname or alias.name not in names]
            lines[node.lineno - 1 : node.end_lineno] = [ast.unparse(node)] if node.names else []
    return re.sub(r"(?m)^((?:from|import) .*\n\n)\n+(?!\n|def |class |@)", r"\1", "\n".join(lines))


def _pieces(code: str) -> Iterator[str]:
    """A script without its docstring, cut before and after each step."""
    module, lines = ast.parse(code), code.split("\n")
    has_docstring = ast.get_docstring(module) is not None
    cuts = [lines_of(module.body[0]).stop if has_docstring else 0]
    for node, following in pairwise(module.body[has_docstring:]):
        if isinstance(node, ast.With) or isinstance(following, ast.With):
            cuts.append(lines_of(node).stop)
    yield from ("\n".join(lines[start:end]).strip("\n") for start, end in pairwise([*cuts, len(lines)]))
