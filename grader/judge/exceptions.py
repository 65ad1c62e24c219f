"""Explain errors in a beginner's words, and name those that always mean the same slip."""

import re
import tomllib
from pathlib import Path

from grader.course.key import Key
from grader.judge.diagnosis import Finding, wrong_signature
from grader.run.attempt import STOPPED, Attempt, Failure

EXPLANATIONS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["error"]


def explain(key: Key, attempt: Attempt, error: Failure) -> Finding:
    if error.kind == STOPPED:
        return Finding(
            None, f"It never returned: {error.text}.", "Take out whatever does that, and return the result."
        )
    called_wrongly = error.kind == "TypeError" and not error.file and "argument" in error.text
    if called_wrongly or f"{key.part.name}: function called with too many inputs" in error.text:
        return wrong_signature(key, f"It cannot be called with these {len(key.parameters)} arguments.")
    if any(re.search(rf"^NameError: name '{need}'", str(error)) for need in key.part.needs):
        name = error.text.split("'")[1]
        return Finding(
            "missing-import",
            "Unlike Octave, Python does not find other files by itself.",
            f"Add: from {name} import {name}",
        )
    if re.search(r"undefined in return list|some elements undefined", error.text) or _is_unset_output(
        key, error
    ):
        return Finding(
            "no-return",
            "A result is never given a value.",
            "Assign to each name on the left of the function line.",
        )
    for known in EXPLANATIONS:
        errors = [call.error for call in attempt.calls] if "mistake" in known else [error]
        if all(re.search(known["pattern"], str(each or "")) for each in errors):
            return Finding(known.get("mistake"), known["message"], known["hint"])
    return Finding(
        None, "It stopped with an error.", "Make the call shown yourself, and print the values on that line."
    )


def _is_unset_output(key: Key, error: Failure) -> bool:
    return (
        error.kind == "Octave:undefined-function"
        and not error.line
        and any(f"'{n}'" in error.text for n in key.part.returns)
    )
