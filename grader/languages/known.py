"""The languages that can be graded. Where a part is written in several, the first counts."""

from grader.languages.base import Language
from grader.languages.octave.language import Octave
from grader.languages.python.language import Python

PYTHON, OCTAVE = Python(), Octave()
LANGUAGES: list[Language] = [PYTHON, OCTAVE]


def language_of(file: str) -> Language | None:
    return next((language for language in LANGUAGES if file.endswith(language.suffixes)), None)
