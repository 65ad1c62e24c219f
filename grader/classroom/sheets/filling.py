"""Open whichever gradebook was given, and put a class folder's marks into it."""

from pathlib import Path

from grader.classroom.download.listing import Student
from grader.classroom.marks import Mark
from grader.classroom.records.folder import ClassFolder
from grader.classroom.sheets import canvas, moodle
from grader.classroom.sheets.gradebook import Filling, Gradebook
from grader.classroom.spreadsheet import Sheet, read_sheet


def read_gradebook(path: Path) -> Gradebook:
    def is_header(cells: list[str], below: str) -> bool:
        return (
            canvas.is_header(cells)
            or moodle.is_export_header(cells)
            or moodle.is_worksheet_header(cells, below)
        )

    sheet = read_sheet(
        path, is_header, "Canvas's ID and Section, or Moodle's Identifier. Use it as downloaded."
    )
    return _kind_of(sheet)(sheet)


def _kind_of(sheet: Sheet) -> type[Gradebook]:
    if canvas.is_header(sheet.headings):
        return canvas.CanvasGradebook
    return moodle.Export if moodle.is_export_header(sheet.headings) else moodle.Worksheet


def fill(book: Gradebook, column: int, folder: ClassFolder, marks: list[Mark]) -> Filling:
    """The ledger learns which scores went out, and whom a Moodle worksheet says each student is."""
    ledger = folder.ledger
    owners = [(mark.result.student, mark) for mark in marks]
    if isinstance(book, moodle.Worksheet):
        places = book.places(student for student, _ in owners)
        ledger.people |= {student: book.people(rows) for student, rows in places.items()}
        ledger.has_teams |= book.has_teams(student for student, _ in owners)
    elif isinstance(book, moodle.Export):
        owners = [(person, mark) for mark in marks for person in people_of(folder, mark)]
    filling = book.fill(column, owners, ledger.uploaded)
    for student, score in filling.given.items():
        ledger.uploaded[student] = sorted({*ledger.uploaded.get(student, ()), score})
    folder.save_ledger()
    return filling


def people_of(folder: ClassFolder, mark: Mark) -> list[Student]:
    """Whom a Moodle mark is for: each member of a team, by email if a worksheet has told us."""
    student = mark.result.student
    people = folder.ledger.people.get(mark.id) if student.platform == "Moodle" else None
    return [
        Student(person["email"], person["name"], {})
        if person["email"]
        else student._replace(id=person["id"], name=person["name"] or student.name)
        for person in people or ()
    ] or [student]
