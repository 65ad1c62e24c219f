"""`grade term`: the marks of several exercises, in one sheet or in the platform's gradebook."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from grader.classroom import telling
from grader.classroom.download.listing import PLAIN, Student
from grader.classroom.marks import Mark
from grader.classroom.publishing import publish
from grader.classroom.records.folder import ClassFolder, opened
from grader.classroom.records.result import title_of
from grader.classroom.records.store import key_of
from grader.classroom.sheets.filling import fill, people_of
from grader.classroom.sheets.gradebook import Gradebook
from grader.classroom.spreadsheet import as_csv, guarded, plain, shown
from grader.errors import GraderError
from grader.files import write_whole

OUTPUTS = "grade term"  # the ledger's name for the files that this command wrote


class Entry(NamedTuple):
    """One person's mark in one exercise."""

    exercise: str
    person: Student
    mark: Mark


def join(paths: Sequence[Path], output: Path, book: Gradebook | None, headings: Mapping[str, str]) -> bool:
    """Returns whether every mark is final and found its place."""
    _check_output(paths, output, book)
    with ExitStack() as stack:
        folders = [stack.enter_context(opened(path)) for path in dict.fromkeys(paths)]
        _check_exercises(folders, headings)
        marks = {folder: _final_marks(folder) for folder in folders}
        content, is_matched = _gradebook(book, marks, headings) if book else _sheet(marks)
        _write(output, content, folders)
    is_final = all(mark.score is not None for each in marks.values() for mark in each)
    return is_matched and is_final and all(folder.terms.finished for folder in folders)


def _check_output(paths: Sequence[Path], output: Path, book: Gradebook | None) -> None:
    for path in paths:
        if output.resolve().is_relative_to(path.resolve()):
            raise GraderError(f"{output} is inside {path}. Give --output a file outside the class folders.")
    if book and output.resolve() == book.sheet.path.resolve():
        raise GraderError(f"{output} is the gradebook itself. Give --output another name.")


def _check_exercises(folders: Sequence[ClassFolder], headings: Mapping[str, str]) -> None:
    exercises = Counter(folder.terms.exercise for folder in folders)
    for exercise, count in exercises.items():
        if count > 1:
            raise GraderError(
                f"{count} of these folders hold {exercise}. Grade all its downloads into one --out."
            )
    for exercise in headings.keys() - exercises.keys():
        raise GraderError(f"--column names {exercise}, but the exercises are {', '.join(exercises)}.")


def _final_marks(folder: ClassFolder) -> list[Mark]:
    published = publish(folder)
    lines = (f"{mark.id}: {why}" for mark, why in published.looks)
    telling.listed(f"{folder.terms.exercise}, marks that moved", published.moves)
    telling.listed(f"{folder.terms.exercise} needs a look", lines, "on the class page")
    telling.tell_notices(folder)
    return published.marks


def _gradebook(
    book: Gradebook, marks: Mapping[ClassFolder, list[Mark]], headings: Mapping[str, str]
) -> tuple[bytes, bool]:
    fillings = {}
    for folder, own in marks.items():
        exercise = folder.terms.exercise
        remembered = folder.ledger.column if folder.ledger.column in book.header else None
        column = book.checked_column(folder.terms, headings.get(exercise, remembered))
        if column in book.filled:
            raise book.error(f"would get two exercises under {book.header[column]}. Name each with --column.")
        fillings[exercise] = fill(book, column, folder, own)
    for exercise, filling in fillings.items():
        telling.say(f"{exercise}: {len(filling.given)} marks under {filling.heading}")
        telling.tell_filling(filling)
    return book.upload(), not any(filling.unmatched for filling in fillings.values())


def _sheet(marks: Mapping[ClassFolder, list[Mark]]) -> tuple[bytes, bool]:
    exercises = [folder.terms.exercise for folder in marks]
    entries = [
        Entry(folder.terms.exercise, person, mark)
        for folder, own in marks.items()
        for mark in own
        for person in people_of(folder, mark)
    ]
    rows, unmatched = [], []
    for own in _by_person(entries):
        person = next((entry.person for entry in own if entry.person.name), own[0].person)
        scores = {entry.exercise: entry.mark.score for entry in own}
        # Work that could not be graded is not a zero, so it leaves the total open.
        total = None if None in scores.values() else sum(score or 0 for score in scores.values())
        rows.append([person.id, person.name, *(shown(scores.get(name)) for name in exercises), shown(total)])
        if absent := [name for name in exercises if name not in scores]:
            unmatched.append(f"{title_of(person)}: not in {', '.join(absent)}")
    telling.listed(
        "Not found in every exercise. They handed in nothing, or under another name", sorted(unmatched)
    )
    table = [["student", "name", *exercises, "total"], *sorted(rows)]
    return as_csv(map(guarded, row) for row in table), True


def _by_person(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """The entries that are one person's beyond doubt."""
    emails = defaultdict(set)  # Moodle's worksheets tell these, but one may not have been given each time
    for entry in entries:
        if entry.mark.result.student.platform == "Moodle" and entry.person.platform == PLAIN:
            emails[plain(entry.person.name)].add(plain(entry.person.id))
    platforms = {entry.person.platform for entry in entries} - {PLAIN, "Moodle"}

    def key(person: Student) -> str:
        if person.platform == "Moodle":  # a participant's number is new for each assignment
            name = plain(person.name)
            return min(emails[name]) if len(emails[name]) == 1 else name
        if person.platform == "Canvas" and len(platforms) > 1:
            return f"Canvas {person.id}"  # no other platform knows this id
        return plain(person.id)

    alike = defaultdict(list)
    for entry in entries:
        alike[key(entry.person)].append(entry)
    for own in alike.values():
        if len({entry.exercise for entry in own}) == len(own):
            yield own
        else:  # namesakes
            exact = defaultdict(list)
            for entry in own:
                exact[entry.person.id, entry.person.name].append(entry)
            yield from exact.values()


def _write(output: Path, content: bytes, folders: Sequence[ClassFolder]) -> None:
    """A file that is there and is not as we wrote it is kept under another name."""
    ours = {key_of(content), *(key for folder in folders for key in folder.ledger.written.get(OUTPUTS, ()))}
    if output.is_file() and key_of(present := output.read_bytes()) not in ours:
        copy = output.with_stem(f"{output.stem}-before-{key_of(present)[:6]}")
        write_whole(copy, present)
        telling.say(f"{output} was not as this command wrote it. That version is kept as {copy}")
    for folder in folders:
        folder.ledger.written[OUTPUTS] = sorted({*folder.ledger.written.get(OUTPUTS, ()), key_of(content)})
        folder.save_ledger()
    write_whole(output, content)
    telling.say(f"Wrote {output}")
