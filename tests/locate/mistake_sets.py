"""The sets of wrong programs in sets/, and how the search does on them.

    python tests/locate/mistake_sets.py SET [--only NUMBER ...]

SET is lines, course, course-2, first-year or first-year-2.
"""

import argparse
import re
import statistics
import tempfile
import time
import tomllib
from pathlib import Path
from typing import NamedTuple

from grader.course import catalog
from grader.judge.grading import NEVER_COST_A_MARK, Grading, Options
from grader.languages.python.notebook import cell_and_line
from grader.languages.syntax import distance
from grader.run.runner import Runner
from grader.submission.reading import read_submission

HERE = Path(__file__).parent
ASSIGNMENTS = HERE / "course"
SEED = 5
SMALL = 12  # tokens
MARKED = re.compile(r" *<<$", re.MULTILINE)


class Case(NamedTuple):
    number: int
    exercise: str
    files: dict[str, str]
    part: str = ""
    lines: tuple[str, ...] = ()  # pieces of those that a tutor would point at
    course: Path | None = None


def _entries(name):
    pieces = re.split(r"^== (.*)\n", (HERE / "sets" / f"{name}.txt").read_text("utf-8"), flags=re.MULTILINE)
    return enumerate(zip(pieces[1::2], pieces[2::2], strict=True))


def first_year(name="first-year"):
    return [Case(n, title, {"work.py": text}, course=ASSIGNMENTS) for n, (title, text) in _entries(name)]


def course(name="course"):
    cases = []
    for number, (title, text) in _entries(name):
        exercise, part = title.split()
        if (catalog.BUILT_IN / "solutions" / exercise).is_dir():
            lines = tuple(MARKED.sub("", line).strip() for line in text.split("\n") if MARKED.search(line))
            files = _beside_right_work(exercise, part.partition(".")[0], MARKED.sub("", text))
            cases.append(Case(number, exercise, files, part, lines))
    return cases


def _beside_right_work(exercise, function, text):
    """The case's own file, and the reference for each other part."""
    is_octave = text.startswith("function")
    solutions = catalog.BUILT_IN / "solutions" / exercise
    folder, suffix = (solutions / "octave", ".m") if is_octave else (solutions, ".py")
    others = (folder / f"{name}{suffix}" for name in catalog.load(exercise).signatures)
    files = {file.name: file.read_text("utf-8") for file in others}
    if not is_octave:
        homes = [*solutions.glob("*.py"), *(catalog.BUILT_IN / "exercises" / exercise).glob("*.py")]
        called = sorted({file.stem for file in homes if re.search(rf"\b{file.stem}[(,]", text)} - {function})
        imports = ["import numpy as np", *(f"from {name} import {name}" for name in called)]
        imports += ["import matplotlib.pyplot as plt"] if "plt." in text else []
        text = "\n".join([*imports, "", text])
    return files | {function + suffix: text}


def lines():
    labelled = tomllib.loads((HERE / "sets" / "lines.toml").read_text("utf-8")).values()
    base = tomllib.loads((HERE.parent / "cases" / "base.toml").read_text("utf-8"))
    cases = []
    for number, case in enumerate(each for each in labelled if "where" in each):
        exercise = case.get("exercise", "ex1")
        under = base.get(case.get("base", "python" if exercise == "ex1" else "none"), {})
        ((part, pieces),) = case["where"].items()
        cases.append(Case(number, exercise, under | case["files"], part, tuple(pieces)))
    return cases


def graded(case, runner, files=None, search=True, memory=None):
    """The report and the submission."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (files or case.files).items():
            Path(folder, name).write_text(text, "utf-8")
        submission = read_submission(Path(folder))
    options = Options(SEED, timeout=1, only=[case.part] if case.part else ())
    grading = Grading(catalog.load(case.exercise, case.course, HERE), submission, runner, options)
    report = grading.report()
    return (grading.with_lines(report, repairs=True, memory=memory) if search else report), submission


def placed(case, runner):
    """`found`, `none` or `wrong`, and the part's result."""
    (part,) = graded(case, runner)[0].parts
    shown = ["".join(spot.code) for spot in part.where]
    is_stray = any(not any(piece in line for piece in case.lines) for line in shown)
    return "wrong" if is_stray else "found" if shown else "none", part


def repaired(case, runner):
    """`found` if the parts' repairs together are small, and give full marks. Then the repair."""
    report, submission = graded(case, runner)
    changes = {(change.cell, change.line): change.text for part in report.parts for change in part.repair}
    ((name, _),) = case.files.items()
    before = submission.text(name)
    rows = enumerate(before.split("\n"), 1)
    after = "\n".join(changes.get(cell_and_line(name, before, number), line) for number, line in rows)
    if report.passed:
        return "right", changes
    if not graded(case, runner, {name: after}, search=False)[0].passed:
        return "none", changes
    return "found" if distance(before, after) <= SMALL else "large", changes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set")
    parser.add_argument("--only", type=int, nargs="+")
    args = parser.parse_args()
    NEVER_COST_A_MARK.clear()
    cases = lines() if args.set == "lines" else (first_year if "first-year" in args.set else course)(args.set)
    outcomes, times = [], []
    with Runner(warm=True) as runner:
        for case in (case for case in cases if not args.only or case.number in args.only):
            started = time.perf_counter()
            outcome, found = (placed if case.part else repaired)(case, runner)
            times.append(time.perf_counter() - started)
            outcomes.append(outcome)
            if case.part:
                found = [(spot.fault, spot.code[1]) for spot in found.where], [c.text for c in found.repair]
            print(case.number, case.part or case.exercise, outcome, f"{times[-1]:.2f}", found, flush=True)
    print({each: outcomes.count(each) for each in sorted(set(outcomes))}, "of", len(outcomes))
    print(f"seconds: median {statistics.median(times):.2f}, worst {max(times):.2f}")


if __name__ == "__main__":
    main()
