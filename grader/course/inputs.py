"""Check and tidy what an exercise's definition gives: its cases, its references' results and parameters."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from grader.checks.base import require
from grader.course.exercise import Part
from grader.languages.known import PYTHON
from grader.submission.code import as_utf8
from grader.values.encoding import decode, encode, normal
from grader.values.kinds import Case, Method, Other, Uses, Value


def as_case(case: object, arrays: bool) -> Case:
    if not isinstance(case, tuple) or isinstance(case, Uses):
        raise ValueError("each case must be a tuple of arguments, such as (x,)")
    arguments = tuple(_as_argument(argument, arrays) for argument in case)
    for unfit in _unfit(arguments):
        raise ValueError(
            f"an argument is {unfit}, which cannot be passed. Give plain values and arrays, "
            'and a function as Uses("name") of a part or a provided function'
        )
    return arguments


def _as_argument(value: Value, arrays: bool) -> Value:
    """With `arrays`, numbers come in arrays of floats, unless an array of integers was made."""
    if isinstance(value, Method):
        return Method(value.name, *(_as_argument(each, arrays) for each in value.arguments))
    if arrays and isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return np.array(value, float if value.dtype.kind == "f" else int)
    if arrays and isinstance(value, list) and (kind := _kind_of_number(value)):
        return np.array(value, kind)
    return normal(value)


def _kind_of_number(items: list[Value]) -> type | None:
    try:
        return {"b": float, "i": float, "u": float, "f": float, "c": complex}.get(
            np.asarray(items).dtype.kind
        )
    except ValueError:  # ragged
        return None


def sound_outputs(part: Part, outputs: list[Value]) -> dict[str, Value]:
    """A reference's outputs by name, as they would be if they came from a child."""
    is_missing = part.observed[0] == "numbers" and outputs[0] is None and len(outputs) == 1
    require(
        len(outputs) == len(part.returned) and not is_missing, f"it must return {', '.join(part.returned)}"
    )
    judged = {name: output for name, output in zip(part.returned, outputs, strict=True) if part.checks[name]}
    named = {name: decode(encode(output), math.inf) for name, output in judged.items()}
    for name, output in named.items():
        for unfit in _unfit(output):
            raise ValueError(f"{name} is {unfit}, which cannot be compared. Return plain values or arrays")
        is_finite = not (part.arrays and isinstance(output, np.ndarray)) or np.isfinite(output).all()
        require(is_finite, "it gives NaN or infinity on one of the cases")
    return named


def _unfit(value: Value) -> Iterator[str]:
    """What there is in a value that has no encoding."""
    if isinstance(value, Other):
        yield value.description
    elif isinstance(value, dict | list | tuple | set | Method):
        items = (
            value.arguments
            if isinstance(value, Method)
            else value.items()
            if isinstance(value, dict)
            else value
        )
        for item in items:
            yield from _unfit(item)


def parameters_in(file: Path, function: str) -> tuple[str, ...] | None:
    """None if the file has no plain definition of the function."""
    text = _text(file)
    found = [each for each in PYTHON.functions(text) if each.name == function]
    return found[-1].parameters if found and re.search(rf"^(def|class) {function}\b", text, re.M) else None


def defines(file: Path, function: str) -> bool:
    return any(each.name == function for each in PYTHON.functions(_text(file), function))


def _text(file: Path) -> str:
    return as_utf8(".py", file.read_bytes()).decode() if file.is_file() else ""
