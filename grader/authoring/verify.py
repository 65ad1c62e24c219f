"""`grade verify`: a course checks itself, through the same engine that grades students."""

import pkgutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from grader.course.exercise import Part
from grader.course.key import Key, Known, Outcome
from grader.course.live import Live
from grader.diagnosers import known
from grader.errors import GraderError, NoOctave
from grader.examination import Marker
from grader.judge import comparing
from grader.judge.grading import Grading, Options
from grader.languages.base import Language
from grader.languages.known import LANGUAGES, OCTAVE, PYTHON
from grader.run.attempt import Call
from grader.run.runner import Runner
from grader.submission.reading import Submission, read_submission
from grader.values.encoding import encode
from grader.values.kinds import Other, Raised, Value

OCTAVE_CASES = 40
SEEDS_FOR_SLOW_PARTS = 2


class Claim(NamedTuple):
    text: str
    problems: Sequence[str] = ()  # what speaks against it
    obstacle: str = ""  # why it could not be checked


def claims(definition: Live, runner: Runner, seeds: Sequence[int]) -> Iterator[Claim]:
    stubs = definition.course / "exercises" / definition.name
    if not stubs.is_dir():
        raise GraderError(f"{stubs} is missing. Put the stubs of {definition.name} there.")
    over = f"over {len(seeds)} seeds"

    def all_are(status: str, folder: Path, language: Language, seeds: Sequence[int]) -> list[str]:
        return _unlike(status, definition, folder, _files_in(folder, language), runner, seeds)

    yield Claim(f"the references pass, {over}", all_are("passed", definition.folder, PYTHON, seeds))
    yield Claim("the stubs read as not started", all_are("not_started", stubs, PYTHON, seeds[:1]))
    yield Claim("stubs and references have the same signatures", list(_signatures(definition, stubs)))
    yield Claim(
        "the inputs follow from the seed, and all that is named is there",
        list(_loose_ends(definition, stubs)),
    )
    yield Claim("the cases can tell right work from wrong", list(_blind_spots(definition, seeds[0])))
    count = len({name for mistakes in definition.mistakes() for name in mistakes.known})
    yield Claim(
        f"{count} known mistakes are caught and told apart, {over}", sorted(set(misnamed(definition, seeds)))
    )
    if any(definition.folder.glob("octave/*.m")):
        yield _with_octave("Python agrees with Octave", lambda: _disagreements(definition, runner, seeds[0]))
    if any(stubs.glob("octave/*.m")):
        text = "the Octave stubs read as not started"
        yield _with_octave(text, lambda: all_are("not_started", stubs, OCTAVE, seeds[:1]))


def _with_octave(text: str, problems: Callable[[], list[str]]) -> Claim:
    try:
        return Claim(text, problems())
    except GraderError as error:
        if NoOctave.INSTALL not in str(error):
            raise
        return Claim(text, obstacle=str(error).removesuffix(NoOctave.INSTALL))


def _files_in(folder: Path, language: Language) -> Submission:
    """Without the other languages' code, which could cover for what is missing."""
    others = tuple(suffix for other in LANGUAGES if other is not language for suffix in other.suffixes)
    files = read_submission(folder).files
    return Submission({name: content for name, content in files.items() if not name.endswith(others)}, {})


def _unlike(
    status: str, definition: Live, folder: Path, submission: Submission, runner: Runner, seeds: Sequence[int]
) -> list[str]:
    problems = {}
    for number, seed in enumerate(seeds):
        # A part without drawn cases gets the same inputs from every seed.
        parts = [
            p.name for p in definition.exercise.parts if p.cases or p.random or number < SEEDS_FOR_SLOW_PARTS
        ]
        results = (
            Grading(definition, submission, runner, Options(seed, only=parts)).report().parts if parts else ()
        )
        for part in (part for part in results if part.status != status):
            evidence = " ".join([part.message, *(text for _, text in part.details)])
            problems[part.name] = f"{folder / part.file}: {part.status} with seed {seed}. {evidence}".strip()
    return list(problems.values())


def _disagreements(definition: Live, runner: Runner, seed: int) -> list[str]:
    agreements = comparing.compare(definition, definition.folder, None, runner, seed, OCTAVE_CASES)
    return [
        f"{a.name}: " + "; ".join(map(" ".join, a.details)) for a in agreements if a.status == "disagrees"
    ]


def _signatures(definition: Live, stubs: Path) -> Iterator[str]:
    for function in definition.signatures:
        for language in LANGUAGES:
            name = Path(language.folder, function + language.suffixes[0])
            stub, reference = (_signature(folder / name, language) for folder in (stubs, definition.folder))
            if language is PYTHON and stub is None:
                yield f"{stubs / name} is missing, or does not define {function}."
            elif None not in (stub, reference) and stub != reference:
                yield f"{stubs / name} has ({stub}), but its reference has ({reference})."


