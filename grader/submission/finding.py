"""Decide which file's function answers each part, and in which language."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.languages.base import Function, Language, Progress
from grader.languages.known import LANGUAGES, language_of
from grader.protocol import Place, plain_name
from grader.submission.reading import CODE, Submission

DEFINITION_FILE = "exercise.py"  # marks a folder of reference solutions

Code = Mapping[str, str]  # a file's name -> its text
# For a file among some code: the signs that it answers another exercise, strongest first.
Strayness = Callable[[str, Code], tuple[bool, ...]]


class Found(NamedTuple):
    language: Language
    file: str  # the one to open to work on the part
    places: Sequence[Place] = ()  # none if there is at most a stub; several if they are rivals
    progress: Progress | None = None  # None if there is not even a stub
    remark: str = ""  # why it counts as not started, or which other definitions were passed over
    in_other_languages: Sequence[str] = ()  # files that have it too


class Layout(NamedTuple):
    functions: dict[str, Found]
    by_language: dict[str, dict[str, Found]]  # what each language has by itself

    def places(self, language: Language) -> dict[str, Place]:
        """What code in this language can call."""
        return {
            name: found.places[0] for name, found in self.by_language[language.name].items() if found.places
        }


class _Candidate(NamedTuple):
    file: str
    function: Function
    is_own_file: bool
    remarks: Sequence[str]


def find_functions(
    submission: Submission, exercise: str, wanted: Mapping[str, Sequence[str]], strayness: Strayness
) -> Layout:
    """`wanted` gives the parameters of each function that the exercise asks for."""
    code = searched(submission, exercise)
    by_language = {}
    for language in LANGUAGES:
        own = {file: text for file, text in code.items() if file.endswith(language.suffixes)}
        by_language[language.name] = {
            name: _choose(name, parameters, _least_stray(name, own, language, strayness), language)
            for name, parameters in wanted.items()
        }
    # What has not been started anywhere is to be written in the language that has the most.
    ranked = sorted(
        by_language.values(), key=lambda functions: _effort(functions.values(), code), reverse=True
    )
    functions = {
        name: _furthest([each[name] for each in by_language.values()]) or ranked[0][name] for name in wanted
    }
    return Layout(_with_near_misses(functions, code), by_language)


def searched(submission: Submission, exercise: str) -> dict[str, str]:
    """The code, less a course's own solutions and its other exercises, as in a whole clone."""
    code = [name for name in submission.files if name.endswith(CODE)]
    references = [name for name in code if re.search(rf"(^|/)solutions/[^/]+/{DEFINITION_FILE}$", name)]
    courses = {name.rsplit("solutions/", 1)[0] for name in references}
    code = [name for name in code if not name.startswith(tuple(f"{course}solutions/" for course in courses))]
    others = re.compile(rf"(^|/)exercises/(?!{re.escape(exercise)}/)[^/]+/")
    has_own_folder = any(f"/exercises/{exercise}/" in f"/{name}" for name in code)
    return {name: submission.text(name) for name in code if not (has_own_folder and others.search(name))}


def _effort(functions: Iterable[Found], code: Code) -> tuple[int, bool, bool]:
    """How many functions are written, whether there is a stub, and whether there is any code at all."""
    functions = list(functions)
    return (
        sum(found.progress is Progress.WRITTEN for found in functions),
        any(found.progress is not None for found in functions),
        any(file.endswith(functions[0].language.suffixes) for file in code),
    )


def _furthest(in_each_language: list[Found]) -> Found | None:
    started = [found for found in in_each_language if found.places]
    if not started:
        return None
    best = max(started, key=lambda found: found.progress or 0)
    others = [found.file for found in started if found is not best and found.progress is Progress.WRITTEN]
    return best._replace(in_other_languages=others)


def _least_stray(name: str, code: Code, language: Language, strayness: Strayness) -> list[_Candidate]:
    """Exercises reuse names, such as predict, and one repository may hold all of a student's exercises."""
    candidates = list(_candidates(name, code, language))
    if len(candidates) < 2:
        return candidates
    signs = {each.file: strayness(each.file, code) for each in candidates}
    least = min(signs.values())
    return [each for each in candidates if signs[each.file] == least]


