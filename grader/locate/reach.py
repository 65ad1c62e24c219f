"""Which of a student's functions a part may call."""

import posixpath
import re
from collections.abc import Collection

from grader.course.key import Definition
from grader.diagnosers.base import Failure
from grader.examination import Examination
from grader.languages.dialect import dialect_of
from grader.languages.syntax import Function
from grader.protocol import Place


def places_of_functions(exam: Examination, definition: Definition) -> dict[str, Place]:
    """The parts' functions, and the provided ones."""
    provided = {
        name: Place(file, name)
        for file, content in definition.provided.files.items()
        if file.endswith(exam.language.suffixes)
        for name in exam.language.function_names(content.decode(errors="replace"))
    }
    return provided | exam.job.places


class Reach:
    """`provided` names the course's own files. A student's copy of one is not where their fault is."""

    def __init__(self, failure: Failure, provided: Collection[str]) -> None:
        self._failure, self._dialect = failure, dialect_of(failure.language)
        homes = {place.file for place in failure.exam.job.places.values()}
        self._files = [
            file
            for file in failure.submission.files
            if file.endswith(failure.language.suffixes)
            and (file in homes or posixpath.basename(file) not in provided)
        ]
        self._defined: dict[str, list[Function]] = {}

    def of(self, place: Place, stop: Collection[Function] = ()) -> list[Function]:
        """The function at this place, or a class's methods, and then all that they name, up to `stop`."""
        found = self._named(place.file, {place.function})
        for function in found:
            words = set(re.findall(r"\w+", function.text))
            found += [each for each in self._called(function.file, words) if each not in (*found, *stop)]
        return found

    def _called(self, file: str, words: set[str]) -> list[Function]:
        """A name means the file's own function, or else a part's, or else one in a file beside it."""
        found = self._named(file, words)
        words = words - {function.name for function in found}
        for place in self._failure.exam.job.places.values():
            if place.function in words:
                found += self._named(place.file, {place.function})
                words = words - {place.function}
        mentioned = set(re.findall(r"\w+", self._failure.submission.text(file)))
        for other in self._files:
            folder, name = posixpath.split(posixpath.splitext(other)[0])
            if name in mentioned and folder == posixpath.dirname(file) and other != file:
                found += self._named(other, words)
        return found

    def _named(self, file: str, names: set[str]) -> list[Function]:
        if file not in self._defined:
            try:
                self._defined[file] = self._dialect.functions(file, self._failure.submission.text(file))
            except (SyntaxError, RecursionError):
                self._defined[file] = []
        return [each for each in self._defined[file] if each.name.partition(".")[0] in names]
