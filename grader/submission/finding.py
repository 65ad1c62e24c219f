"""Decide which language a submission is in, and which file's function answers each part."""

import ast
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.child import mfiles, source
from grader.child.protocol import Place, plain_name
from grader.submission.reading import CODE, Submission

DEFINITION_FILE = "exercise.py"  # marks a folder of reference solutions
OCTAVE_STUB = "grader:notStarted"

_OCTAVE_STUB = re.compile(rf"function.*\s+error\(.{OCTAVE_STUB}.*(\s+end\w*)?")


class Found(NamedTuple):
    places: list[Place]  # none if the part is not started; several if they are rivals
    file: str  # the one to open to work on the part
    remark: str = ""  # why it counts as not started, or which other definitions were passed over
    has_stub: bool = False


class Layout(NamedTuple):
    octave: bool
    parts: dict[str, Found]

    @property
    def places(self) -> dict[str, Place]:
        return {name: found.places[0] for name, found in self.parts.items() if found.places}


class _Definition(NamedTuple):
    place: Place
    is_stub: bool
    is_own_file: bool
    namesakes: Sequence[str] = ()  # other spellings of the name that the same file defines


def find_parts(submission: Submission, exercise: str, parts: Sequence[str]) -> Layout:
    code = {name: submission.text(name) for name in _searched(submission.files, exercise)}
    python = {name: text for name, text in code.items() if not name.endswith(".m")}
    octave = {name: text for name, text in code.items() if name.endswith(".m")}
    in_python = {part: list(_python_definitions(part, python)) for part in parts}
    in_octave = {part: list(_octave_definitions(part, octave)) for part in parts}
    if _started(in_python) or (not _started(in_octave) and (any(in_python.values()) or not octave)):
        found = _with_near_misses({p: _choose(p, in_python[p], exercise, ".py") for p in parts}, python)
        for part in parts:
            if not found[part].places and (work := [d for d in in_octave[part] if not d.is_stub]):
                remark = f"{work[0].place.file} was not graded, because there is Python here and Python wins."
                found[part] = found[part]._replace(remark=remark)
        return Layout(False, found)
    return Layout(
        True, _with_near_misses({p: _choose(p, in_octave[p], exercise, ".m") for p in parts}, octave)
    )


def _searched(names: Iterable[str], exercise: str) -> list[str]:
    """The code files, less a course's own solutions and its other exercises, as in a whole clone."""
    code = [name for name in names if name.endswith(CODE)]
    references = [name for name in code if re.search(rf"(^|/)solutions/[^/]+/{DEFINITION_FILE}$", name)]
    courses = {name.rsplit("solutions/", 1)[0] for name in references}
    code = [name for name in code if not name.startswith(tuple(f"{c}solutions/" for c in courses))]
    others = re.compile(rf"(^|/)exercises/(?!{re.escape(exercise)}/)[^/]+/")
    has_own_folder = any(f"/exercises/{exercise}/" in f"/{name}" for name in code)
    return [name for name in code if not (has_own_folder and others.search(name))]


def _started(definitions: dict[str, list[_Definition]]) -> bool:
    return any(not definition.is_stub for found in definitions.values() for definition in found)


def _choose(part: str, definitions: list[_Definition], exercise: str, suffix: str) -> Found:
    sibling = re.compile(re.escape(exercise.rstrip("0123456789")) + r"\d")  # such as ex2, for ex1

    def rank(definition: _Definition) -> tuple[bool, bool, int, bool]:
        file = definition.place.file
        is_siblings = bool(sibling.search(file)) and exercise not in file
        depth = file.count("/") if definition.is_own_file else 0
        return is_siblings, not definition.is_own_file, depth, _stem(file) != part

    definitions = sorted(definitions, key=rank)
    work = [definition for definition in definitions if not definition.is_stub]
    if not work:
        return Found([], definitions[0].place.file if definitions else part + suffix, "", bool(definitions))
    best = [definition.place for definition in work if rank(definition) == rank(work[0])]
    (file, function), remarks = best[0], []
    if others := ", ".join(definition.place.file for definition in work[len(best) :][:5]):
        remarks.append(f"Graded {file}. {part} is also defined in {others}.")
    if work[0].namesakes:
        remarks.append(f"{file} also has {work[0].namesakes[0]}. The one graded is {function}.")
    return Found(best, file, " ".join(remarks))


