"""The submissions that the benchmark times."""

import json
import random
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from grader.course import catalog
from grader.course.catalog import BUILT_IN
from grader.languages.base import Language

REQUIRED = ("warmUpExercise", "plotData", "computeCost", "gradientDescent")
SOLUTIONS = BUILT_IN / "solutions" / "ex1"
EDITS = count()
MISTAKES = [
    ("(2 * len(y))", "len(y)"),
    ("theta - alpha", "theta + alpha"),
    ('"rx"', '"r"'),
    ("@ errors", "^ 2"),
]
ENDLESS = "return np.eye(5)", "while True: pass"

OPPOSITES = {" + ": " - ", " - ": " + ", " / ": " * ", " == ": " != "}


def submission(folder: Path, old: str = "", new: str = "") -> Path:
    """A right answer to the required parts, unlike any other in its text, with `old` changed to `new`."""
    folder.mkdir(parents=True, exist_ok=True)
    tag = next(EDITS)
    for part in REQUIRED:
        text = (SOLUTIONS / f"{part}.py").read_text().replace(old, new)
        text = re.sub(r"(?<![.\w])(errors|gradient|x)\b", rf"\g<1>{tag}", text)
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


def solved(folder: Path, exercise: str, language: Language) -> Path:
    """The model answers to an exercise's required parts."""
    folder.mkdir(parents=True)
    for part in catalog.load(exercise, BUILT_IN).exercise.parts:
        name = part.function + language.suffixes[0]
        if part.points:
            (folder / name).write_bytes(
                (BUILT_IN / "solutions" / exercise / language.folder / name).read_bytes()
            )
    return folder


def spoiled(folder: Path) -> Iterator[Path]:
    """The same folder with one operator changed, and then another. They are drawn, not chosen."""
    texts = {file: file.read_text("utf-8") for file in sorted(folder.glob("*.*"))}
    signs = [
        (file, found)
        for file, text in texts.items()
        for found in re.finditer("|".join(map(re.escape, OPPOSITES)), text)
    ]
    for file, found in random.Random(0).sample(signs, len(signs)):
        text = texts[file]
        file.write_text(text[: found.start()] + OPPOSITES[found[0]] + text[found.end() :], "utf-8")
        yield folder
        file.write_text(text, "utf-8")
