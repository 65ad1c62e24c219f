"""Time every interface of the installed `grade`, as a ratio to the cost of importing its libraries.

    python benchmarks/speed.py [--rounds N] [--only TEXT] [--classes 1000,10000]

F is the wall time of `python -c "import numpy, matplotlib.pyplot"`, and O that of `import oct2py`.
Install with `pip install ".[octave]"` first: pip compiles the bytecode, as it does for users.
"""

import argparse
import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import psutil

import grader
from grader.course.catalog import BUILT_IN

GRADE = str(Path(sys.executable).with_name("grade"))
REQUIRED = ("warmUpExercise", "plotData", "computeCost", "gradientDescent")
SOLUTIONS = BUILT_IN / "solutions" / "ex1"
EDITS = count()
SLIPS = [("(2 * len(y))", "len(y)"), ("theta - alpha", "theta + alpha"), ('"rx"', '"r"'), ("@ errors", "^ 2")]
ENDLESS = "return np.eye(5)", "while True: pass"

Timer = Callable[[], float]


def submission(folder: Path, old: str = "", new: str = "") -> Path:
    """A right answer to the required parts, unlike any other in its text, with `old` changed to `new`."""
    folder.mkdir(parents=True, exist_ok=True)
    tag = next(EDITS)
    for part in REQUIRED:
        text = (SOLUTIONS / f"{part}.py").read_text().replace(old, new).replace("errors", f"errors{tag}")
        (folder / f"{part}.py").write_text(f"{text}# {tag}\n")
    return folder


def in_octave(folder: Path, old: str, new: str) -> Path:
    folder.mkdir()
    for part in REQUIRED:
        (folder / f"{part}.m").write_text((SOLUTIONS / "octave" / f"{part}.m").read_text().replace(old, new))
    return folder


def notebook(path: Path, copies: int = 1) -> Path:
    code = [(SOLUTIONS / f"{part}.py").read_text().replace("from computeCost", "# ") for part in REQUIRED]
    script = ["%matplotlib inline", "data = np.loadtxt('ex1data1.txt')\nplt.show()"] * 10 * copies
    cells = [
        {"cell_type": "code", "source": source, "outputs": ["x" * 20_000]}
        for source in [*code, *script, f"# {next(EDITS)}"]
    ]
    path.write_text(json.dumps({"nbformat": 4, "cells": cells}))
    return path