def _with_near_misses(found: dict[str, Found], code: dict[str, str]) -> dict[str, Found]:
    """For each part that is not there, point to the function that may be meant for it."""
    missing = [part for part in found if not found[part].places and not found[part].has_stub]
    taken = {plain_name(part) for part in found if part not in missing}
    spare = {
        plain_name(name): (name, file)
        for file, text in code.items()
        if missing
        for name in (mfiles if file.endswith(".m") else source).function_names(text)
        if plain_name(name) not in taken
    }
    for part in missing if spare else ():
        from difflib import get_close_matches

        wanted = plain_name(part)
        in_own_file = [name for name, (_, file) in spare.items() if _is_own_file(file, part)]
        for match in (get_close_matches(wanted, spare, 1, 0.75) or in_own_file)[:1]:
            name, file = spare.pop(match)
            if match == wanted:
                remark = f"{file} has {name}, but inside something else. Move it out to the left margin."
            else:
                remark = f"There is no {part}, but {file} has {name}. Did you mean to call it {part}?"
            found[part] = Found([], file, remark)
    return found


def _candidates(part: str, code: dict[str, str]) -> Iterator[tuple[str, str, bool]]:
    """The files worth parsing for a part, each with its text and whether it is the part's own."""
    for file, text in code.items():
        is_own_file = _is_own_file(file, part)
        if is_own_file or plain_name(part) in plain_name(text):
            yield file, text, is_own_file


def _python_definitions(part: str, code: dict[str, str]) -> Iterator[_Definition]:
    for file, text, is_own_file in _candidates(part, code):
        statements, broken = source.parse(text)
        # The last definition of a name wins, as it does in Python. One that cannot be read never happens.
        is_stub = dict(_python_names(statements, is_own_file))
        is_stub |= {name: False for block in broken for name in block.defines if is_stub.get(name, True)}
        if definition := _best_spelling(part, file, is_stub):
            yield definition
        elif is_own_file and broken:
            yield _Definition(Place(file, _stem(file)), False, True)


def _best_spelling(part: str, file: str, is_stub: dict[str, bool]) -> _Definition | None:
    """Among a file's functions, the exact name wins, since it may well be a wrapper around another."""
    names = [name for name in is_stub if plain_name(name) == plain_name(part)]
    if not names:
        return None
    name, *others = sorted(names, key=lambda name: (is_stub[name], name != part))
    namesakes = [other for other in others if not is_stub[other]]
    return _Definition(Place(file, name), is_stub[name], _is_own_file(file, part), namesakes)


def _python_names(statements: Iterable[ast.AST], is_own_file: bool) -> Iterator[tuple[str, bool]]:
    """The names that these statements may bind to a function, and whether each is an untouched stub."""
    for node in statements:
        if isinstance(node, ast.FunctionDef):
            body = node.body[1:] if ast.get_docstring(node, clean=False) is not None else node.body
            yield (
                node.name,
                len(body) == 1
                and isinstance(body[0], ast.Raise)
                and "NotImplementedError" in ast.dump(body[0]),
            )
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if is_own_file or isinstance(node.value, ast.Lambda | ast.Name | ast.Attribute):
                yield from ((target.id, False) for target in targets if isinstance(target, ast.Name))
        elif isinstance(node, ast.ImportFrom) and is_own_file:
            yield from ((alias.asname or alias.name, False) for alias in node.names)
        elif isinstance(node, ast.If | ast.Try | ast.With | ast.ExceptHandler):
            yield from _python_names(ast.iter_child_nodes(node), is_own_file)


def _octave_definitions(part: str, code: dict[str, str]) -> Iterator[_Definition]:
    for file, text, is_own_file in _candidates(part, code):
        text = mfiles.without_comments(text).strip()
        is_stub = len(text) < 2000 and bool(_OCTAVE_STUB.fullmatch(text))
        named = _best_spelling(part, file, dict.fromkeys(mfiles.function_names(text), is_stub))
        # Octave calls a function file by the file's name, whatever the function's.
        is_callable = is_own_file and _stem(file).isidentifier()
        if is_callable and not (named and mfiles.script_line(text)):
            yield _Definition(Place(file, _stem(file)), is_stub or not text, True)
        elif named:
            yield named


def _is_own_file(file: str, part: str) -> bool:
    return plain_name(_stem(file)) == plain_name(part)


def _stem(file: str) -> str:
    return posixpath.splitext(posixpath.basename(file))[0]
