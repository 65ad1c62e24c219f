"""A class folder. Whatever a command replaces in it goes to history/ first."""

import json
import re
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from grader.classroom.records.ledger import Ledger
from grader.classroom.records.lock import locked
from grader.classroom.records.result import Json, Result, is_result
from grader.classroom.records.store import Store, key_of
from grader.errors import GraderError
from grader.files import digest, write_whole

FORMAT = 2
RECORD = "class.json"


class Terms(NamedTuple):
    """What the class was last graded on."""

    exercise: str
    seed: int
    title: str = ""
    points: dict[str, float] = {}  # by part
    course: str | None = None  # None for the built-in one
    timeout: float | None = None
    setup: str = ""  # a digest of all that bears on a verdict, but for the work itself
    strays: list[str] = []
    finished: bool = True

    @property
    def total(self) -> float:
        return sum(self.points.values())


class ClassFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.store = path, Store(path / "store")
        self.format, self.terms = read_terms(path / RECORD)
        self.results = read_results(path)
        self.notices: list[str] = []  # for whoever ran the command
        self._ledger_path = path / "store" / "ledger.json"
        if self._ledger_path.exists():
            self.ledger = Ledger.read(self._ledger_path)
        else:
            published = {student: result.score for student, result in self.results.items()}
            self.ledger = Ledger(max(self.changes(), default=0) + 1, published)

    @property
    def history(self) -> Path:
        """Where this change keeps what it replaces."""
        return self.history_of(self.ledger.change)

    @property
    def as_argument(self) -> str:
        """The folder's path, for a command that the user can paste."""
        return shlex.quote(f"./{self.path}" if str(self.path).startswith("-") else str(self.path))

    def history_of(self, change: int) -> Path:
        return self.path / "history" / str(change)

    def changes(self) -> list[int]:
        return sorted(int(path.name) for path in self.path.glob("history/*") if path.name.isdecimal())

    def save_ledger(self) -> None:
        self.ledger.save(self._ledger_path)

    def set_terms(self, terms: Terms) -> None:
        if terms.setup != self.terms.setup and self.results:
            self._keep_first(RECORD)
        write_terms(self.path, terms)
        self.terms = terms

    def put(self, result: Result) -> None:
        self._keep_first(result_name(result.file))
        write_whole(self.path / result_name(result.file), json.dumps(result.record) + "\n")
        self.results[result.id] = result

    def remove(self, result: Result) -> None:
        self._keep_first(result_name(result.file))
        (self.path / result_name(result.file)).unlink()
        del self.results[result.id]

    def write(self, files: Mapping[str, bytes]) -> None:
        """Write files that are made from the records. A person's edit of one is kept, and they are told."""
        keys = {name: key_of(content) for name, content in files.items()}
        for name, key in keys.items():
            self.ledger.written[name] = list({*self.ledger.written.get(name, ()), key})
        self.save_ledger()  # so that after a kill, the old content and the new are both known as ours
        for name, content in files.items():
            present = self._read(name)
            if present != content:
                self._keep_if_edited(name, present)
                write_whole(self.path / name, content)
            self.ledger.written[name] = [keys[name]]

    def is_current(self, name: str, content: bytes) -> bool:
        """Whether this is what we last wrote there. It may have been edited since."""
        return self.ledger.written.get(name) == [key_of(content)] and (self.path / name).exists()

    def withdraw(self, name: str) -> None:
        """Take away a file that is out of date."""
        self._keep_if_edited(name, self._read(name))
        (self.path / name).unlink(missing_ok=True)
        self.ledger.written.pop(name, None)

    def file_names(self, students: Sequence[str]) -> list[str]:
        """A name for each student's files that is safe, lasts, and is distinct whatever the case."""
        new = {
            student: re.sub(r"[^\w-]", "_", student)[:50]
            for student in students
            if student not in self.results
        }
        uses = Counter(name.casefold() for name in [*new.values(), *(r.file for r in self.results.values())])
        for student, name in new.items():
            if uses[name.casefold()] > 1 or re.fullmatch(r"(?i)|con|prn|aux|nul|com\d|lpt\d", name):
                new[student] = f"{name}-{digest([student])[:8]}"
        return [new.get(student) or self.results[student].file for student in students]

    def _read(self, name: str) -> bytes | None:
        with suppress(FileNotFoundError):
            return (self.path / name).read_bytes()
        return None

    def _keep_first(self, name: str) -> None:
        """Keep a record as it was before this change."""
        if (present := self._read(name)) is not None and not (self.history / name).exists():
            write_whole(self.history / name, present)

    def _keep_if_edited(self, name: str, present: bytes | None) -> None:
        if present is None or key_of(present) in self.ledger.written.get(name, ()):
            return
        copy = self.history / "edited" / name
        if copy.exists() and copy.read_bytes() != present:
            copy = copy.with_stem(f"{copy.stem}-{key_of(present)[:8]}")
        write_whole(copy, present)
        self.notices.append(f"{name} had been edited. Your version is kept as {copy}")


@contextmanager
def opened(path: Path) -> Iterator[ClassFolder]:
    """A class folder, for this command alone."""
    from grader.classroom.records.format1 import carry_forward

    if not (path / RECORD).is_file():
        raise GraderError(f"{path} is not a class folder. Give the folder that grade class wrote with --out.")
    read_terms(path / RECORD)
    with locked(path):
        folder = ClassFolder(path)
        for partial in path.rglob(".*.partial"):  # from a killed command
            partial.unlink(missing_ok=True)
        if folder.format == 1:
            carry_forward(folder)
        yield folder


def create(path: Path, terms: Terms) -> None:
    """Start a class folder, unless there is one."""
    if (path / RECORD).is_file():
        return
    if path.is_dir() and any(not each.name.startswith(".") for each in path.iterdir()):
        raise GraderError(
            f"{path} holds files that grade class did not write. Give --out a new or empty folder."
        )
    write_terms(path, terms)


def read_terms(path: Path) -> tuple[int, Terms]:
    try:
        record: Json = json.loads(path.read_bytes())
        version = int(record["grade_class_format"])
        terms = Terms(**{field: record[field] for field in Terms._fields if field in record})
        terms = terms._replace(seed=int(terms.seed))
    except (ValueError, TypeError, KeyError):
        raise GraderError(
            f"{path} is damaged, or grade class did not write it. Put it back, or use another folder."
        ) from None
    if version > FORMAT:
        raise GraderError(f"{path.parent} was written by a newer grader. Upgrade, or use another folder.")
    return version, terms


def write_terms(folder: Path, terms: Terms) -> None:
    write_whole(folder / RECORD, json.dumps({"grade_class_format": FORMAT, **terms._asdict()}) + "\n")


def read_results(folder: Path) -> dict[str, Result]:
    """By student. If a person has copied a result, the file with the shortest name counts."""
    results: dict[str, Result] = {}
    for path in sorted(folder.glob("results/*.json"), key=lambda path: (len(path.name), path.name)):
        with suppress(ValueError, RecursionError):
            if is_result(record := json.loads(path.read_bytes())):
                results.setdefault(record["student"], Result(path.stem, record))
    return results


def result_name(file: str) -> str:
    return f"results/{file}.json"


def page_name(file: str) -> str:
    return f"feedback/{file}.html"
