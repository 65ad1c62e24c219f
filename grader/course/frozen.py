"""An exercise in a handout: fixed inputs and results in JSON, and no code. docs/formats.md has the format."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from grader.child.protocol import Uses
from grader.course.exercise import Exercise, Part, Plot
from grader.course.key import Definition, Key, Known
from grader.errors import GraderError
from grader.files import digest

FORMAT = 1
PLAIN_FIELDS = ("name", "returns", "points", "hints", "needs", "tolerance")


class Frozen(Definition):
    def __init__(self, course: Path, name: str) -> None:
        super().__init__(course, name)
        path = course / "checks" / f"{name}.json"
        self._content = path.read_bytes()
        try:
            stored = json.loads(self._content, object_hook=_from_json)
            if stored["format"] != FORMAT:
                raise GraderError(
                    f"{path} has format {stored['format']}, which needs a newer grader. Upgrade it."
                )
            self._keys = {part["name"]: _thaw(part) for part in stored["parts"]}
            self.exercise = Exercise(
                stored["title"], [key.part for key in self._keys.values()], stored["walkthroughs"]
            )
            self.fixed_seed = int(stored["seed"])
        except (ValueError, TypeError, LookupError, RecursionError) as error:
            raise GraderError(f"{path} is damaged ({error!r}). Get a fresh copy of the handout.") from error

    def key(self, part: Part, seed: int) -> Key:
        if seed != self.fixed_seed:
            raise GraderError(
                f"This handout holds the inputs of seed {self.fixed_seed} only. Leave --seed out."
            )
        return self._keys[part.name]

    def fingerprint(self) -> str:
        return digest([self._content])


def freeze(definition: Definition, seed: int) -> str:
    exercise = definition.exercise
    stored = {
        "format": FORMAT,
        "title": exercise.title,
        "walkthroughs": exercise.walkthroughs,
        "seed": seed,
        "parts": [_freeze(definition.key(part, seed)) for part in exercise.parts],
    }
    return json.dumps(stored, default=_to_json, allow_nan=False) + "\n"


def _freeze(key: Key) -> dict[str, Any]:
    part, numbers = key.part, range(len(key.cases))
    return {
        **{name: getattr(part, name) for name in PLAIN_FIELDS},
        "plot": part.plot
        and {name: value for name, value in part.plot._asdict().items() if name != "points"},
        "parameters": key.parameters,
        "cases": [[{"uses": a.part} if isinstance(a, Uses) else a for a in case] for case in key.cases],
        "expected": key.expected,
        "mistakes": [
            {
                "name": name,
                "explanation": explanation,
                "hint": hint,
                "forms": [list(map(form, numbers)) for form in forms],
            }
            for name, explanation, hint, forms, _ in key.known()
        ],
    }


def _thaw(stored: dict[str, Any]) -> Key:
    cases = [tuple(case) for case in stored["cases"]]
    plot = stored["plot"] and Plot(None, **stored["plot"])
    part = Part(example=cases[0], plot=plot, **{name: stored[name] for name in PLAIN_FIELDS})
    known = [
        Known(
            each["name"],
            each["explanation"],
            each["hint"],
            [outcomes.__getitem__ for outcomes in each["forms"]],
        )
        for each in stored["mistakes"]
    ]
    expected = [tuple(outputs) for _, outputs in zip(cases, stored["expected"], strict=True)]
    return Key(part, tuple(stored["parameters"]), cases, expected, lambda: known)


def _to_json(array: np.ndarray) -> dict[str, Any]:
    numbers = [number if np.isfinite(number) else str(number) for number in array.ravel().tolist()]
    return {"shape": array.shape, "numbers": numbers} | (
        {"integers": True} if array.dtype.kind == "i" else {}
    )


def _from_json(stored: dict[str, Any]) -> Any:
    if stored.keys() >= {"shape", "numbers"}:
        return np.array(stored["numbers"], int if stored.get("integers") else float).reshape(stored["shape"])
    return Uses(stored["uses"]) if stored.keys() == {"uses"} else stored
