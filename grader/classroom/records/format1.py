"""Carry a class folder of format 1 forward. Every step can be taken again after a kill."""

import json

from grader.classroom.download import moodle
from grader.classroom.download.listing import PLAIN
from grader.classroom.marks import marks_of
from grader.classroom.records.folder import ClassFolder, page_name, result_name
from grader.classroom.records.result import Result
from grader.classroom.records.store import key_of
from grader.classroom.sheets import grades
from grader.classroom.spreadsheet import as_csv
from grader.files import write_whole


def carry_forward(folder: ClassFolder) -> None:
    ledger = folder.ledger
    _add_platforms(list(folder.results.values()))
    for result in folder.results.values():
        page = folder.path / page_name(result.file)
        if page.is_file():
            key = result.record["page"] = folder.store.put(page.read_bytes())
            ledger.written[page_name(result.file)] = [key]
        write_whole(folder.path / result_name(result.file), json.dumps(result.record) + "\n")

    report = next((result.record for result in folder.results.values() if result.parts), None)
    if report:
        points = {part["name"]: part["max_score"] for part in report["parts"]}
        folder.terms = folder.terms._replace(title=report["title"], points=points)

    # grades.csv as format 1 wrote it, so that what was typed into it since is found.
    rows = grades.table(folder.terms, marks_of(folder, []))
    ledger.copies[grades.NAME] = folder.store.put(as_csv(row[: -len(grades.SINCE_FORMAT_2)] for row in rows))
    ledger.written[grades.NAME] = [ledger.copies[grades.NAME]]
    for name in ("index.html", "gradebook.csv"):
        if (folder.path / name).is_file():
            content = (folder.path / name).read_bytes()
            write_whole(folder.history / name, content)
            ledger.written[name] = [key_of(content)]
    if "gradebook.csv" in ledger.written:
        ledger.in_gradebook = dict(ledger.published)
        ledger.uploaded = {
            student: [score] for student, score in ledger.published.items() if score is not None
        }
    folder.save_ledger()
    folder.set_terms(folder.terms)


def _add_platforms(results: list[Result]) -> None:
    """Format 1 did not record the platform, but each one fills in the fields in a way of its own."""
    are_teams = any(moodle.looks_like_a_team(result.student.name, result.id) for result in results)
    for result in results:
        student, platform = result.student, PLAIN
        if student.late is not None:
            platform = "Canvas"
        elif student.attempt:
            platform = "Gradescope" if ", " in student.attempt else "Blackboard"
        elif student.name:
            platform = "Moodle"
            result.record["return_as"] = "" if are_teams else moodle.return_name(student.name, student.id)
        result.record["platform"] = platform
