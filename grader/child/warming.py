"""Make a child quick before it is needed. That pays for a class, in watch mode and in a notebook."""

import shutil
import tempfile
from pathlib import Path

import numpy as np

from grader.child.python import calls, figures
from grader.protocol import WORK, Job, Place, Rules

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
    """Do what each child will do, so that none has to fill Python's and matplotlib's caches."""
    figures.import_pyplot()
    from grader.child.python.spares import Spares  # which needs pyplot

    scratch = Path(tempfile.mkdtemp(dir=rules.root))
    file = scratch / WORK / "rehearsal.py"
    file.parent.mkdir(parents=True)
    file.write_text(REHEARSAL)
    job = Job(
        "f", {"f": Place(file.name, "rehearse")}, [(np.ones(3),)] * 2, ("numbers", "numbers", "drawing")
    )
    calls.run(job, str(scratch))
    shutil.rmtree(scratch)
    Spares().offer()
