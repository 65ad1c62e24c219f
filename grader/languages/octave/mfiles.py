"""Find the functions in an Octave file, so that they can be used without running its script code."""

import re
from collections.abc import Iterator

_COMMENT = re.compile(r"^[ \t]*[%#](?:\{[ \t]*\n(?s:.*?)(?:^[ \t]*[%#]\}[ \t]*$|\Z)|.*)", re.MULTILINE)
_FUNCTION = re.compile(
    r"^([ \t]*)(?:1;[ \t]*)?(function)\b(?:(?:\.\.\.[ \t]*\n|[^\n(=%#])*=)?(?:\s|\.\.\.)*(\w+)", re.MULTILINE
)
_PARAMETERS = re.compile(r"(?:[ \t]|\.\.\.[ \t]*\n)*\(([^)]*)\)")
# A quote straight after a name or a bracket is a transpose.
_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\\n]|\\.)*"|(?<![\w)\]}.'])'(?:[^'\n]|'')*'|[%#].*""")


def without_comments(text: str) -> str:
    """Comment lines and blocks become empty lines, so that line numbers hold."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)


def script_line(text: str) -> int:
    """The line of the script code that the file begins with, or 0 if it begins with a function."""
    text = without_comments(text)
    code = text.lstrip()
    return 0 if code.startswith(("function", "classdef")) else text.count("\n", 0, len(text) - len(code)) + 1


def function_names(text: str) -> list[str]:
    return [head[3] for head in _FUNCTION.finditer(without_comments(text))]


def function_files(text: str) -> Iterator[tuple[str, str]]:
    """Each function's name, and a file that holds it on the same lines.

    A file runs on to the next function that cannot be nested: Octave ignores what follows the `end`.
    """
    text = without_comments(text)
    found = list(_FUNCTION.finditer(text))
    for number, head in enumerate(found):
        end = next((other.start() for other in found[number + 1 :] if len(other[1]) <= len(head[1])), None)
        yield head[3], "\n" * text.count("\n", 0, head.start()) + text[head.start(2) : end]


def code_only(text: str) -> str:
    """Without comments and the contents of strings, but with every line in its place."""
    return _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] in "%#" else '""', without_comments(text))


def heads(text: str) -> Iterator[tuple[str, int, tuple[str, ...]]]:
    """Each function's name, line and parameters."""
    text = without_comments(text)
    for head in _FUNCTION.finditer(text):
        listed = _PARAMETERS.match(text, head.end())
        parameters = re.findall(r"(?:^|,)(?:\s|\.\.\.)*([\w~]+)", listed[1]) if listed else ()
        yield head[3], text.count("\n", 0, head.start()) + 1, tuple(parameters)
