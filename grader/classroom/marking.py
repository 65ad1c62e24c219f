"""Mark one student of a class: the path of `grade ex1`, on work that is kept for later regrades."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from grader.classroom.download.listing import FOREIGN_ARCHIVES, PLAIN, Student
from grader.classroom.download.tree import open_tree
from grader.classroom.excerpts import excerpts
from grader.classroom.records.result import ANY_WORK, Json, Result, Work, fields_of, title_of
from grader.classroom.records.store import Store
from grader.course import catalog
from grader.errors import BadSubmission, GraderError, describe
from grader.files import digest
from grader.judge.grading import Grading, Options
from grader.languages.known import LANGUAGES, PYTHON
from grader.render import html
from grader.result import made_printable, printable
from grader.run.runner import Runner
from grader.submission.reading import Submission, as_submission
from grader.submission.unpacking import CODE, Unpacked, unpack

CANNOT_CONFINE = """Submissions cannot be confined here: {}.
Grading a class needs Linux 5.13 or later, with libseccomp. The steps are in docs/laptops.md:
  On Windows, run this command in WSL 2.
  On a Mac, run it in a container with no network and read-only submissions.
If you trust every submission with all your own rights, add --trust-submissions."""


class Settings(NamedTuple):
    course: Path
    exercise: str
    submissions: Path
    out: Path
    timeout: float
    confine: bool
    seed: int = 0
    setup: str = ""  # a digest of the exercise, the machine and the settings that bear on a verdict

    @property
    def own_course(self) -> str | None:
        """The course's folder, unless it is the built-in one."""
        return None if self.course == catalog.BUILT_IN else str(self.course)

    @property
    def searches(self) -> Path:
        """Where the workers of one run share what they found, so that equal code is searched once."""
        return self.out / "store" / "searches"

    def runner(self, warm: bool, modules: Iterable[str] = ()) -> Runner:
        """Refuses to go on if student code should be confined and cannot be."""
        hidden = [*catalog.secrets(self.course), self.submissions, self.out]
        runner = Runner(hidden, self.confine, warm, modules=modules)
        if self.confine and (obstacle := runner.obstacle()):
            runner.close()
            raise GraderError(CANNOT_CONFINE.format(obstacle))
        return runner


class Task(NamedTuple):
    file: str
    student: Student
    kept: Result | None
    is_in_download: bool  # if not, the work that was kept is graded
    removed: str = ""  # the digest of the work with which they were removed


class Outcome(NamedTuple):
    task: Task
    result: Result | None  # None if nothing is to change
    passed_over: bool = False  # the download's work is not the work that counts


