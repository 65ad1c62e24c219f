"""Python, for finding the faulty line and for replaying a call."""

import math
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

import numpy as np

from grader.languages.dialect import Dialect
from grader.languages.python import syntax
from grader.protocol import Place
from grader.values.kinds import Case, Method, Uses, Value


def replay(function: str, case: Case, outputs: list[str], places: Mapping[str, Place]) -> str:
    """To be run in the folder of the function's file, or in its notebook."""

    def listed(values: Case) -> str:
        return ", ".join(places[v.part].function if isinstance(v, Uses) else _literal(v) for v in values)

    used = [function, *(value.part for value in case if isinstance(value, Uses))]
    call = f"{places[function].function}({listed(tuple(v for v in case if not isinstance(v, Method)))})"
    steps = [value for value in case if isinstance(value, Method)]
    lines = [f"it = {call}"] if steps else [f"print({call})" if outputs else call]
    for step in steps:
        member = f"it.{step.name}"
        otherwise = "" if step.arguments else f" if callable({member}) else {member}"
        lines.append(f"print({member}({listed(step.arguments)}){otherwise})")
    numpy = ["import numpy as np"] if any("np." in line for line in lines) else []
    return "\n".join([*numpy, *filter(None, (_import(places[name]) for name in used)), *lines])


def _import(place: Place) -> str:
    file, name = PurePosixPath(place.file), place.function
    if file.suffix != ".py":
        return ""
    if file.stem.isidentifier():
        return f"from {file.stem} import {name}"
    return f"import runpy; {name} = runpy.run_path({file.name!r})[{name!r}]"


def _literal(value: Value) -> str:
    match value:
        case np.ndarray() if not value.size:
            return f"np.empty({value.shape}, {value.dtype.name!r})"
        case np.ndarray():
            return f"np.array({_literal(value.tolist())})"
        case float() if not math.isfinite(value):
            return f"float('{value}')"
        case list():
            return f"[{', '.join(map(_literal, value))}]"
        case tuple():
            return f"({_literal(value[0])},)" if len(value) == 1 else f"({', '.join(map(_literal, value))})"
        case dict():
            return "{" + ", ".join(f"{_literal(key)}: {_literal(item)}" for key, item in value.items()) + "}"
        case set() if value:
            return "{" + ", ".join(sorted(map(_literal, value))) + "}"
    return repr(value)


DIALECT = Dialect(
    syntax.functions,
    syntax.parse,
    syntax.parse_piece,
    rules=Path(__file__).with_name("edits.toml"),
    empty_block="pass",
    otherwise="else:",
    runtime="grader.child.python.trials",
    importing=_import,
    replay=replay,
)
