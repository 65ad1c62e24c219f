"""Find the functions in an Octave file, so that they can be used without running its script code."""

import re
from collections.abc import Iterator

_COMMENT = re.compile(r"^[ \t]*[%#](?:\{[ \t]*\n(?s:.*?)(?:^[ \t]*[%#]\}[ \t]*$|\Z)|.*)", re.MULTILINE)
_FUNCTION = re.compile(
    r"^([ \t]*)(?:1;[ \t]*)?(function)\b(?:(?:\.\.\.[ \t]*\n|[^\n(=%#])*=)?(?:\s|\.\.\.)*(\w+)", re.MULTILINE
)


def without_comments(text: str) -> str:
    """Comment lines and blocks become empty lines, so that line numbers hold."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)


def script_line(text: str) -> int:
    """The line of the script code that the file begins with, or 0 if it begins with a function."""
    text = without_comments(text)
    code = text.lstrip()
    return 0 if code.startswith("function") else text.count("\n", 0, len(text) - len(code)) + 1


def function_names(text: str) -> list[str]:
    return [head[3] for head in _FUNCTION.finditer(without_comments(text))]


def function_files(text: str) -> Iterator[tuple[str, str]]:
    """Each function's name, and a file that holds it on the same lines.

    A file runs on to the next function that cannot be nested: Octave ignores what follows the `end`.
    """
    text = without_comments(text)
    heads = list(_FUNCTION.finditer(text))
    for number, head in enumerate(heads):
        end = next((other.start() for other in heads[number + 1 :] if len(other[1]) <= len(head[1])), None)
        yield head[3], "\n" * text.count("\n", 0, head.start()) + text[head.start(2) : end]
