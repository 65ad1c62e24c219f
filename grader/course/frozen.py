"""An exercise in a handout: fixed inputs and results, and no reference. docs/formats.md has the format."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.checks import CHECKS, Check, Close, Satisfies, Target
from grader.course.exercise import Exercise, Part
from grader.course.key import NO_SAY, Answers, Definition, Key, Known, Outcome
from grader.course.noise import SMALL
from grader.course.public_tests import PublicTest, source_of
from grader.errors import GraderError
from grader.languages.conventions import CONVENTIONS
from grader.values.encoding import decode, encode
from grader.values.kinds import Other, Value

if TYPE_CHECKING:
    from grader.course.live import Live
    from grader.run.runner import Runner

FORMAT = 2
LARGE_RESULT = 1_000  # numbers
PLAIN_FIELDS = ("name", "points", "hints", "needs", "arrays", "forbids", "timeout", "either_shape", "random")
KINDS = {kind.__name__: kind for kind in [*CHECKS, *CONVENTIONS]}

Json = dict[str, Any]


class Frozen(Definition):
    def __init__(self, course: Path, name: str) -> None:
        super().__init__(course, name)
        self._tests: list[PublicTest] = []
        path = course / "checks" / f"{name}.json"
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] not in (1, FORMAT):
                raise GraderError(
                    f"{path} has format {stored['format']}, which needs a newer grader. Upgrade it."
                )
            parts = map(_from_format_1, stored["parts"]) if stored["format"] == 1 else stored["parts"]
            self._keys = {part["name"]: self._thaw(part) for part in parts}
            rest = stored["walkthroughs"], stored.get("replaces", ())
            self.exercise = Exercise(stored["title"], [key.part for key in self._keys.values()], *rest)
            self.fixed_seed = int(stored["seed"])
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            raise GraderError(f"{path} is damaged ({error!r}). Get a fresh copy of the handout.") from error

    def key(self, part: Part, seed: int) -> Key:
        if seed != self.fixed_seed:
            raise GraderError(
                f"This handout holds the inputs of seed {self.fixed_seed} only. Leave --seed out."
            )
        return self._keys[part.name]

    def parameters(self, function: str) -> tuple[str, ...]:
        return self._keys[self.part(function).name].parameters

    def lend(self, runner: "Runner") -> None:
        for test in self._tests:
            test.runner = runner

    def _thaw(self, stored: Json) -> Key:
        cases, expected = ([_values(each) for each in stored[field]] for field in ("cases", "expected"))
        noise = [tuple(map(float, each)) for each, _, _ in zip(stored["noise"], cases, expected, strict=True)]
        part = Part(
            returns={name: check and self._made(check) for name, check in stored["returns"].items()},
            example=cases[0],
            conventions={name: self._made(each) for name, each in stored["conventions"].items()},
            **{field: stored[field] for field in PLAIN_FIELDS if field in stored},
        )
        known = [
            Known(each["name"], each["explanation"], each["hint"], list(map(_form, each["forms"])))
            for each in stored["mistakes"]
        ]
        return Key(part, tuple(stored["parameters"]), cases, Answers(expected, noise), lambda: known)

    def _made(self, stored: Json) -> Any:
        """A check or a convention."""
        settings = dict(stored)
        if settings.get("test"):
            settings["test"] = PublicTest(settings["test"])
            self._tests.append(settings["test"])
        return KINDS[settings.pop("kind")](**settings)


def _values(stored: list[Any]) -> tuple[Value, ...]:
    return tuple(decode(value, math.inf) for value in stored)


def _form(outcomes: list[Any]) -> Any:
    def outcome(number: int) -> Outcome:
        stored = outcomes[number]
        return _values(stored) if isinstance(stored, list) else stored

    return outcome


def freeze(definition: "Live", seed: int) -> str:
    exercise = definition.exercise
    stored = {
        "format": FORMAT,
        "title": exercise.title,
        "walkthroughs": exercise.walkthroughs,
        "replaces": exercise.replaces,
        "seed": seed,
        "parts": [],
    }
    for part in exercise.parts:
        with definition.blaming(part):
            stored["parts"].append(_freeze(definition.key(part, seed)))  # type: ignore[attr-defined]
    return json.dumps(stored, allow_nan=False) + "\n"


def _freeze(key: Key) -> Json:
    part = key.part
    conventions = {
        name: {"kind": type(each).__name__, **each.settings(key.cases)}
        for name, each in part.conventions.items()
    }
    return {
        **{field: getattr(part, field) for field in PLAIN_FIELDS},
        "returns": {name: check and _frozen_check(check) for name, check in part.checks.items()},
        "conventions": conventions,
        "parameters": key.parameters,
        "cases": list(map(_stored, key.cases)),
        "expected": list(map(_stored, key.expected)),
        "noise": key.answers().noise,
        "mistakes": [
            {"name": name, "explanation": explanation, "hint": hint}
            | {"forms": [_frozen_form(key, form) for form in forms]}
            for name, explanation, hint, forms, _ in key.known()
        ],
    }


def _frozen_form(key: Key, form: Callable[[int], Outcome]) -> list[Any]:
    """Its outcomes, less those on very large cases if the others show the mistake well enough."""
    outcomes: list[Any] = []
    wrong = 0
    for number, expected in enumerate(key.expected):
        is_large = sum(getattr(value, "size", 1) for value in expected) > LARGE_RESULT
        outcome = None if is_large and wrong > 1 else form(number)
        outcomes.append(_stored(outcome))
        pairs = zip(outcome, expected, strict=False) if isinstance(outcome, tuple) else ()
        if isinstance(outcome, str) or any(
            not isinstance(a, Other) and Close().flaw(a, Target(b)) for a, b in pairs
        ):
            wrong += 1
    return outcomes


def _stored(values: Outcome) -> Any:
    return (
        [encode(value, math.inf, readable=True) for value in values] if isinstance(values, tuple) else values
    )


def _frozen_check(check: Check) -> Json:
    if type(check) not in CHECKS:  # the author's own, whose code stays with the course
        check = Satisfies(None, "it passes the instructor's own check")
    settings = dict(check.settings())
    if settings.get("test"):
        settings["test"] = source_of(settings["test"])
    return {"kind": type(check).__name__, **settings}


def _from_format_1(part: Json) -> Json:
    """It had a list of outputs or a plot, one tolerance, and a fixed allowance for rounding."""
    close = _frozen_check(Close(part["tolerance"]))
    expected = _tagged(part["expected"])
    if part["plot"]:
        expected = [[{"dict": [["points", groups]]}] for groups in expected]
    returns = (
        {"plot": {"kind": "Plot", **part["plot"]}} if part["plot"] else dict.fromkeys(part["returns"], close)
    )
    for mistake in part["mistakes"]:
        mistake["forms"] = [list(map(_outcome_of_format_1, form)) for form in mistake["forms"]]
    noise = [[SMALL * part["tolerance"]] * len(returns)] * len(expected)
    cases = _tagged(part["cases"])
    return part | {
        "returns": returns,
        "conventions": {},
        "cases": cases,
        "expected": expected,
        "noise": noise,
    }


def _outcome_of_format_1(outcome: Any) -> Any:
    return outcome if isinstance(outcome, str) else [output or encode(NO_SAY) for output in outcome]


def _tagged(stored: Any) -> Any:
    if isinstance(stored, list):
        return list(map(_tagged, stored))
    if not isinstance(stored, dict) or stored.keys() == {"uses"}:
        return stored
    if stored.keys() >= {"shape", "numbers"}:
        return stored | {"kind": "i" if stored.get("integers") else "f"}
    return {"dict": [[key, _tagged(value)] for key, value in stored.items()]}
