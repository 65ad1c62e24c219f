"""What students get: a page each, and one zip of them for the platform. None of it holds a repair."""

import io
from collections.abc import Sequence
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from grader.classroom.download.moodle import return_name
from grader.classroom.marks import Mark, automatic
from grader.classroom.records.folder import ClassFolder, page_name
from grader.render import html

ZIP = "feedback.zip"


def page(folder: ClassFolder, mark: Mark) -> bytes:
    """The page as it was graded, with the instructor's scores and comments at the top."""
    key = mark.result.record.get("page", "")
    if folder.store.has(key):
        graded = folder.store.get(key)
    else:
        missing = "The details of this mark are missing. Ask your instructor."
        graded = html.page(
            "ungraded.html", exercise=folder.terms.exercise, student=mark.result.title, problem=missing
        ).encode()
    if not (mark.scores or mark.comments):
        return graded
    top = html.page("adjusted.html", mark=mark, automatic=automatic)
    return graded.replace(b"<body>", b"<body>\n" + top.encode(), 1)


def return_names(folder: ClassFolder, mark: Mark) -> list[str]:
    """Where the platform's bulk upload wants the page: once for each member of a Moodle team."""
    if people := folder.ledger.people.get(mark.id):
        return [return_name(person["name"], person["id"]) for person in people]
    name = mark.result.student.return_as
    return [name] if name and not folder.ledger.has_teams else []


def zipped(folder: ClassFolder, marks: Sequence[Mark]) -> bytes:
    """From the pages on disk, so that one that was edited goes out as edited."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for mark in marks:
            for name in return_names(folder, mark):
                member = ZipInfo(name)  # with no date, so that the same pages make the same zip
                member.external_attr = 0o644 << 16
                archive.writestr(
                    member, (folder.path / page_name(mark.result.file)).read_bytes(), ZIP_DEFLATED
                )
    return content.getvalue()
