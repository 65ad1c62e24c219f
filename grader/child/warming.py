"""Make a nursery's forks cheap. That pays when there will be many, as for a class."""

import ctypes
import os
import re
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import numpy as np

from grader.child import figures, python
from grader.child.confine import libc
from grader.child.protocol import WORK, Job, Place, Rules

MADV_COLLAPSE = 25
OCT2PY_NEEDS = ("octave_kernel", "scipy.io", "pydantic_settings")  # importing oct2py itself starts an Octave
REHEARSAL = """
import matplotlib.pyplot as plt
import numpy as np

def rehearse(x):
    plt.plot(x, np.ones((3, 3)) @ x, "rx")
    plt.scatter(x, x)
    plt.xlabel("x")
    return x.mean(), [x.sum()]
"""


def warm_up(rules: Rules) -> None:
    if rules.octave:
        with suppress(ImportError):  # each child says what is missing
            for library in OCT2PY_NEEDS:
                import_module(library)
    else:
        figures.import_pyplot()
        _rehearse(rules.root)
    _use_huge_pages()


def _rehearse(root: str) -> None:
    """Do what each child will do, so that none has to fill Python's and matplotlib's caches."""
    file = Path(root, WORK, "rehearsal.py")
    file.parent.mkdir()
    file.write_text(REHEARSAL)
    for draws in (False, True) * 2:
        python.run(Job("", {"": Place(file.name, "rehearse")}, [(np.ones(3),)], 2, draws), root)
    file.unlink()
    os.rmdir(file.parent)


def _use_huge_pages() -> None:
    """A fork and an exit each walk the page table, so shrink it. Kernels before 6.1 just refuse."""
    heaps = re.findall(
        r"^(\w+)-(\w+) rw-p \S+ \S+ 0 *(?:\[heap\])?$", Path("/proc/self/maps").read_text(), re.MULTILINE
    )
    for start, end in heaps:
        address, size = ctypes.c_void_p(int(start, 16)), ctypes.c_size_t(int(end, 16) - int(start, 16))
        libc.madvise(address, size, MADV_COLLAPSE)
