"""A real Jupyter kernel, and the starter notebooks as a student would fill them in."""

import ast
import json
import re
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from helpers import REPO
from jupyter_client.manager import start_new_kernel


class Output(NamedTuple):
    text: str
    error: str
    figures: int


class Kernel:
    def __init__(self, manager, client):
        self.manager, self._client = manager, client

    def run(self, cell):
        messages = []
        self._client.execute_interactive(cell, output_hook=messages.append, timeout=600, stop_on_error=False)
        contents = [message["content"] for message in messages]
        shown = [content["data"] for content in contents if "data" in content]
        return Output(
            "".join(each.get("text", "") + each.get("data", {}).get("text/plain", "") for each in contents),
            "".join(f"{each['ename']}: {each['evalue']}" for each in contents if "ename" in each),
            sum("image/png" in data for data in shown),
        )

    def start(self, cell):
        self._client.execute(cell, stop_on_error=False)

    def text(self, *cells):
        """What the last cell shows. None may fail."""
        outputs = [self.run(cell) for cell in cells]
        assert not [output.error for output in outputs if output.error]
        return outputs[-1].text

    def number(self):
        """That of the last cell that was run."""
        return int(self.text("len(In) - 2"))


@contextmanager
def running(**options):
    manager, client = start_new_kernel(kernel_name="python3", startup_timeout=300, **options)
    try:
        yield Kernel(manager, client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


def code_cells(notebook):
    cells = json.loads(Path(notebook).read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def filled_in(notebook, exercise, course=REPO):
    return [solved(cell, course / "solutions" / exercise) for cell in code_cells(notebook)]


def solved(cell, solutions):
    """A stub's cell with the reference added, less its imports of other parts. Any other cell as it is."""
    if "raise NotImplementedError" not in cell:
        return cell
    stub = next(node for node in reversed(ast.parse(cell).body) if isinstance(node, ast.FunctionDef))
    reference = (solutions / f"{stub.name}.py").read_text("utf-8")
    parts = "|".join(file.stem for file in solutions.glob("*.py"))
    given = "\n".join(cell.split("\n")[: stub.lineno - 1])
    return given + "\n" + re.sub(rf"(?m)^from ({parts}) import \1\n", "", reference)
