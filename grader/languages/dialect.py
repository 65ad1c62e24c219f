"""What finding the faulty line must know of a language. Each has a `dialect.py` that says it."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from grader.languages.base import Language
from grader.languages.syntax import Function, Node
from grader.protocol import Place
from grader.values.kinds import Case


class Dialect(NamedTuple):
    functions: Callable[[str, str], list[Function]]  # in a file, given its name and text
    parse: Callable[[str], Node]  # a function: its parts are its parameters. Raises SyntaxError.
    parse_piece: Callable[[str], Node]  # one expression or simple statement
    rules: Path  # see grader.locate.edits.rules
    empty_block: str  # the statement that fills a block with nothing to do
    otherwise: str  # the line that starts an `else` branch
    runtime: str  # the module in a child that runs edits
    importing: Callable[[Place], str]  # the line that makes a function known, if one is needed
    # Code that calls a function on a case and shows its outputs, given where each function is.
    replay: Callable[[str, Case, list[str], Mapping[str, Place]], str]


def dialect_of(language: Language) -> Dialect:
    return import_module(f"grader.languages.{language.name}.dialect").DIALECT
