"""NumPy and pyplot load in less time, and still do all that they did."""

import sys

import pytest
from helpers import run

from grader.quick_import import PYPLOT_CAN_WAIT

QUICKLY = "import_basics(); {first}; import_pyplot()"
EVERYTHING = """
import bz2, hashlib, io, pathlib, typing, urllib.parse
import matplotlib, matplotlib.pyplot as plt, numpy as np
from matplotlib import style
from matplotlib.text import TextPath
from numpy.typing import NDArray

assert typing.get_origin(NDArray[np.float64]) is not list
print(pathlib.Path("a b").absolute().as_uri(), urllib.parse.quote("a b"), bz2.compress(b"a"))
style.use("ggplot"); plt.style.use("bmh"); matplotlib.style.use("fast")
plt.rcParams.update({"mathtext.rm": "serif:bold", "svg.hashsalt": "a"})
plt.imshow(np.eye(3))
plt.xlabel(r"$\\theta_0^2$", font="monospace:italic")
plt.tight_layout()
print(TextPath((0, 0), "a").vertices.sum())
for format in ("png", "jpg", "svg", "pdf", "ps"):
    plt.savefig(file := io.BytesIO(), format=format)
    print(hashlib.sha256(file.getvalue()).hexdigest())
try:
    plt.rcParams["mathtext.rm"] = "a:b:=:="
except ValueError:
    print("refused")
"""


def python(code):
    start = "from grader.quick_import import *\n"
    done = run(
        "-c", start + code, program=sys.executable, env={"SOURCE_DATE_EPOCH": "0", "MPLBACKEND": "agg"}
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_plain_plot_needs_none_of_what_was_put_off():
    python("import matplotlib.pyplot")  # the first import on a machine lists its fonts, which needs more
    code = "import sys, matplotlib.pyplot as p; p.scatter(1, 2, label='a'); p.legend(); print(*sys.modules)"
    loaded = set(python(f"{QUICKLY.format(first='pass')}\n{code}").split())
    assert "matplotlib.axes" in loaded and not loaded & PYPLOT_CAN_WAIT.keys()


@pytest.mark.parametrize(
    "first",
    ["pass", *(pytest.param(f"import {m}", marks=pytest.mark.slow) for m in ("PIL.Image", "matplotlib"))],
)
def test_figures_come_out_the_same_to_the_byte(first):
    usual = python(EVERYTHING)
    assert "refused" in usual
    assert python(f"{QUICKLY.format(first=first)}\n{EVERYTHING}") == usual
