"""Turn a Jupyter notebook into the script that its code cells amount to."""

import json
import re
import textwrap

from grader.child.source import parse

CELL = "# %% cell "

_MAGIC = re.compile(r"^([ \t]*)(%%?[A-Za-z].*|![^=].*|\?.*|[\w.]+\?\??)$", re.MULTILINE)
_PYLAB = "from pylab import *; import numpy as np, matplotlib.pyplot as plt"


def as_script(notebook: str) -> str:
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(notebook)["cells"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise ValueError("it is not a Jupyter notebook of format 4") from None
    return "".join(
        f"{CELL}{number}\n{_without_magics(source)}\n"
        for number, (kind, source) in enumerate(cells, 1)
        if kind == "code"
    )


def position(file: str, text: str, line: int) -> str:
    """A line of a file, in the terms that the student's editor shows."""
    before = text.split("\n")[:line]
    starts = [number for number, row in enumerate(before, 1) if row.startswith(CELL)]
    if file.endswith(".ipynb") and starts:
        return f"{file}, cell {before[starts[-1] - 1].removeprefix(CELL)}, line {line - starts[-1]}"
    return f"{file}, line {line}" if line else file


def _without_magics(cell: str) -> str:
    cell = textwrap.dedent(re.sub(r"\r\n?", "\n", cell))
    if not _MAGIC.search(cell) or not parse(cell).broken:  # a line of Python may start with % too
        return cell
    return _MAGIC.sub(lambda found: found[1] + _as_python(found[2]), cell)


def _as_python(magic: str) -> str:
    if script := re.match(r"%run\s+(?:-i\s+)?(?:\./)?(\w+)(?:\.py)?\s*$", magic):
        return f"from {script[1]} import *"
    if magic.startswith("%pylab"):
        return _PYLAB
    return magic.removeprefix("%time ").strip() if magic.startswith("%time ") else "pass"
