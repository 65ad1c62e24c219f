"""The files that a course provides, and how they are laid out beside a submission."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from grader.course.exercise import Exercise
from grader.course.scaffold import BACKUP, COMMON
from grader.files import read_tree
from grader.languages.known import LANGUAGES, language_of
from grader.protocol import DATA, PROVIDED, WORK, plain_name
from grader.submission.code import as_utf8

_QUOTED = r"""["']([\w. /\\-]*)["']"""
_PATH = re.compile(rf"(?:{_QUOTED}\s*[,/]\s*){{0,4}}{_QUOTED}")  # 'data/a.txt', or join('data', 'a.txt')
_SLOW_IMPORT = rb"(?m)^(?:from|import) ((?:pandas|scipy|sklearn)\b[\w.]*)(?: import (\w+))?"


class Provided:
    def __init__(self, course: Path, name: str, exercise: Exercise) -> None:
        self._course, self._name, self._exercise = course, name, exercise

    @cached_property
    def files(self) -> dict[str, bytes]:
        """Whatever is among the stubs and is not one, by its path from its language's folder."""
        functions = {plain_name(part.function) for part in self._exercise.parts}
        folders = tuple(f"{language.folder}/" for language in LANGUAGES if language.folder)
        files = {}
        for home in (COMMON, self._name):
            for path, content in read_tree(self._course / "exercises" / home).items():
                name = path.split("/", 1)[1] if path.startswith(folders) else path
                stem, suffix = posixpath.splitext(name)
                is_stub = bool(language_of(name)) and plain_name(stem) in functions
                is_for_reading = suffix in (".md", ".ipynb") or name in self._exercise.walkthroughs
                if not (is_stub or is_for_reading or BACKUP.search(name)):
                    files[name] = as_utf8(suffix, content) if language_of(name) else content
        return files

    @cached_property
    def slow_modules(self) -> list[str]:
        """What the stubs import that takes longer than a grading, and is safe to load before a fork."""
        stubs = (
            self._course / "exercises" / self._name / f"{part.function}.py" for part in self._exercise.parts
        )
        found = (
            each for stub in stubs if stub.is_file() for each in re.findall(_SLOW_IMPORT, stub.read_bytes())
        )
        return sorted({b".".join(filter(None, steps)).decode() for steps in found})

    @cached_property
    def data(self) -> dict[str, bytes]:
        return read_tree(self._course / DATA / self._name)

    def beside(self, work: Mapping[str, bytes], data: Mapping[str, bytes] | None = None) -> dict[str, bytes]:
        """A child's scratch folder: the submission, and what it may lack. `data` replaces ours."""
        data = self.data if data is None else data
        given = {posixpath.basename(name): content for name, content in {**data, **self.files}.items()}
        laid = {f"{PROVIDED}/{name}": content for name, content in self.files.items()}
        laid |= {f"{DATA}/{self._name}/{name}": content for name, content in data.items()}
        for name, content in work.items():
            base = posixpath.basename(name)
            laid[f"{WORK}/{name}"] = given.get(base, content) if base in self._exercise.replaces else content
        for path in self._named_in(work, {name for name in given if not language_of(name)}):
            if not any(f"{path}/".startswith(f"{other}/") or other.startswith(f"{path}/") for other in laid):
                laid[path] = given[posixpath.basename(path)]
        return laid

    def _named_in(self, work: Mapping[str, bytes], names: set[str]) -> Iterator[str]:
        """Where the code expects these files to be, if it runs in the folder of one of its own."""
        code = {file: content for file, content in work.items() if language_of(file)}
        folders = sorted({posixpath.dirname(file) for file in code})[:10]
        texts = [*code.values(), *(content for file, content in self.files.items() if language_of(file))]
        for text in (content.decode() for content in texts if any(n.encode() in content for n in names)):
            for found in _PATH.finditer(text):
                steps = [step.replace("\\", "/") for step in re.findall(_QUOTED, found[0])]
                ends = [n for n, step in enumerate(steps, 1) if posixpath.basename(step) in names]
                spellings = {"/".join(steps[start:end]) for end in ends for start in range(end)}
                paths = {posixpath.normpath(posixpath.join(WORK, f, s)) for f in folders for s in spellings}
                yield from sorted(path for path in paths if not path.startswith(("/", "..")))[:20]
