"""Time every interface of the installed `grade`, as a ratio to the cost of importing its libraries.

    python benchmarks/speed.py [--rounds N] [--only TEXT] [--classes 1000,10000]

F is the wall time of `python -c "import numpy, matplotlib.pyplot"`, and O that of `import oct2py`.
Install with `pip install ".[test]"` first: pip compiles the bytecode, as it does for users.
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
from contextlib import chdir, contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unittest.mock import patch

import psutil
from work import EDITS, ENDLESS, MISTAKES, SOLUTIONS, in_octave, notebook, solved, spoiled, submission

import grader
from grader.course.catalog import BUILT_IN, exercises_in
from grader.languages.known import LANGUAGES

GRADE = str(Path(sys.executable).with_name("grade"))

Timer = Callable[[], float]
WRONG_TRIED = 5  # for each exercise and language


class WrongVerdict(SystemExit):
    pass


def timed(*command: object, status: int = 0) -> float:
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, stdin=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    if done.returncode != status:
        raise WrongVerdict(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return seconds


def first_run(*arguments: object, status: int = 0, exercise: str = "ex1") -> float:
    shutil.rmtree(Path(os.environ["XDG_CACHE_HOME"], "ml-course-grader"), ignore_errors=True)
    return timed(GRADE, exercise, *arguments, status=status)


def without_fork(timer: Timer) -> float:
    with patch.dict(os.environ, GRADE_START="afresh"):
        return timer()


def progress(course: Path) -> float:
    if not course.exists():
        timed(GRADE, "init", course)
        shutil.copytree(SOLUTIONS, course / "exercises" / "ex1", dirs_exist_ok=True)
    with chdir(course):
        return timed(GRADE)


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


def in_a_live_notebook(folder: Path) -> float:
    """A second check, in a real kernel, after a function has been edited."""
    from jupyter_client.manager import run_kernel

    cells = [file.read_text().replace("from computeCost", "# ") for file in sorted(folder.glob("*.py"))]
    check = "import grader; assert grader.grade('ex1').passed"
    kernel: Any
    with run_kernel(stderr=subprocess.DEVNULL) as kernel:
        for cell in [*cells, check, f"{cells[0]}# edited", "import time; time.sleep(0.5)", check]:
            start = time.perf_counter()
            if kernel.execute_interactive(cell, output_hook=lambda _: None)["content"]["status"] != "ok":
                raise WrongVerdict(f"The notebook failed at: {cell}")
        return time.perf_counter() - start


def time_exercise(home: Path, exercise: str, floor: Timer) -> Iterator[str]:
    """A first run on the model answers, and how much longer it takes when they are spoiled."""
    for language in LANGUAGES:
        folder = solved(home / exercise / language.name, exercise, language)
        rounds = [(floor(), first_run(folder, exercise=exercise)) for _ in range(5)]
        f, right = map(statistics.median, zip(*rounds, strict=True))
        wrong: list[float] = []
        for _ in spoiled(folder):
            with suppress(WrongVerdict):  # the change was in a comment, or made no difference
                wrong.append(first_run(folder, status=1, exercise=exercise) - right)
            if len(wrong) == WRONG_TRIED:
                break
        extra = f"{statistics.median(wrong) / f:5.2f} F more, and at most {max(wrong) / f:5.2f} F"
        yield f"{f'exercise {exercise} in {language.title}':<46} {right / f:6.2f} F; when wrong, {extra}"


def timers(home: Path) -> dict[str, Timer]:
    right, wrong = submission(home / "right"), submission(home / "wrong", *MISTAKES[0])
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
        "first run, without fork": partial(without_fork, partial(first_run, right)),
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
        "live notebook, a second check": partial(in_a_live_notebook, right),
        "watch, a known mistake": partial(save_to_report, wrong, 70),
        "init": lambda: timed(GRADE, "init", home / f"init{next(EDITS)}"),
        "run": partial(timed, GRADE, "run", "ex1", SOLUTIONS, "--save", home / "figures"),
        "handout": lambda: timed(GRADE, "handout", "ex1", "--out", home / f"handout{next(EDITS)}"),
        "gradescope": partial(timed, GRADE, "gradescope", "ex1"),
        "progress, with ex1 done": partial(progress, home / "course"),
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
    changes = {"40% wrong": MISTAKES * (size // 10), "1% hanging": [ENDLESS] * (size // 100)}.get(kind, [])
    with tempfile.TemporaryDirectory(dir=home) as scratch:
        download, out = Path(scratch, "class"), Path(scratch, "out")
        download.mkdir()
        for number in range(size):
            if kind == "notebooks in a zip":
                notebook(download / f"s{number}.ipynb")
            elif kind == "in Octave":
                in_octave(download / f"s{number}", "A = eye(5);", f"A = eye(5); % {number}")
            else:
                submission(download / f"s{number}", *(changes[number] if number < len(changes) else ()))
        if kind == "notebooks in a zip":
            download = Path(shutil.make_archive(str(download), "zip", download))
        command = GRADE, "class", "ex1", download, "--out", out
        floors = [floor() for _ in range(5)]
        seconds, parent, _ = watched(*command, every=0.5)
        f = statistics.median(floors + [floor() for _ in range(5)])
        with (out / "grades.csv").open(encoding="utf-8-sig") as file:
            if sum(row["score"] == "100" for row in csv.DictReader(file)) != size - len(changes):
                sys.exit("The class got the wrong marks.")
        again = timed(*command)
    return (
        f"{seconds / size / f:6.3f} F each, {seconds:.1f} s, {parent:.0f} MB in the parent; "
        f"again {again:.2f} s"
    )


@contextmanager
def scratch_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_CACHE_HOME=home, XDG_STATE_HOME=home)
        os.chdir(home)
        yield Path(home)
        os.chdir(Path(home).parent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--only", default="", help="just the lines that contain this")
    parser.add_argument("--classes", default="100,1000", help="the class sizes to time")
    parser.add_argument("--mixed", type=int, default=1000, help="the size of the other kinds of class")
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
        for exercise in exercises_in(BUILT_IN):
            if options.only in f"exercise {exercise}":
                print(*time_exercise(home, exercise, chosen["F"]), sep="\n", flush=True)
        if options.only in "class":
            sizes = [(int(size), "right") for size in options.classes.split(",")]
            sizes += [(options.mixed, kind) for kind in ("40% wrong", "1% hanging", "notebooks in a zip")]
            for size, kind in sizes + [(100, "in Octave")] * bool(find_spec("oct2py")):
                print(
                    f"{f'class of {size}, {kind}':<46} {time_class(home, size, kind, chosen['F'])}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
