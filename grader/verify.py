"""`grade verify`: a course checks itself, through the same engine that grades students."""

import ast
import pickle
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from grader.child.source import parse
from grader.course.key import Key, Outcome
from grader.course.live import Live
from grader.errors import GraderError
from grader.judge import diagnosis, octave
from grader.judge.grading import Grading, Options
from grader.judge.verdict import Verdict
from grader.run.attempt import Attempt, Call, Failure
from grader.run.runner import Runner
from grader.submission.reading import Submission, read_submission

OCTAVE_CASES = 40


def checks(definition: Live, runner: Runner, seeds: Sequence[int]) -> Iterator[tuple[str, list[str]]]:
    """Each claim about the exercise, and what speaks against it."""
    stubs = definition.course / "exercises" / definition.name
    if not stubs.is_dir():
        raise GraderError(f"{stubs} is missing. Put the stubs of {definition.name} there.")
    over = f"over {len(seeds)} seeds"
    yield f"the references pass, {over}", _all_are("passed", definition, definition.folder, runner, seeds)
    yield f"the stubs read as not started, {over}", _all_are("not_started", definition, stubs, runner, seeds)
    yield "stubs and references have the same signatures", list(_signatures(definition, stubs))
    yield (
        "the inputs follow from the seed, and the walk-throughs are there",
        list(_loose_ends(definition, stubs)),
    )
    count = len({name for mistakes in definition.mistakes() for name in mistakes.known})
    yield (
        f"{count} known mistakes are caught and told apart, {over}",
        sorted(set(misnamed(definition, seeds))),
    )
    if any(definition.folder.glob("octave/*.m")):
        agreements = octave.compare(definition, definition.folder, None, runner, seeds[0], OCTAVE_CASES)
        problems = [
            f"{a.name}: " + "; ".join(map(" ".join, a.details)) for a in agreements if a.status == "disagrees"
        ]
        yield "Python agrees with Octave", problems
    if any(stubs.glob("octave/*.m")):
        yield (
            "the Octave stubs read as not started",
            _all_are("not_started", definition, stubs / "octave", runner, seeds[:1]),
        )


def _all_are(status: str, definition: Live, folder: Path, runner: Runner, seeds: Sequence[int]) -> list[str]:
    submission, problems = read_submission(folder), {}
    for seed in seeds:
        for part in Grading(definition, submission, runner, Options(seed)).report().parts:
            if part.status != status:
                evidence = " ".join([part.message, *(text for _, text in part.details)])
                problems[part.name] = (
                    f"{folder / part.file}: {part.status} with seed {seed}. {evidence}".strip()
                )
    return list(problems.values())


def _signatures(definition: Live, stubs: Path) -> Iterator[str]:
    for part in definition.exercise.parts:
        for name in (f"{part.name}.py", f"octave/{part.name}.m"):
            stub, reference = (_signature(folder / name, part.name) for folder in (stubs, definition.folder))
            if name.endswith(".py") and stub is None:
                yield f"{stubs / name} is missing, or does not define {part.name}."
            elif None not in (stub, reference) and stub != reference:
                yield f"{stubs / name} has ({stub}), but its reference has ({reference})."


def _loose_ends(definition: Live, stubs: Path) -> Iterator[str]:
    for part in definition.exercise.parts:
        if pickle.dumps(definition.draw(part, 0)) != pickle.dumps(definition.draw(part, 0)):
            yield (
                f"{part.name}: the same seed gave other cases. "
                "Draw only from the generator that is passed in."
            )
    for script in definition.exercise.walkthroughs:
        if not (stubs / script).is_file():
            yield f"The walk-through {stubs / script} is missing."


def _signature(file: Path, name: str) -> str | None:
    text = file.read_text("utf-8-sig", "replace") if file.is_file() else ""
    if file.suffix == ".m":
        found = re.search(r"^\s*function\b.*\((.*)\)", text, re.MULTILINE)
        return found and ", ".join(re.findall(r"\w+", found[1]))
    functions = [
        node for node in parse(text).statements if isinstance(node, ast.FunctionDef) and node.name == name
    ]
    return ", ".join(argument.arg for argument in functions[-1].args.args) if functions else None


def misnamed(definition: Live, seeds: Sequence[int]) -> Iterator[str]:
    """Hand in the results of each form of each mistake, and see what it is called."""
    names = {part.name for part in definition.exercise.parts}
    for unknown in {part for mistakes in definition.mistakes() for part in mistakes.parts} - names:
        yield f"There are mistakes for {unknown}, which is not a part."
    for part in definition.exercise.parts:
        for seed in seeds:
            key = definition.key_for(part, definition.draw(part, seed))
            for known in key.known():
                if part.plot or not known.forms:
                    yield (
                        f"{part.name}: {known.name} needs a wrong implementation of a part that returns "
                        "numbers."
                    )
                    continue
                for form in known.forms:
                    attempt = Attempt(
                        [_as_call(key, number, form(number)) for number in range(len(key.cases))]
                    )
                    found = diagnosis.known_mistake(key, attempt)
                    if (
                        attempt.error
                        and attempt.error.kind in ("NameError", "AttributeError")
                        or _never_called(attempt)
                    ):
                        yield (
                            f"{part.name}: {known.name} fails for another reason: "
                            f"{attempt.error and attempt.error.text}."
                        )
                    elif Verdict(key, Submission({}, {}), False).first_failure(attempt) is None:
                        yield f"{part.name}: {known.name} passes. Add a case that shows it."
                    elif not found or found.mistake != known.name:
                        yield f"{part.name}: {known.name} is taken for {found and found.mistake}."


def _never_called(attempt: Attempt) -> bool:
    return bool(attempt.error and "positional argument" in attempt.error.text)


def _as_call(key: Key, number: int, outcome: Outcome) -> Call:
    if isinstance(outcome, str):
        kind, _, text = outcome.partition(": ")
        return Call(error=Failure(kind, text))
    expected = [*key.expected[number], *[np.zeros(1)] * len(outcome)]
    return Call(
        tuple(right if value is None else value for value, right in zip(outcome, expected, strict=False))
    )
