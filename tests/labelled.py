"""The model-labelled submissions in cases/.

exercise     Default "ex1".
base         The right answer in base.toml that the case's `files` are laid over: "python" (the default for
             ex1), "octave" or "none". `without` lists files to leave out.
expect       Maps a part to "status" or "status:mistake". "failed" stands for wrong or error, "a|b" for
             either, and the mistake "none" means that none may be named. In ex1, a required part that is
             not named must pass.
says, lacks  Map a part, or "report", to a pattern that its JSON must or must not match, in any letter case.
"""

import json
import re
import tomllib
from pathlib import Path

FOLDER = Path(__file__).parent / "cases"
REQUIRED = ("warmUpExercise", "plotData", "computeCost", "gradientDescent")


def load(name):
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


BASE = load("base")
PYTHON = load("python") | load("python-styles")
OCTAVE = {f"octave-{name}": case for name, case in (load("octave") | load("octave-styles")).items()}
EVERY_CASE = {
    f"{file.stem}/{name}": case
    for file in sorted(FOLDER.glob("*.toml"))
    if file.stem != "base"
    for name, case in load(file.stem).items()
}


def exercise_of(case):
    return case.get("exercise", "ex1")


def files_of(case):
    """The case's files, as bytes."""
    base = case.get("base", "python" if exercise_of(case) == "ex1" else "none")
    return {
        name: text.replace("\n", case.get("newline", "\n")).encode(case.get("encoding", "utf-8"))
        for name, text in (BASE.get(base, {}) | case.get("files", {})).items()
        if name not in case.get("without", ())
    }


def differences(case, parts, notes=()):
    """Where the parts and notes of a JSON report differ from the case's labels."""
    got = {part["name"]: part for part in parts}
    required = dict.fromkeys(REQUIRED if exercise_of(case) == "ex1" else (), "passed")
    found = []
    for name, wanted in (required | case.get("expect", {})).items():
        statuses, _, mistakes = wanted.replace("failed", "wrong|error").partition(":")
        status, mistake = got[name]["status"], got[name]["mistake"] or "none"
        if status not in statuses.split("|") or (mistakes and mistake not in mistakes.split("|")):
            found.append(f"{name}: wanted {wanted}, got {status}:{mistake}")
    for rule, is_wanted in (("says", True), ("lacks", False)):
        for name, pattern in case.get(rule, {}).items():
            text = json.dumps([parts, notes] if name == "report" else got[name], ensure_ascii=False)
            if bool(re.search(pattern, text, re.IGNORECASE)) != is_wanted:
                found.append(f"{name}: wanted a text that {rule} {pattern!r}")
    return found
