"""`grade handout`: an exercise for students, with none of its solutions."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from grader.course.frozen import freeze
from grader.course.live import Live
from grader.course.scaffold import COMMON, student_files
from grader.errors import GraderError
from grader.examination import Examination
from grader.files import write_new, write_whole
from grader.languages.base import Function, Language, Progress
from grader.languages.known import language_of
from grader.notebooks.starter import starter
from grader.protocol import Place, plain_name
from grader.run.runner import Runner
from grader.run.session import Session
from grader.submission.code import as_utf8

SAYS_SOLVED = re.compile(r"(?<![a-z])(solutions?|solved|answers?|sol)(?![a-z])", re.IGNORECASE)
MOST_SECONDS = 1  # for trying a function as an answer


def write_handout(
    definition: Live, out: Path, seed: int, runner: Runner, notebook: bool = False
) -> list[str]:
    """Returns the files that go out besides the stubs and the lesson, for the author to look over."""
    functions = set(map(plain_name, definition.signatures))
    files = {
        name: content
        for name, content in student_files(definition.course, [definition.name], octave=True).items()
        if not (name.startswith(f"exercises/{COMMON}/") and plain_name(Path(name).stem) in functions)
    }
    frozen = freeze(definition, seed)
    for file, function in _solutions_among(files, definition, seed, runner):
        raise GraderError(
            f"{definition.course / file} has code in {function}, which may be a solution. "
            "Move the file out of exercises/. If it is a stub, leave only its description "
            "and the line that says it is not written."
        )
    if notebook:
        files[f"{definition.name}.ipynb"] = starter(definition)
    _check_room(out, files)
    write_whole(out / "checks" / f"{definition.name}.json", frozen)
    write_new(out, files)
    usual = {
        *functions,
        "readme",
        *(plain_name(Path(name).stem) for name in definition.exercise.walkthroughs),
    }
    own = (name for name in files if name.startswith((f"exercises/{definition.name}/", "data/")))
    return [name for name in own if plain_name(Path(name).stem) not in usual or name.endswith(".ipynb")]


def _check_room(out: Path, files: dict[str, bytes]) -> None:
    is_handout = any(out.glob("checks/*.json")) and not (out / "solutions").exists()
    if out.is_dir() and not is_handout and any(not path.name.startswith(".") for path in out.iterdir()):
        raise GraderError(
            f"{out} holds other files. Give --out a new folder, or an earlier handout to add to."
        )
    for name, content in files.items():
        if (out / name).exists() and (out / name).read_bytes() != content:
            raise GraderError(
                f"{out / name} differs from the course's, and may be someone's work. "
                "Remove it, or use a new folder."
            )


def _solutions_among(
    files: dict[str, bytes], definition: Live, seed: int, runner: Runner
) -> Iterator[tuple[str, str]]:
    """An instructor who has tried the exercise in place has left answers among the stubs."""
    code = {}
    for name in (name for name in files if language_of(name.lower())):
        try:
            code[name] = as_utf8(posixpath.splitext(name)[1].lower(), files[name])
        except ValueError as error:
            raise GraderError(
                f"{definition.course / name} cannot be checked for solutions: {error}."
            ) from None
    for name, content in code.items():
        language = language_of(name.lower())
        assert language
        for function in language.functions(content.decode()):
            if function.progress is Progress.WRITTEN and (
                _is_named_as_a_solution(name, function, definition)
                or _passes(Place(name, function.name), function, language, code, definition, seed, runner)
            ):
                yield name, function.name


def _is_named_as_a_solution(file: str, function: Function, definition: Live) -> bool:
    parts = set(map(plain_name, definition.signatures))
    return plain_name(SAYS_SOLVED.sub("", function.name)) in parts or bool(
        SAYS_SOLVED.search(Path(file).stem)
    )


def _passes(
    place: Place,
    function: Function,
    language: Language,
    code: dict[str, bytes],
    definition: Live,
    seed: int,
    runner: Runner,
) -> bool:
    """Whether a function, under whatever name, answers a part."""
    if posixpath.basename(place.file) in definition.exercise.walkthroughs or language.folder:
        return False
    parts = [
        p
        for p in definition.exercise.parts
        if len(definition.signatures[p.function]) == len(function.parameters)
    ]
    with Session(runner, definition.provided.beside(code), language) as session:
        for part in (part for part in parts if part.returned):
            exam = Examination(definition.key(part, seed), session, {part.function: place}, (), MOST_SECONDS)
            if not exam.first_miss(exam.run()):
                return True
    return False