def timed(*command: object, status: int = 0) -> float:
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, stdin=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    if done.returncode != status:
        sys.exit(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return seconds


def first_run(*arguments: object, status: int = 0) -> float:
    shutil.rmtree(Path(os.environ["XDG_CACHE_HOME"], "ml-course-grader"), ignore_errors=True)
    return timed(GRADE, "ex1", *arguments, status=status)


def edit(folder: Path) -> None:
    with (folder / "computeCost.py").open("a") as file:
        file.write(f"# {next(EDITS)}\n")


def re_run(folder: Path, status: int = 0) -> float:
    timed(GRADE, "ex1", folder, status=status)
    edit(folder)
    return timed(GRADE, "ex1", folder, status=status)


def in_python(folder: Path, first: bool) -> float:
    path = submission(folder.with_name(f"api{next(EDITS)}")) if first else folder
    if not first:
        grader.grade("ex1", path)
        edit(path)
    start = time.perf_counter()
    if not grader.grade("ex1", path).passed:
        sys.exit("The Python API failed a right answer.")
    return time.perf_counter() - start


def save_to_report(folder: Path, score: int = 100) -> float:
    with subprocess.Popen(
        [GRADE, "ex1", folder, "--watch", "--format", "json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as watcher:
        assert watcher.stdout
        watcher.stdout.readline()
        time.sleep(0.2)
        start = time.perf_counter()
        edit(folder)
        report = json.loads(watcher.stdout.readline())
        seconds = time.perf_counter() - start
        watcher.terminate()
    return seconds if report["score"] == score else sys.exit("Watch mode gave the wrong score.")


def timers(home: Path) -> dict[str, Timer]:
    right, wrong = submission(home / "right"), submission(home / "wrong", *SLIPS[0])
    unexplained = submission(home / "odd", "theta - alpha", "theta - 0.37 * alpha")
    hanging = submission(home / "hanging", *ENDLESS)
    large = submission(home / "large")
    for number in range(80):
        (large / f"extra{number}.py").write_text(
            (SOLUTIONS / "normalEqn.py").read_text().replace("normalEqn", f"helper{number}")
        )
    (large / "data.bin").write_bytes(os.urandom(5 << 20))
    found: dict[str, Timer] = {
        "F": partial(timed, sys.executable, "-c", "import numpy, matplotlib.pyplot"),
        "first run": partial(first_run, right),
        "first run, all eight parts": partial(first_run, SOLUTIONS),
        "first run, a known mistake": partial(first_run, wrong, status=1),
        "first run, an unknown mistake": partial(first_run, unexplained, status=1),
        "first run, notebook": partial(first_run, notebook(home / "one.ipynb")),
        "first run, notebook ten times as long": partial(first_run, notebook(home / "ten.ipynb", 10)),
        "first run, zip": partial(first_run, shutil.make_archive(str(right), "zip", right)),
        "first run, 85 files and 5 MB": partial(first_run, large),
        "first run, html": partial(first_run, right, "--format", "html"),
        "first run, endless loop, less its 1 s limit": lambda: (
            first_run(hanging, "--timeout", 1, status=1) - 1
        ),
        "one numeric part": partial(first_run, right, "--part", "computeCost"),
        "re-run": partial(re_run, right),
        "re-run, a known mistake": partial(re_run, wrong, 1),
        "re-run, an unknown mistake": partial(re_run, unexplained, 1),
        "watch, save to report": partial(save_to_report, right),
        "Python API, first run": partial(in_python, right, True),
        "Python API, re-run": partial(in_python, right, False),
        "watch, a known mistake": partial(save_to_report, wrong, 70),
        "init": lambda: timed(GRADE, "init", home / f"init{next(EDITS)}"),
        "run": partial(timed, GRADE, "run", "ex1", SOLUTIONS, "--save", home / "figures"),
        "handout": lambda: timed(GRADE, "handout", "ex1", "--out", home / f"handout{next(EDITS)}"),
        "gradescope": partial(timed, GRADE, "gradescope", "ex1"),
        "--help": partial(timed, GRADE, "--help"),
        "list": partial(timed, GRADE, "list"),
        "hint": partial(timed, GRADE, "hint", "ex1", "computeCost"),
    }
    if find_spec("oct2py"):
        found["O"] = partial(timed, sys.executable, "-c", "import oct2py")
        found["Octave: --octave"] = partial(first_run, right, "--octave")
        found["Octave: all eight .m files"] = partial(first_run, SOLUTIONS / "octave")
        found["Octave: .m files, a known mistake"] = partial(
            first_run, in_octave(home / "m1", "(2 * ", "("), status=1
        )
        stuck = in_octave(home / "m2", "A = eye(5);", "while true, end")
        found["Octave: endless loop, less its 1 s limit"] = lambda: (
            first_run(stuck, "--timeout", 1, status=1) - 1
        )
        found["Octave: compare"] = partial(timed, GRADE, "compare", "ex1")
    return found


def watched(*command: object, every: float) -> tuple[float, float, float]:
    """The seconds taken, and the most resident MB seen in the command's own process and in any below it."""
    own = below = 0.0
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error, subprocess.TimeoutExpired):
            seen = psutil.Process(process.pid)
            own = max(own, seen.memory_info().rss / 1e6)
            below = max([below, *(child.memory_info().rss / 1e6 for child in seen.children(recursive=True))])
            process.wait(every)
    return time.perf_counter() - start, own, below


def time_class(home: Path, size: int, kind: str, floor: Timer) -> str:
    slips = {"40% wrong": SLIPS * (size // 10), "1% hanging": [ENDLESS] * (size // 100)}.get(kind, [])
    with tempfile.TemporaryDirectory(dir=home) as scratch:
        download, out = Path(scratch, "class"), Path(scratch, "out")
        download.mkdir()
        for number in range(size):
            if kind == "notebooks in a zip":
                notebook(download / f"s{number}.ipynb")
            elif kind == "in Octave":
                in_octave(download / f"s{number}", "A = eye(5);", f"A = eye(5); % {number}")
            else:
                submission(download / f"s{number}", *(slips[number] if number < len(slips) else ()))
        if kind == "notebooks in a zip":
            download = Path(shutil.make_archive(str(download), "zip", download))
        command = GRADE, "class", "ex1", download, "--out", out
        floors = [floor() for _ in range(5)]
        seconds, parent, _ = watched(*command, every=0.5)
        f = statistics.median(floors + [floor() for _ in range(5)])
        with (out / "grades.csv").open(encoding="utf-8-sig") as file:
            if sum(row["score"] == "100" for row in csv.DictReader(file)) != size - len(slips):
                sys.exit("The class got the wrong marks.")
        again = timed(*command)
    return (
        f"{seconds / size / f:6.3f} F each, {parent:.0f} MB in the parent; "
        f"again {again / size / f:.4f} F each"
    )


@contextmanager
def scratch_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_CACHE_HOME"] = home
        os.chdir(home)
        yield Path(home)
        os.chdir(Path(home).parent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--only", default="", help="just the lines that contain this")
    parser.add_argument("--classes", default="100,1000", help="the class sizes to time")
    options = parser.parse_args()
    with scratch_home() as home:
        chosen = {
            name: timer for name, timer in timers(home).items() if options.only in name or name in ("F", "O")
        }
        # In turn, so that a busy spell falls on all alike. The first round only fills the caches.
        rounds = [{name: timer() for name, timer in chosen.items()} for _ in range(options.rounds + 1)][1:]
        seconds = {name: statistics.median(each[name] for each in rounds) for name in chosen}
        for name, taken in seconds.items():
            unit = "O" if name.startswith("Octave") else "F"
            print(f"{name:<46} {taken / seconds[unit]:6.2f} {unit} {taken * 1000:7.0f} ms", flush=True)
        if options.only in "peak memory":
            _, *peaks = watched(GRADE, "ex1", SOLUTIONS, "--seed", 1, every=0.005)
            print(f"{'peak memory of one process':<46} {max(peaks):6.0f} MB")
        if options.only in "class":
            sizes = [(int(size), "right") for size in options.classes.split(",")]
            sizes += [(1000, kind) for kind in ("40% wrong", "1% hanging", "notebooks in a zip")]
            for size, kind in sizes + [(100, "in Octave")] * bool(find_spec("oct2py")):
                print(
                    f"{f'class of {size}, {kind}':<46} {time_class(home, size, kind, chosen['F'])}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
