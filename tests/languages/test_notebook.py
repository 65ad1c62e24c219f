"""A notebook means what it means to IPython."""

import pytest
from IPython.core.interactiveshell import InteractiveShell

from grader.languages.python.notebook import cell_and_line, from_cells

CELLS = [
    "%who\nx = 1",
    "\n\n   x = 1\n   y = 2",
    "%%time\nx = 1",
    "\n%%capture out\n%%time\nx = 1",
    "%%timeit -n1 -r1\nx = 1",
    "%%script false --no-raise-error\nx = 1",
    "%%html\nx = 1",
    "%time x = 1",
    "x = %time 3 + 4",
    "def f():\n    y = %time 5\n    %who\n    return y\nx = f()",
    "n = 4\nx = (7\n%n)\n%who",
    "x = '''\n%who\n!ls\n'''\n%who",
    "n = 4\nx = 7 \\\n%n",
    "%who \\\n   int\nx = 1",
    ">>> def f():\n...     return 2\n>>> x = f()",
    "In [1]: def f():\n   ...:     return 2\nIn [2]: x = f()",
    "len?\n?len\nx = 1",
    "x = 1 != 2\ny = 5 %3\n%who",
    "if True:\n    %who\nx = 1",
]


@pytest.mark.parametrize("cell", CELLS)
def test_a_cell_sets_what_ipython_sets(cell, monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance()
    shell.reset()
    assert shell.run_cell(cell).success
    ours = {}
    script = from_cells([("markdown", "def x():"), ("code", cell)])
    exec(script, ours)
    assert [ours.get(name) for name in "xy"] == [shell.user_ns.get(name) for name in "xy"]
    assert cell_and_line("a.ipynb", script, script.count("\n")) == (2, cell.count("\n") + 1)
