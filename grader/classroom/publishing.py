"""Make the files that people read from the records: grades.csv, the pages, the zip and the gradebook."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.classroom import changes, feedback
from grader.classroom.changes import Move
from grader.classroom.class_page import class_page
from grader.classroom.groups import groups_of
from grader.classroom.marks import Mark, marks_of, rules_for
from grader.classroom.records import adjustments
from grader.classroom.records.folder import ClassFolder, page_name
from grader.classroom.sheets import grades
from grader.classroom.sheets.filling import fill
from grader.classroom.sheets.gradebook import Filling, Gradebook
from grader.files import write_whole

GRADEBOOK, INDEX = "gradebook.csv", "index.html"


class Published(NamedTuple):
    marks: list[Mark]
    moves: list[Move]
    looks: list[tuple[Mark, str]]  # what the instructor should look at
    change: int | None  # its number in history/, if it replaced anything
    filling: Filling | None


def take_up_edits(folder: ClassFolder, newcomers: Mapping[str, str] = {}) -> list[Mark]:
    """The marks as they stand. Scores and comments that were typed into grades.csv become adjustments."""
    rules = rules_for(folder, newcomers)
    recorded = adjustments.read(folder.path, rules)
    marks = marks_of(folder, recorded)
    edits = grades.read_edits(folder, rules, marks)
    in_force = {each for mark in marks for each in mark.adjustments}
    if typed := [each for each in edits.adjustments if each not in in_force]:
        adjustments.append(folder.path, typed, rules.names)
        marks = marks_of(folder, [*recorded, *typed])
        folder.notices.append(
            f"What you typed into grades.csv is now in adjustments.csv ({len(typed)} in all)."
        )
    if edits.adjustments:
        _write_grades(folder, marks, edits)
    folder.save_ledger()
    return marks


def publish(folder: ClassFolder, book: tuple[Gradebook, int] | None = None) -> Published:
    """End a change. If this is killed, the next command does it all again."""
    marks = take_up_edits(folder)
    moves, looks = list(changes.moves(folder, marks)), _needing_a_look(folder, marks)
    filling = _write_gradebook(folder, marks, book)
    _write_grades(folder, marks, grades.read_edits(folder, rules_for(folder), marks))
    _write_feedback(folder, marks)
    folder.write({INDEX: class_page(folder, marks, looks, moves)})
    _remember_adjustments(folder)
    if moves:
        write_whole(folder.history / changes.NAME, changes.table(moves))

    ledger, change = folder.ledger, folder.ledger.change if folder.history.exists() else None
    ledger.published = {mark.id: mark.score for mark in marks}
    ledger.change += 1 if change else 0
    folder.save_ledger()
    return Published(marks, moves, looks, change, filling)


def _needing_a_look(folder: ClassFolder, marks: Sequence[Mark]) -> list[tuple[Mark, str]]:
    looks = [(mark, mark.problem) for mark in marks if mark.problem]
    for mark in marks:
        if mark.result.record.get("setup", "") != folder.terms.setup and not mark.result.is_fault:
            remedy = "Run grade class again" if mark.result.work else "Grade the download that has their work"
            looks.append(
                (mark, f"This mark is from an earlier exercise, seed or grader. {remedy} to renew it.")
            )
    for group in groups_of(marks):
        if any(each.group == group.name for mark in group.members for each in mark.adjustments):
            why = f"Others in the group {group.name} of {group.part} were adjusted, and this student was not."
            looks += [(mark, why) for mark in group.members if not group.has_decided(mark)]
    return looks


def _write_grades(folder: ClassFolder, marks: Sequence[Mark], edits: grades.Edits) -> None:
    content = grades.content(folder.terms, marks, edits)
    if rows := ", ".join(map(str, edits.passed_over[:10])):
        folder.notices.append(
            f"These rows of grades.csv were out of date or for an unknown student, so no mark was taken from "
            f"them: {rows}. Open the file again before you edit it, or use grade adjust."
        )
    folder.write({grades.NAME: content})
    _remember(folder, grades.NAME, content)


def _remember(folder: ClassFolder, name: str, content: bytes) -> None:
    """Note what a file now holds, and put what it held before this change into the history."""
    before, now = folder.ledger.copies.get(name, ""), folder.store.put(content)
    if before != now and folder.store.has(before) and not (folder.history / name).exists():
        write_whole(folder.history / name, folder.store.get(before))
    folder.ledger.copies[name] = now


def _remember_adjustments(folder: ClassFolder) -> None:
    """A spreadsheet that was left open can save an old version over rows that were added since."""
    path, kept = folder.path / adjustments.NAME, folder.history / adjustments.NAME
    content = path.read_bytes() if path.is_file() else b""
    if content or adjustments.NAME in folder.ledger.copies:
        _remember(folder, adjustments.NAME, content)
    if kept.is_file() and len(kept.read_bytes().splitlines()) > len(content.splitlines()):
        folder.notices.append(f"{adjustments.NAME} has fewer rows than before. The earlier version is {kept}")


def _write_feedback(folder: ClassFolder, marks: Sequence[Mark]) -> None:
    pages = {page_name(mark.result.file): feedback.page(folder, mark) for mark in marks}
    for name in [
        name for name in folder.ledger.written if name.startswith("feedback/") and name not in pages
    ]:
        folder.withdraw(name)
    folder.write({name: page for name, page in pages.items() if not folder.is_current(name, page)})
    if any(feedback.return_names(folder, mark) for mark in marks):
        folder.write({feedback.ZIP: feedback.zipped(folder, marks)})
    elif feedback.ZIP in folder.ledger.written:
        folder.withdraw(feedback.ZIP)


def _write_gradebook(
    folder: ClassFolder, marks: list[Mark], book: tuple[Gradebook, int] | None
) -> Filling | None:
    """One that is out of date is set aside, so that it cannot be uploaded by mistake."""
    scores, path = {mark.id: mark.score for mark in marks}, folder.path / GRADEBOOK
    if book:
        filling = fill(*book, folder, marks)
        folder.write({GRADEBOOK: book[0].upload()})
        folder.ledger.in_gradebook, folder.ledger.column = scores, filling.heading
        return filling
    if GRADEBOOK in folder.ledger.written and path.exists() and scores != folder.ledger.in_gradebook:
        write_whole(folder.history / GRADEBOOK, path.read_bytes())
        folder.withdraw(GRADEBOOK)
        folder.notices.append(
            f"{GRADEBOOK} was out of date, and is now {folder.history / GRADEBOOK}. "
            "Give --gradebook to grade class or grade term to make a new one."
        )
    return None
