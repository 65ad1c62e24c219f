"""The pieces of a student's code that the class page shows for each part that did not pass."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from grader.classroom.download.listing import squashed
from grader.classroom.records.result import Json

MOST_LINES = 40
LONGEST_LINE = 300
AROUND = 3  # lines on each side of a marked one

_DEFINITION = re.compile(r"\s*(?:def|function)\b(?:[^=(]{0,200}=)?\s*(\w+)|(\w+)\s*=\s*lambda\b")
_DOCSTRING = re.compile(r"""\s*[rR]?(\"\"\"|''')""")


def excerpts(parts: Iterable[Json], files: Mapping[str, bytes]) -> dict[str, list[Json]]:
    """By part. An excerpt has a `file`, a `cell`, and `lines`, each a number and a text."""
    return {part["name"]: list(_of_part(part, files)) for part in parts if is_reviewed(part)}


def is_reviewed(part: Json) -> bool:
    """An optional part that was not started needs no decision."""
    return part["status"] != "passed" and (part["status"] != "not_started" or not part.get("optional"))


def _of_part(part: Json, files: Mapping[str, bytes]) -> Iterator[Json]:
    places = [*(part.get("where") or ()), *(part.get("repair") or ())]
    function = squashed(part["name"].partition(".")[0])
    for file in dict.fromkeys([part["file"], *(place["file"] for place in places)]):
        pieces = _pieces(file, files.get(file, b""))
        bodies = {cell: _body(lines, function) for cell, lines in pieces.items() if file == part["file"]}
        last = [cell for cell, body in bodies.items() if body][-1:]  # the definition that counts
        for cell, lines in pieces.items():
            wanted = set(bodies[cell]) if cell in last else set()
            for place in places:
                if (place["file"], place.get("cell")) == (file, cell):
                    wanted.update(range(place["line"] - AROUND, place["line"] + AROUND + 1))
            if not (wanted or last or places) and cell is None:
                wanted.update(range(1, MOST_LINES + 1))
            if shown := [[n, lines[n - 1][:LONGEST_LINE]] for n in sorted(wanted) if 0 < n <= len(lines)]:
                yield {"file": file, "cell": cell, "lines": shown}


def _pieces(file: str, content: bytes) -> dict[int | None, list[str]]:
    """The lines of a file, or of each code cell of a notebook."""
    text = content.decode("utf-8-sig", errors="replace")
    if not file.endswith(".ipynb"):
        return {None: _lines(text)}
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        cells = enumerate(json.loads(text)["cells"], 1)
        return {n: _lines("".join(cell["source"])) for n, cell in cells if cell["cell_type"] == "code"}
    return {}


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text.rstrip()) if text.strip() else []


def _body(lines: list[str], function: str) -> list[int]:
    """The numbers of the function's lines, less its documentation. The code need not parse."""
    names = [found and squashed(found[1] or found[2]) for found in map(_DEFINITION.match, lines)]
    starts = [n for n, name in enumerate(names) if name == function]
    if not starts:
        return []
    start, quote, body = starts[-1], "", [starts[-1] + 1]
    is_python = not lines[start].lstrip().startswith("function")
    for n, line in enumerate(lines[start + 1 :], start + 1):
        if quote:
            quote = "" if quote in line else quote
        elif opening := is_python and _DOCSTRING.match(line):
            quote = "" if opening[1] in line[opening.end() :] else opening[1]
        elif re.match(r"[^\s#)]", line) if is_python else names[n]:
            break
        elif line.strip() and line.lstrip()[0] not in "#%":
            body.append(n + 1)
    return body[:MOST_LINES]