class Marker:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._runners: dict[bool, Runner] = {}  # by whether it is warm; unchanged work needs neither
        self._definition = catalog.load(settings.exercise, settings.course)
        self._tree = open_tree(settings.submissions, settings.out)
        self._store = Store(settings.out / "store")
        self._download = str(settings.submissions.resolve())

    def close(self) -> None:
        for runner in self._runners.values():
            runner.close()

    def mark(self, task: Task) -> Outcome:
        kept, student, is_older = task.kept, task.student, False
        work, unpacked = kept.work if kept else None, None
        try:
            if task.is_in_download:
                offered, unpacked = self._take_in(student)
                if not kept and task.removed in (offered.digest, ANY_WORK):
                    return Outcome(task, None, passed_over=True)
                if kept and (is_older := _is_older(offered, student, kept)):
                    student, unpacked = kept.student, None
                else:
                    work = _succeeding(offered, work)
            assert work
            record = self._record(_as_known(student, kept), work, unpacked, kept)
        except Exception as error:  # one submission must not stop the class
            record = self._after_a_fault(_as_known(student, kept), kept, printable(describe(error)))
        record |= {"work": work._asdict()} if work else {}
        is_same = kept and record == kept.record
        return Outcome(task, None if is_same else Result(task.file, record), is_older)

    def _take_in(self, student: Student) -> tuple[Work, Unpacked]:
        try:
            unpacked = unpack(
                chain.from_iterable(self._tree.entries(*each) for each in student.sources.items())
            )
        except BadSubmission as error:
            return Work({}, {}, str(error), self._download, []), Unpacked({}, {})
        files = {name: self._store.put(content) for name, content in unpacked.files.items()}
        return Work(files, unpacked.unreadable, "", self._download, []), unpacked

    def _record(self, student: Student, work: Work, unpacked: Unpacked | None, kept: Result | None) -> Json:
        fingerprint = digest([self.settings.setup, student, work.digest])
        if kept and kept.record.get("fingerprint") == fingerprint and self._store.has(kept.record["page"]):
            return {field: value for field, value in kept.record.items() if field != "pending"}
        if unpacked is None:
            unpacked = Unpacked(
                {name: self._store.get(key) for name, key in work.files.items()}, work.unreadable
            )
        try:
            if work.refusal:
                raise BadSubmission(work.refusal)
            record = self._graded(student, unpacked)
        except BadSubmission as error:
            record = self._ungraded(student, printable(str(error)), is_fault=False)
        stamps = {"fingerprint": fingerprint, "setup": self.settings.setup}
        return {"course": self.settings.own_course} | record | stamps

    def _graded(self, student: Student, unpacked: Unpacked) -> Json:
        submission = as_submission(unpacked)
        problem = _problem_with(submission)
        options = Options(self.settings.seed, self.settings.timeout)
        grading = Grading(self._definition, submission, self._runner_for(submission), options)
        report = grading.with_lines(grading.report(), repairs=True, memory=self.settings.searches)
        remarks = [f"Graded: {student.attempt}" if student.attempt else "", "" if report.notes else problem]
        page = html.render(report, title_of(student), made_printable(tuple(filter(None, remarks))))
        if grading.rivals:  # for the instructor alone: the other files may be someone else's
            problem += (
                f" Check that this is one attempt by one student: it has {', '.join(grading.rivals[:4])}."
            )
        if unchecked := [part.name for part in report.parts if part.status == "unchecked" and part.max_score]:
            problem += f" {', '.join(unchecked)} could not be checked. Give a score with grade adjust."
        record = report.as_dict(with_repair=True)
        return (
            record
            | fields_of(student)
            | made_printable({"problem": problem.strip(), "code": excerpts(record["parts"], unpacked.files)})
            | {"page": self._store.put(page.encode())}
        )

    def _runner_for(self, submission: Submission) -> Runner:
        """A worker that holds pyplot is slower to fork, and of no use to work in Octave."""
        warm = any(name.endswith(PYTHON.suffixes) for name in submission.files)
        if warm not in self._runners:
            modules = [language.runtime for language in LANGUAGES]
            modules += self._definition.provided.slow_modules if warm else []
            self._runners[warm] = self.settings.runner(warm, modules)
        return self._runners[warm]

    def _ungraded(self, student: Student, problem: str, is_fault: bool) -> Json:
        # The cause of a fault may name this machine's folders, and is nothing that the student can change.
        told = "This could not be graded yet, through no fault of yours." if is_fault else problem
        page = html.page(
            "ungraded.html", exercise=self.settings.exercise, student=title_of(student), problem=told
        )
        record: Json = {"score": None, "problem": problem, "fault": is_fault, "parts": []}
        return record | fields_of(student) | {"page": self._store.put(page.encode())}

    def _after_a_fault(self, student: Student, kept: Result | None, cause: str) -> Json:
        """A fault of the grader or the machine gives no mark, and takes none away."""
        if kept and kept.score is not None:
            return kept.record | {"pending": cause}
        return self._ungraded(student, cause, is_fault=True)


def _is_older(offered: Work, student: Student, kept: Result) -> bool:
    """Whether another download has brought later work, as when the class is regraded after a resubmission."""
    if not kept.work or offered.digest == kept.work.digest:
        return False
    if offered.download == kept.work.download:
        return False
    orders = student.order, kept.student.order
    if all(orders) and orders[0] != orders[1]:
        return orders[0] < orders[1]
    is_empty = not (offered.files or offered.unreadable or offered.refusal)
    return is_empty or offered.digest in kept.work.replaces


def _as_known(student: Student, kept: Result | None) -> Student:
    """Work that came by email, in a folder named after the id, leaves the student on their platform."""
    student = made_printable(student._replace(sources={}))
    if kept and student.platform == PLAIN:
        known = kept.student
        return student._replace(name=known.name, platform=known.platform, return_as=known.return_as)
    return student


def _succeeding(offered: Work, earlier: Work | None) -> Work:
    if not earlier:
        return offered
    if offered.digest == earlier.digest:
        return offered._replace(download=earlier.download, replaces=earlier.replaces)
    return offered._replace(replaces=sorted({*earlier.replaces, earlier.digest} - {offered.digest}))


def _problem_with(submission: Submission) -> str:
    """What the instructor should know. Raises BadSubmission if a 0 would say nothing about the work."""
    problem = " ".join(submission.unreadable.values())[:500]
    if any(name.endswith(CODE) and content.strip() for name, content in submission.files.items()):
        return problem
    foreign = [name for name in submission.files if name.lower().endswith(FOREIGN_ARCHIVES)]
    if problem or foreign:
        raise BadSubmission(problem or f"{foreign[0]} is not a zip, so it cannot be opened. Hand in a zip.")
    return "The submission has no Python or Octave code." if submission.files else "The submission is empty."
