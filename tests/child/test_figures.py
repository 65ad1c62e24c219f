"""A child's short cuts with figures never change what is seen in them."""

import pytest
from helpers import REPO, graded, needs_linux

from grader.languages.known import PYTHON
from grader.protocol import WORK, Job, Place
from grader.run.runner import Runner
from grader.run.session import Session
from grader.values.encoding import encode

WAYS = [
    "plt.plot([1, 2], 'x'); plt.plot([2, 3]); plt.xlabel('a')",
    "plt.figure(3, figsize=(3, 2)); plt.plot([1, 2]); assert list(plt.gcf().get_size_inches()) == [3, 2]",
    "plt.figure(figsize=(0, -1))",
    "plt.figure(facecolor='red').add_subplot(facecolor='none').plot([1], 'rx')",
    "plt.subplots()[1].scatter([1], [2]); plt.subplot(111).set_ylabel('b')",
    "plt.subplot(1, 1, 1).plot([1], 'o'); plt.subplot(111).plot([2], 'o')",
    "for n, axes in enumerate(plt.subplots(1, 2, sharey=True)[1]): axes.set_ylim(0, n + 1)",
    "plt.figure().add_subplot(121).plot([1], 'o'); plt.gcf().add_subplot(122).bar([1], [2])",
    "assert plt.figure().add_subplot(projection='3d').name == '3d'",
    "assert not plt.figure().axes",
    "import pickle; plt.axes((0, 0, 1, 1)).plot([1], 'o'); pickle.dumps(plt.gcf())",
    "with plt.style.context('dark_background'): plt.plot([1], 'wx'); plt.plot([2], 'o')",
    "plt.figure()\n    with plt.rc_context({'axes.facecolor': 'red'}): plt.plot([1], 'rx')",
    "plt.figure(); plt.clf(); plt.plot([1], 'o'); plt.show(); plt.colorbar(plt.scatter(1, 2, c=3))",
]


def outcome(session, way):
    job = Job("f", {"f": Place(f"way{WAYS.index(way)}.py", "f")}, [()] * 6, ("drawing",))
    return [call.error.kind if call.error else encode(call.values) for call in session.run(job, 20).calls]


@needs_linux
def test_a_warm_workers_spare_figures_are_like_new_ones(runner):
    files = {
        f"{WORK}/way{n}.py": f"import matplotlib.pyplot as plt\ndef f():\n    {way}\n".encode()
        for n, way in enumerate(WAYS)
    }
    with Runner() as cold, Session(cold, files, PYTHON) as plain:
        for way in WAYS:
            with Session(runner, files, PYTHON) as warm:
                assert (seen := outcome(warm, way)) == outcome(plain, way), way
            assert {each for each in seen if isinstance(each, str)} == (
                {"ValueError"} if "-1" in way else set()
            )


@pytest.mark.parametrize(
    ("title", "status"), [("$5", "passed"), (r"$\theta$", "passed"), (r"$\nothing$", "error")]
)
def test_tight_layout_still_fails_on_a_bad_formula(title, status, runner):
    code = f"""
        import matplotlib.pyplot as plt
        def plotData(x, y):
            plt.plot(x, y, "rx"); plt.xlabel("Population"); plt.ylabel("Profit"); plt.title({title!r})
            plt.tight_layout()"""
    assert graded(runner, REPO, {"plotData.py": code}, "ex1")["plotData"].status == status
