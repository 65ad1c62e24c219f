"""Prepare edited functions for `grader_trials.m`, and put its answer in the form that the search reads."""

import json
import re

from grader.languages.octave import syntax
from grader.protocol import Json, Trials

# What counts as one try in Python.
TRIES_PER_PROGRAM, CALLS_PER_TRY = 1.2, 200
TRIES_PER_MISS = 25  # for a name that it cannot find, Octave reads every folder on its path again

_WHILE = re.compile(r"(^[ \t]*|[;,][ \t]*)while\b", re.MULTILINE)
_AFTER_FOR = re.compile(r"^[ \t]*(?:for|do)\b(?!.*\.\.\.).*\n", re.MULTILINE)


def request(trials: Trials) -> Json:
    return {
        "edited": [name for _, name in trials.functions],
        "programs": [
            [_watched(text, n) if trials.watch else _counted(text) for n, text in enumerate(program, 1)]
            for program in trials.programs
        ],
        "steps": trials.steps,
    }


def _counted(text: str, also: str = "") -> str:
    """Each round of a loop takes a step. No line moves, so an error still has its own."""
    return _AFTER_FOR.sub(rf"\g<0>grader_step(); {also}", _WHILE.sub(r"\g<0> grader_step() && ", text))


def _watched(text: str, number: int) -> str:
    """Its variables are noted in its loops, and however it ends."""
    note, body = f"grader_sorts({number});", syntax.parse(text).body
    if body:
        start, end = body[0].start, body[-1].outer[1]
        cleanup = f"; unwind_protect_cleanup, {note} end_unwind_protect"
        text = f"{text[:start]}unwind_protect, {text[start:end]}{cleanup}{text[end:]}"
    return _counted(text, f"if grader_step('early'), {note} end; ")


def reply(answer: Json, trials: Trials) -> Json:
    indices: dict[str, int] = {}
    table = [[indices.setdefault(json.dumps(call), len(indices)) for call in row] for row in answer["table"]]
    work = TRIES_PER_PROGRAM * len(table) + answer["calls"] / CALLS_PER_TRY
    misses = {index for text, index in indices.items() if "Octave:undefined-function" in text}
    work += TRIES_PER_MISS * sum(index in misses for row in table for index in row)
    return {"calls": list(indices), "table": table, "work": work, "lines": []} | answer["seen"]
