"""Octave, for finding the faulty line and for replaying a call."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from grader.languages.dialect import Dialect
from grader.languages.octave import syntax
from grader.languages.octave.language import Octave
from grader.protocol import Place
from grader.values.kinds import Case, Method, Uses, Value


def replay(function: str, case: Case, outputs: list[str], places: Mapping[str, Place]) -> str:
    """To be run in the folder of the function's file."""

    def listed(values: Case) -> list[str]:
        return [f"@{places[v.part].function}" if isinstance(v, Uses) else _literal(v) for v in values]

    arguments = listed(tuple(value for value in case if not isinstance(value, Method)))
    call = f"{places[function].function}({', '.join(arguments)})"
    if steps := [value for value in case if isinstance(value, Method)]:
        lines = (f"it.{step.name}({', '.join(listed(step.arguments))})" for step in steps)
        return "\n".join([f"it = {call};", *lines])
    return f"[{', '.join(outputs)}] = {call}" if len(outputs) > 1 else " = ".join([*outputs, call])


def _literal(value: Value) -> str:
    """The value as the grader passes it: a flat vector is a column, and other lists are cells."""
    match value:
        case None:
            return "[]"
        case bool():
            return str(value).lower()
        case str():
            return json.dumps(value, ensure_ascii=False)
        case dict():
            fields = (f"{_literal(str(key))}, {{{_literal(item)}}}" for key, item in value.items())
            return f"struct({', '.join(fields)})"
        case set():
            return _literal(sorted(value))
        case np.ndarray() | list() | tuple():
            return _matrix(value) or "{" + ", ".join(map(_literal, value)) + "}"
    return repr(value).removesuffix(".0")


def _matrix(value: Value) -> str:
    """Empty if it is not one."""
    try:
        array = np.asarray(value)
    except ValueError:  # ragged
        return ""
    if array.dtype.kind not in "biufc":
        return ""
    if array.ndim > 2 or not array.size:
        return f"reshape([{' '.join(map(_literal, array.ravel('F').tolist()))}], {[*array.shape, 1]})"
    rows = array.reshape(array.shape[:1] + (-1,) if array.ndim else (1, 1)).tolist()
    return "[" + "; ".join(" ".join(map(_literal, row)) for row in rows) + "]"


DIALECT = Dialect(
    syntax.functions,
    syntax.parse,
    syntax.parse_piece,
    rules=Path(__file__).with_name("edits.toml"),
    empty_block="",
    otherwise="else",
    runtime=Octave.runtime,
    importing=lambda _: "",
    replay=replay,
)
