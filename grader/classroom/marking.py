"""Mark one student of a class: the path of `grade ex1`, with the result kept on disk."""

import json
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from grader.classroom import folder
from grader.classroom.listing import FOREIGN_ARCHIVES, Student
from grader.classroom.tree import open_tree
from grader.course import catalog
from grader.errors import BadSubmission, GraderError, describe
from grader.files import digest, write_whole
from grader.judge.grading import Grading, Options
from grader.render import html
from grader.result import made_printable
from grader.run.runner import Runner
from grader.submission.reading import CODE, Submission, read_entries


class Settings(NamedTuple):
    course: Path
    exercise: str
    submissions: Path
    out: Path
    timeout: float
    confine: bool
    seed: int = 0
    fingerprint: str = ""  # of the exercise, the grader and the settings that bear on a verdict

    def runner(self, warm: bool) -> Runner:
        """Refuses to go on if student code should be confined and cannot be."""
        runner = Runner([*catalog.secrets(self.course), self.submissions, self.out], self.confine, warm)
        if self.confine and (obstacle := runner.obstacle()):
            runner.close()
            raise GraderError(
                f"Submissions cannot be confined here: {obstacle}. "
                "Run this on Linux 5.13 or later with libseccomp "
                "(on Windows, in WSL 2), or in a container. "
                "If you trust every submission with all your own rights, "
                "or the container is your protection, add --trust-submissions."
            )
        return runner


class PartMark(NamedTuple):
    status: str
    mistake: str | None
    signature: str
    message: str


class Mark(NamedTuple):
    """As much of a student's result as the class's own files need."""

    student: Student
    file: str
    score: float | None  # None if it could not be graded
    problem: str
    parts: dict[str, PartMark]
    is_fault: bool = False  # of the grader or the machine
    is_new: bool = True

    @property
    def failed(self) -> list[str]:
        return [name for name, part in self.parts.items() if part.status != "passed"]


class Marker:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.runner = settings.runner(warm=True)
        self._definition = catalog.load(settings.exercise, settings.course)
        self._tree = open_tree(settings.submissions, settings.out)

    def mark(self, student: Student, file: str) -> Mark:
        try:
            submission = read_entries(
                chain.from_iterable(self._tree.entries(*source) for source in student.sources.items())
            )
            contents = chain(chain.from_iterable(submission.files.items()), submission.unreadable.values())
            fingerprint = digest([self.settings.fingerprint, student._replace(sources={}), *contents])
            with suppress(OSError, ValueError, KeyError, TypeError):
                kept = json.loads(folder.result_path(self.settings.out, file).read_bytes())
                if kept["fingerprint"] == fingerprint and folder.page_path(self.settings.out, file).is_file():
                    return _as_mark(student, file, kept)._replace(is_new=False)
            record, page = self._grade(student, submission)
            record["fingerprint"] = fingerprint
        except Exception as error:  # one submission must not stop the class
            record = {
                "score": None,
                "problem": describe(error),
                "fault": not isinstance(error, BadSubmission),
                "parts": [],
            }
            record = made_printable(record)
            page = html.page(
                "ungraded.html",
                exercise=self.settings.exercise,
                student=_title(student),
                problem=record["problem"],
            )
        record |= made_printable(
            {"student": student.id, "name": student.name, "late": student.late, "attempt": student.attempt}
        )
        write_whole(folder.page_path(self.settings.out, file), page)
        write_whole(folder.result_path(self.settings.out, file), json.dumps(record) + "\n")
        return _as_mark(student, file, record)

    def _grade(self, student: Student, submission: Submission) -> tuple[dict[str, Any], str]:
        problem = " ".join(submission.unreadable.values())[:500]
        if not any(name.endswith(CODE) and content.strip() for name, content in submission.files.items()):
            foreign = [name for name in submission.files if name.lower().endswith(FOREIGN_ARCHIVES)]
            if problem or foreign:
                raise BadSubmission(
                    problem or f"{foreign[0]} is not a zip, so it cannot be opened. Hand in a zip."
                )
            problem = (
                "The submission has no Python or Octave code."
                if submission.files
                else "The submission is empty."
            )
        options = Options(self.settings.seed, self.settings.timeout)
        grading = Grading(self._definition, submission, self.runner, options)
        report = grading.report()
        remarks = [f"Graded: {student.attempt}"] * bool(student.attempt) + [problem] * bool(
            problem and not report.notes
        )
        page = html.render(report, _title(student), made_printable(tuple(remarks)))
        if grading.rivals:  # for the instructor alone: the other files may be someone else's
            problem += (
                f" Check that this is one attempt by one student: it has {', '.join(grading.rivals[:4])}."
            )
        return report.as_dict() | {"problem": made_printable(problem.strip())}, page


def _title(student: Student) -> str:
    return made_printable(f"{student.name} ({student.id})" if student.name else student.id)


def _as_mark(student: Student, file: str, record: dict[str, Any]) -> Mark:
    parts = {part["name"]: PartMark(*(part[field] for field in PartMark._fields)) for part in record["parts"]}
    student = made_printable(student._replace(sources={}))
    return Mark(student, file, record["score"], record["problem"], parts, record.get("fault", False))
