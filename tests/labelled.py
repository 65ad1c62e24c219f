"""The model-labelled submissions in cases/.

A case lays its `files` over base.toml (`base` is "python", "octave" or "none"). `expect` maps a part
to "status" or "status:mistake"; a required part that is not named must pass. "failed" stands for wrong
or error, "a|b" for either, and the mistake "none" means that no mistake may be named.
"""

import tomllib
from pathlib import Path

REQUIRED = ("warmUpExercise", "plotData", "computeCost", "gradientDescent")


def load(name):
    return tomllib.loads((Path(__file__).parent / "cases" / f"{name}.toml").read_text("utf-8"))


BASE = load("base")
PYTHON = load("python") | load("python-styles")
OCTAVE = {f"octave-{name}": case for name, case in (load("octave") | load("octave-styles")).items()}


def files_of(case):
    """The case's files, as bytes."""
    texts = BASE.get(case.get("base", "python"), {}) | case.get("files", {})
    return {
        name: text.replace("\n", case.get("newline", "\n")).encode(case.get("encoding", "utf-8"))
        for name, text in texts.items()
        if name not in case.get("without", ())
    }


def differences(case, parts):
    """Where the parts of a JSON report differ from the case's labels."""
    got = {part["name"]: (part["status"], part["mistake"] or "none") for part in parts}
    found = []
    for name, wanted in (dict.fromkeys(REQUIRED, "passed") | case.get("expect", {})).items():
        statuses, _, mistakes = wanted.replace("failed", "wrong|error").partition(":")
        status, mistake = got[name]
        if status not in statuses.split("|") or (mistakes and mistake not in mistakes.split("|")):
            found.append(f"{name}: wanted {wanted}, got {status}:{mistake}")
    return found
