"""The output folder of `grade class`. docs/formats.md describes it."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from grader.errors import GraderError
from grader.files import digest, write_whole

FORMAT = 1
RECORD = "class.json"


def claim(out: Path, exercise: str, seed: int | None, fresh_seed: int) -> int:
    """Make sure that `out` is ours to write in, and return the class's seed."""
    recorded = fresh_seed
    if out.is_dir() and any(not path.name.startswith(".") for path in out.iterdir()):
        try:
            record = json.loads((out / RECORD).read_bytes())
            version, theirs, recorded = record["grade_class_format"], record["exercise"], int(record["seed"])
        except (OSError, ValueError, TypeError, KeyError):
            raise GraderError(
                f"{out} holds files that grade class did not write. Give --out a new or empty folder."
            ) from None
        if version != FORMAT:
            raise GraderError(f"{out} was written by a newer grader. Upgrade, or give --out a new folder.")
        if theirs != exercise:
            raise GraderError(
                f"{out} holds the marks for {theirs}. Give --out another folder for {exercise}."
            )
    seed = recorded if seed is None else seed
    write_whole(
        out / RECORD, json.dumps({"grade_class_format": FORMAT, "exercise": exercise, "seed": seed}) + "\n"
    )
    return seed


def file_names(students: Sequence[str]) -> list[str]:
    """A name for each student's files that is safe, and distinct even where letter case is not."""
    plain = [re.sub(r"[^\w-]", "_", student)[:60] for student in students]
    uses = Counter(name.casefold() for name in plain)
    return [
        name
        if uses[name.casefold()] == 1 and not re.fullmatch(r"(?i)|con|prn|aux|nul|com\d|lpt\d", name)
        else f"{name}-{digest([student])[:8]}"
        for name, student in zip(plain, students, strict=True)
    ]


def result_path(out: Path, name: str) -> Path:
    return out / "results" / f"{name}.json"


def page_path(out: Path, name: str) -> Path:
    return out / "feedback" / f"{name}.html"


def tidy(out: Path, names: Sequence[str]) -> None:
    """Remove what a killed run left, and our files on students who are no longer in the class."""
    for gone in {path.stem for path in out.glob("results/*.json")} - set(names):
        if b'"attempt": ' in result_path(out, gone).read_bytes():  # else someone put it there
            page_path(out, gone).unlink(missing_ok=True)
            result_path(out, gone).unlink()
    for partial in out.rglob(".*.partial"):
        partial.unlink(missing_ok=True)
