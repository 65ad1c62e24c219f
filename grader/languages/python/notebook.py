"""Turn a Jupyter notebook into the script that IPython would run, line for line.

IPython's own translator takes longer to import than a whole grading does, and it moves lines. The
tests hold this one to IPython's behaviour.
"""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence

from grader.languages.python.source import CELL

IDLE = "#| "  # before each line of a cell that does not run as Python
WRITES = "# %%writefile "  # a cell that becomes a module; its code stays in the script
RUNS_ITS_BODY = ("time", "capture", "prun", "debug")
PYLAB = "from pylab import *; import numpy as np, matplotlib.pyplot as plt"
BRACKETS = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)

_PROMPTS = re.compile(r"^ ?(>>>|\.\.\.)( |$)", re.M), re.compile(r"^(In \[\d+\]: ?| *\.{3,}: ?)", re.M)
_STRING = r'''("""|\'\'\')(?:\\.|[^\\])*?\1|(["'])(?:\\.|[^\\\n])*?\2'''
_PIECE = re.compile(rf"""{_STRING}|#[^\n]*|\\\n|[^\n"'#\\()\[\]{{}}]+|.""", re.DOTALL)
_CALLS_US = re.compile(r"^(?=grader\.(start|grade|hint)\([^()\n]*\)[ \t]*$)", re.M)
_CELL_MAGIC = re.compile(r"\A(\s*)%%(\w+)(.*)")
_MAGIC = re.compile(
    r"^(?P<start>[ \t]*(?:\w[\w.,\[\] ]*= *)?)(?P<magic>%[A-Za-z](?:.*\\\n)*.*|!(?!=)(?:.*\\\n)*.*)$"
    r"|^(?P<indent>[ \t]*)(?:\?.*|[\w.*]+\?\??)$",
    re.M,
)


def as_script(notebook: str) -> str:
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(notebook)["cells"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise ValueError("it is not a Jupyter notebook of format 4") from None
    return from_cells(cells)


def from_cells(cells: Sequence[tuple[str, str]]) -> str:
    """Each cell is its type and its text."""
    script = []
    for number, (kind, text) in enumerate(cells, 1):
        text = re.sub(r"\r\n?", "\n", text)
        if kind == "code":
            script.append(f"{CELL}{number}\n{_as_python(text)}\n")
        elif "def " in text:
            script.append(f"{CELL}{number} {'raw' if kind == 'raw' else 'markdown'}\n{_idle(text)}\n")
    return "".join(script)


def cell_and_line(file: str, text: str, line: int) -> tuple[int | None, int]:
    """A line of the script as a cell and a line in it. There is no cell outside a notebook."""
    if file.endswith(".ipynb"):
        for start, row in reversed(list(enumerate(text.split("\n")[:line], 1))):
            if header := re.match(rf"{CELL}(\d+)", row):
                return int(header[1]), line - start
    return None, line


def idle_cells_that_define(name: str, script: str) -> Iterator[tuple[int, str]]:
    """The number and type of each cell that has this function but never runs."""
    for number, kind, text in re.findall(rf"^{CELL}(\d+) ?(\w*)\n((?:#\|.*\n)+)", script, re.M):
        if re.search(rf"^#\|[\s>`]*def {re.escape(name)}\b", text, re.M) and "<details" not in text:
            yield int(number), kind or "code"


def _idle(text: str) -> str:
    return "\n".join(IDLE + line for line in text.split("\n"))


def _as_python(cell: str) -> str:
    cell = _CALLS_US.sub("# ", textwrap.dedent(cell))  # these are no part of the work
    for prompt in _PROMPTS:
        if prompt.match(cell.lstrip("\n")):
            cell = prompt.sub("", cell)
    if magic := _CELL_MAGIC.match(cell):
        before, name, options = magic.groups()
        body = _as_python(cell[magic.end() :])
        if name in ("writefile", "file") and options.rstrip().endswith(".py"):
            return f"{before}{WRITES}{options.split()[-1]}{body}"
        return before + body if name in RUNS_ITS_BODY else _idle(cell)
    return "".join(_translated(cell))


def _translated(cell: str) -> Iterator[str]:
    """A line of Python may start with % too, so only the start of a statement can be a magic."""
    position, depth, is_start = 0, 0, True
    while position < len(cell):
        magic = _MAGIC.match(cell, position) if is_start else None
        found = magic or _PIECE.match(cell, position)
        assert found
        yield _without_magic(magic) if magic else found[0]
        depth = max(0, depth + BRACKETS.get(found[0], 0))
        position, is_start = found.end(), found[0] == "\n" and not depth


def _without_magic(found: re.Match[str]) -> str:
    if not found["magic"]:
        return found["indent"] + "pass"
    magic, continued = found["magic"].replace("\\\n", " "), "\n" * found["magic"].count("\n")
    if script := re.match(r"%run\s+(?:-i\s+)?[\"']?(?:\./)?([\w/]+)(?:\.py)?[\"']?\s*$", magic):
        statement = f"from {script[1].replace('/', '.')} import *"
    elif timed := re.match(r"%(?:time|prun)\s+(\S.*)", magic):
        statement = timed[1]
    else:
        statement = PYLAB if magic.startswith("%pylab") else "None"
    return found["start"] + statement + continued
