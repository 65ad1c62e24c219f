"""Whatever cells were run, and in whatever order, the captured function does what the kernel's does."""

import ast
from contextlib import suppress
from types import SimpleNamespace

from helpers import write
from hypothesis import given
from hypothesis import strategies as st

from grader.notebooks.capture import Capture
from grader.result import RUNNING

START = ["a, b, c, table = 1, 2, 8, [3]", "def g(): return 5", "def h(): return 7", "def f(): return 0"]
CELLS = [
    "a = 10",
    "a += b",
    "b = a * 3",
    "a, b = b, a",
    "1 / 0\nc = 99",
    "c *= 2",
    "b = 4; 1 / 0",
    "table.append(a)",
    "table = [b]",
    "for a in range(3):\n    b += a",
    "def g(): return a + 100",
    "def g(n=b): return n * 1000",
    "g = lambda: len(table)",
    "h = g",
    "h = (lambda n: lambda: n)(a)",
    "def h(): return sum(table)",
    "from math import tau as a",
    "def f(): return a, b, c, table",
    "def f(): return g(), h()",
    "if True:\n    def f(): return g() + b",
]


@given(st.lists(st.sampled_from(CELLS), max_size=8))
def test_the_captured_function_gives_what_the_kernels_gives(cells):
    history, kernel, child = ["", *START, *cells], {}, {}
    for cell in history:
        with suppress(ZeroDivisionError):
            exec(cell, kernel)
    shell = SimpleNamespace(user_ns=kernel, history_manager=SimpleNamespace(input_hist_raw=history))
    submission = Capture(shell, ["f"]).submission()
    write(".", submission.files)
    for statement in ast.parse(submission.text(RUNNING)).body:
        with suppress(ZeroDivisionError, NameError):  # as a child goes on after a statement that fails
            exec(ast.unparse(statement), child)
    assert child["f"]() == kernel["f"]()
