"""What every language can do."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from grader.languages.conventions import Convention
from grader.values.kinds import Case, Raised, Value

Advice = str | Mapping[str, str]  # one text, or a text for each language's name


class Progress(IntEnum):
    """How far a function has been written, going by its code alone."""

    STUB = 0  # it only says that it is not written
    EMPTY_GAP = 1  # the place that is marked for the student's code has none
    BARE = 2  # it sets its results up, and works nothing out
    WRITTEN = 3


class Function(NamedTuple):
    """One definition in a file."""

    name: str
    line: int
    progress: Progress
    parameters: tuple[str, ...] = ()


class Explanation(NamedTuple):
    """An entry in a language's errors.toml."""

    pattern: str  # searched for in "Kind: message"
    message: str
    hint: str
    mistake: str | None = None  # named only if the error comes on every input
    line: str = ""  # a pattern that the student's line must have too


class Language(ABC):
    name: str
    title: str
    suffixes: tuple[str, ...]  # the first is a function file's
    folder: str  # where its files lie, within an exercise's folder
    runtime: str  # the module in a child that runs it
    loads_plots_late: bool  # whether plotting needs a slow import, which is best done in a child of its own
    errors: Path

    # Finding code

    @abstractmethod
    def functions(self, text: str, own_name: str = "") -> list[Function]:
        """What a file defines, in order. `own_name` is given if the file is named after a part."""

    @abstractmethod
    def function_names(self, text: str) -> list[str]:
        """At any depth, and whether or not the text can be parsed."""

    def position(self, file: str, text: str, line: int) -> str:
        """A line of a file, in the terms that the student's editor shows."""
        return f"{file}, line {line}" if line else file

    def why_not_found(self, name: str, file: str, text: str) -> str:
        """If the file has this function in a place where it never gets defined, what to do about it."""
        return ""

    def warnings(self, name: str, file: str, text: str) -> Iterator[str]:
        """What in the file may surprise its writer, for a function that has failed."""
        return iter(())

    # Errors

    @abstractmethod
    def is_stub_error(self, error: Raised) -> bool: ...

    @abstractmethod
    def is_raised_as(self, error: Raised, wanted: Raised) -> bool:
        """Whether this is the exception that a part requires."""

    def name_of_error(self, wanted: Raised) -> str:
        return wanted.kind

    def explain(self, errors: Sequence[Raised | None], first: Raised, line: str) -> Explanation | None:
        """`errors` has the outcome of each call, and `line` is the student's line of the first."""
        import tomllib

        for entry in tomllib.loads(self.errors.read_text("utf-8"))["error"]:
            known = Explanation(**entry)
            tried = errors if known.mistake else [first]
            if re.search(known.line, line) and all(re.search(known.pattern, str(e or "")) for e in tried):
                return known
        return None

    # Conventions. Cases and answer keys are in Python's.

    def native(self, value: Value, convention: Convention, arguments: Case) -> Value:
        return value

    def canonical(self, value: Value, convention: Convention, arguments: Case) -> Value:
        return value

    def like(self, value: Value, expected: Value) -> Value:
        """A result in the expected one's types, as far as this language cannot tell them apart."""
        return value

    # Speaking to the student

    @abstractmethod
    def show(self, value: Value, digits: int = 6) -> str: ...

    @abstractmethod
    def show_path(self, path: Sequence[Value]) -> str:
        """The indexing that picks an item out."""

    def name_of_rule(self, forbidden: str) -> str:
        return forbidden

    def advice(self, advice: Advice) -> str:
        return advice if isinstance(advice, str) else advice.get(self.name, "")