def _signature(file: Path, language: Language) -> str | None:
    text = file.read_text("utf-8-sig", "replace") if file.is_file() else ""
    found = [function for function in language.functions(text) if function.name == file.stem]
    return ", ".join(found[-1].parameters) if found else None


def _loose_ends(definition: Live, stubs: Path) -> Iterator[str]:
    exercise, provided = definition.exercise, definition.provided
    for part in exercise.parts:
        first, second = (encode(definition.draw(part, 0), float("inf")) for _ in range(2))
        if first != second:
            yield f"{part.name}: the same seed gave other cases. Draw only from the given generator."
        for rule in (rule for rule in part.forbids if "." in rule and not _names_something(rule)):
            yield f"{part.name} forbids {rule}, which cannot be found. Write its name in full."
    for script in (script for script in exercise.walkthroughs if not (stubs / script).is_file()):
        yield f"The walk-through {stubs / script} is missing."
    for name in set(exercise.replaces) - {Path(file).name for file in [*provided.files, *provided.data]}:
        yield f"replaces names {name}, which is not a provided file or a data file."


def _blind_spots(definition: Live, seed: int) -> Iterator[str]:
    for part in definition.exercise.parts:
        key = definition.key(part, seed)
        numbers = range(len(key.cases))
        if part.exceptions and not any(map(key.raised, numbers)):
            yield f"{part.name} has raises, but its reference raises on no case. Add such a case."
        marker = Marker(key, PYTHON)
        if all(marker.is_right(n, Call(tuple(map(_zeros_like, key.expected[n])))) for n in numbers):
            yield f"{part.name} passes work that returns only zeros. Add a case, or make its check stricter."


def _zeros_like(output: Value) -> Value:
    return np.zeros_like(output) if isinstance(output, np.ndarray) else Other("nothing")


def _names_something(rule: str) -> bool:
    for name in (rule, f"builtins.{rule}", f"numpy.{rule}"):
        try:
            return pkgutil.resolve_name(name) is not None
        except (ImportError, AttributeError, ValueError):
            continue
    return False


def misnamed(definition: Live, seeds: Sequence[int]) -> Iterator[str]:
    """Hand in the results of each form of each mistake, and see what it is called."""
    for name in {name for mistakes in definition.mistakes() for name in mistakes.parts}:
        if not definition.exercise.parts_of(name):
            yield f"There are mistakes for {name}, which is not a part."
    for function in definition.signatures:
        for seed in seeds:
            yield from _misnamed_in(definition, definition.exercise.parts_of(function), seed)


def _misnamed_in(definition: Live, parts: Sequence[Part], seed: int) -> Iterator[str]:
    """A mistake of a function that has several parts has to show in just one of them."""
    shown: dict[tuple[str, int], list[str]] = {}
    for key in (definition.key_for(part, definition.draw(part, seed)) for part in parts):
        for mistake in key.known():
            if not key.part.returned or not mistake.forms:
                yield f"{key.part.name}: {mistake.name} needs a wrong function that returns a value."
                continue
            for number, form in enumerate(mistake.forms):
                shown.setdefault((mistake.name, number), []).append(_problem_of(key, mistake, form))
    for (name, _), problems in shown.items():
        if "" not in problems:
            worst = max(problems, key=lambda problem: not problem.startswith("passes"))
            yield f"{parts[0].function}: {name} {worst}"


def _problem_of(key: Key, mistake: Known, form: Callable[[int], Outcome]) -> str:
    calls, marker = _Calls(key, form), Marker(key, PYTHON)
    failed = next((calls[n] for n in range(len(calls)) if not marker.is_right(n, calls[n])), None)
    if not failed:
        return "passes. Add a case that shows it."
    if failed.error and (
        failed.error.kind in ("NameError", "AttributeError") or "positional" in failed.error.text
    ):
        return f"fails for another reason: {failed.error.text}."
    for earlier in key.known()[: key.known().index(mistake)]:
        if earlier.name != mistake.name and any(
            known.behaves_like(key, calls, each) for each in earlier.forms
        ):
            return f"is taken for {earlier.name}."
    return ""


class _Calls(Sequence[Call]):
    """What a submission with this mistake would send. Most are never needed, so each is made on demand."""

    def __init__(self, key: Key, form: Callable[[int], Outcome]) -> None:
        self._key, self._form = key, form

    def __len__(self) -> int:
        return len(self._key.cases)

    def __getitem__(self, number: Any) -> Any:
        outcome = self._form(number) or ()
        if isinstance(outcome, str):
            kind, _, text = outcome.partition(": ")
            return Call(error=Raised(kind, text, "mistakes.py"))
        right = dict(enumerate(self._key.expected[number]))
        return Call(
            tuple(right.get(n) if isinstance(value, Other) else value for n, value in enumerate(outcome))
        )
