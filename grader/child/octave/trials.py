"""Prepare edited functions for `grader_trials.m`, and put its answer in the form that the search reads."""

import json
import re

from grader.languages.octave import syntax
from grader.protocol import Json, Trials

# What counts as one try in Python.
TRIES_PER_PROGRAM, CALLS_PER_TRY = 1, 40

_WHILE = re.compile(r"(^[ \t]*|[;,][ \t]*)while\b", re.MULTILINE)
_AFTER_FOR = re.compile(r"^[ \t]*(?:for|do)\b(?!.*\.\.\.).*\n", re.MULTILINE)


def request(trials: Trials) -> Json:
    return {
        "edited": [name for _, name in trials.functions],
        "programs": [
            [
                _watched(_counted(text), n) if trials.watch else _counted(text)
                for n, text in enumerate(program, 1)
            ]
            for program in trials.programs
        ],
        "steps": trials.steps,
    }


def _counted(text: str) -> str:
    """Each round of a loop takes a step. No line moves, so an error still has its own."""
    return _AFTER_FOR.sub(r"\g<0>grader_step(); ", _WHILE.sub(r"\g<0> grader_step() && ", text))


def _watched(text: str, number: int) -> str:
    """However the function ends, its variables are noted."""
    body = syntax.parse(text).body
    if not body:
        return text
    start, end = body[0].start, body[-1].outer[1]
    cleanup = f"; unwind_protect_cleanup, grader_sorts({number}); end_unwind_protect"
    return f"{text[:start]}unwind_protect, {text[start:end]}{cleanup}{text[end:]}"


def reply(answer: Json, trials: Trials) -> Json:
    indices: dict[str, int] = {}
    table = [[indices.setdefault(json.dumps(call), len(indices)) for call in row] for row in answer["table"]]
    work = TRIES_PER_PROGRAM * len(table) + answer["calls"] / CALLS_PER_TRY
    return {"calls": list(indices), "table": table, "work": work, "sorts": answer["sorts"], "lines": []}