def _candidates(name: str, code: Code, language: Language) -> Iterator[_Candidate]:
    """The definition that counts in each file that has one."""
    for file, text in code.items():
        is_own_file = _is_own_file(file, name)
        if not is_own_file and plain_name(name) not in plain_name(text):
            continue
        functions = language.functions(text, _stem(file) if is_own_file else "")
        functions = [function for function in functions if plain_name(function.name) == plain_name(name)]
        latest = {function.name: function for function in functions}  # the last wins, as when the file runs
        if latest:
            # The exact name goes first, since it may well be a wrapper around another.
            best = min(
                latest.values(), key=lambda each: (each.progress is not Progress.WRITTEN, each.name != name)
            )
            remarks = list(_passed_over(best, functions, file, text, language))
            yield _Candidate(file, best, is_own_file, remarks)


def _passed_over(
    best: Function, functions: list[Function], file: str, text: str, language: Language
) -> Iterator[str]:
    others = [each for each in functions if each is not best and each.progress is Progress.WRITTEN]
    for other in [each for each in others if each.name != best.name][:1]:
        yield f"{file} also has {other.name}. The one graded is {best.name}."
    for other in [each for each in others if each.name == best.name][-1:]:
        earlier, last = (language.position(file, text, each.line) for each in (other, best))
        yield f"{best.name} is defined more than once. The last one counts ({last}), not that at {earlier}."


def _choose(name: str, parameters: Sequence[str], candidates: list[_Candidate], language: Language) -> Found:
    if not candidates:
        return Found(language, name + language.suffixes[0])

    def rank(candidate: _Candidate) -> tuple[int, ...]:
        file, progress = candidate.file, candidate.function.progress
        depth = file.count("/") if candidate.is_own_file else 0
        is_unwritten = progress is not Progress.WRITTEN
        return is_unwritten, progress is Progress.STUB, not candidate.is_own_file, depth, _stem(file) != name

    first, *others = sorted(candidates, key=rank)
    file, progress, remarks = first.file, first.function.progress, list(first.remarks)
    if progress is Progress.STUB:
        return Found(language, file, (), progress, " ".join(remarks))
    rivals = [other for other in others if rank(other) == rank(first)]
    if lesser := [
        other.file for other in others[len(rivals) :] if other.function.progress is Progress.WRITTEN
    ]:
        remarks.insert(0, f"Graded {file}. {name} is also defined in {', '.join(lesser[:5])}.")
    places = [
        Place(each.file, each.function.name, _order(each.function, parameters)) for each in (first, *rivals)
    ]
    return Found(language, file, places, progress, " ".join(remarks))


def _order(function: Function, parameters: Sequence[str]) -> tuple[int, ...]:
    """Which argument each parameter is to get, if they have the stub's names in another order."""
    for spelling in (str, plain_name):
        ours = list(map(spelling, parameters))
        theirs = list(map(spelling, function.parameters[: len(ours)]))
        if theirs != ours and sorted(theirs) == sorted(set(ours)):
            return tuple(map(ours.index, theirs))
    return ()


def _with_near_misses(functions: dict[str, Found], code: Code) -> dict[str, Found]:
    """For each function that is not there, point to what may be meant for it."""
    for name, found in functions.items():
        for file, text in code.items() if not found.places else ():
            if (language := language_of(file)) and (remark := language.why_not_found(name, file, text)):
                functions[name] = found._replace(file=file, remark=remark)
    missing = [name for name, found in functions.items() if found.progress is None and not found.remark]
    taken = {plain_name(name) for name in functions if name not in missing}
    spare = (
        {plain: each for plain, each in defined_names(code).items() if plain not in taken} if missing else {}
    )
    for name in missing:
        if near := _nearest(name, spare):
            other, file = spare.pop(near)
            if near == plain_name(name):
                remark = f"{file} has {other}, but inside something else. Move it out to the left margin."
            else:
                remark = f"There is no {name}, but {file} has {other}. Did you mean to call it {name}?"
            functions[name] = functions[name]._replace(file=file, remark=remark)
    return functions


def defined_names(code: Code) -> dict[str, tuple[str, str]]:
    """Each function's plain name, with its spelling and its file."""
    return {
        plain_name(name): (name, file)
        for file, text in code.items()
        if (language := language_of(file))
        for name in language.function_names(text)
    }


def _nearest(name: str, spare: dict[str, tuple[str, str]]) -> str:
    if not spare:
        return ""
    from difflib import get_close_matches

    in_own_file = [other for other, (_, file) in spare.items() if _is_own_file(file, name)]
    return next(iter(get_close_matches(plain_name(name), spare, 1, 0.75) or in_own_file), "")


def _is_own_file(file: str, name: str) -> bool:
    return plain_name(_stem(file)) == plain_name(name)


def _stem(file: str) -> str:
    return posixpath.splitext(posixpath.basename(file))[0]
