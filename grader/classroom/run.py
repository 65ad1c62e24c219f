"""`grade class`: add a download to a class folder, and grade all that is new or out of date."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from grader.classroom import telling
from grader.classroom.download.listing import PLAIN, Student
from grader.classroom.download.roster import Roster, read_roster
from grader.classroom.environment import environment
from grader.classroom.marking import Outcome, Settings, Task
from grader.classroom.marks import Mark
from grader.classroom.pool import mark_all
from grader.classroom.publishing import Published, publish, take_up_edits
from grader.classroom.records.folder import ClassFolder, Terms, create, opened
from grader.classroom.sheets.gradebook import Gradebook
from grader.course.live import Live
from grader.errors import GraderError
from grader.files import digest
from grader.judge.grading import seed_for
from grader.result import made_printable, printable


class Request(NamedTuple):
    """The command's options. Without a seed or a time limit, the class keeps the one that it has."""

    seed: int | None
    timeout: float | None
    jobs: int | None
    book: Gradebook | None
    heading: str | None


def run_class(definition: Live, settings: Settings, request: Request) -> list[Mark]:
    terms, book = _terms_of(definition, settings.own_course), request.book
    target = (book, book.checked_column(terms, request.heading)) if book else None
    _check_apart(settings.submissions.resolve(), settings.out.resolve())
    roster = read_roster(settings.submissions, settings.out, definition.name, terms.points)
    settings.runner(warm=False).close()
    definition.check()  # a mistake in the exercise stops here, not once for each student

    create(settings.out, terms)
    with opened(settings.out) as folder:
        _check_fit(folder, terms, roster)
        seed = folder.terms.seed if request.seed is None else request.seed
        timeout = request.timeout or folder.terms.timeout or settings.timeout
        setup = digest(
            [definition.fingerprint(), terms.course, environment(), seed, timeout, settings.confine]
        )
        terms = terms._replace(seed=seed, timeout=timeout, setup=setup, strays=made_printable(roster.strays))
        _take_up_edits(folder, terms, roster.students)

        folder.set_terms(terms._replace(finished=False))
        settings = settings._replace(submissions=roster.download, seed=seed, timeout=timeout, setup=setup)
        outcomes = _grade(folder, settings, _tasks(folder, roster.students), request.jobs)
        folder.set_terms(terms)
        published = publish(folder, target)
        _tell(folder, roster, outcomes, published)
    return published.marks


def _terms_of(definition: Live, course: str | None) -> Terms:
    points = {part.name: part.points for part in definition.exercise.parts}
    return Terms(definition.name, seed_for(definition), definition.exercise.title, points, course)


def _check_apart(submissions: Path, out: Path) -> None:
    if submissions.is_relative_to(out) or (
        out.parent.is_relative_to(submissions) and out.parent != submissions
    ):
        raise GraderError("--out and the submissions overlap. Give --out a folder of its own.")


def _check_fit(folder: ClassFolder, terms: Terms, roster: Roster) -> None:
    """Refuse to mix two exercises, or two students who have the same id on different platforms."""
    held = folder.terms
    if held.exercise != terms.exercise:
        raise GraderError(
            f"{folder.path} holds the marks for {held.exercise}. "
            f"Give --out another folder for {terms.exercise}."
        )
    if held.course and not terms.course and folder.results:
        raise GraderError(
            f"{folder.path} was graded against the course in {held.course}, and this is the built-in "
            f"{terms.exercise}. Give that course with --course, or give --out another folder."
        )
    for student in roster.students:
        kept = folder.results.get(student.id)
        if kept and len({kept.student.platform, student.platform} - {PLAIN}) > 1:
            raise GraderError(
                f"{folder.path} has a student {student.id} from {kept.student.platform}, and this download "
                f"has one from {student.platform}. Give --out another folder."
            )


def _take_up_edits(folder: ClassFolder, terms: Terms, students: Sequence[Student]) -> None:
    """Before anything is graded, so that a bad row costs no time and a new one meets the work it is for."""
    held, folder.terms = folder.terms, terms
    take_up_edits(folder, {printable(student.id): student.name for student in students})
    folder.terms = held


def _tasks(folder: ClassFolder, students: Sequence[Student]) -> list[Task]:
    ids = [printable(student.id) for student in students]
    tasks = [
        Task(file, student, folder.results.get(own_id), True, folder.ledger.removed.get(own_id, ""))
        for own_id, student, file in zip(ids, students, folder.file_names(ids), strict=True)
    ]
    absent = (folder.results[student] for student in sorted(folder.results.keys() - set(ids)))
    return tasks + [Task(result.file, result.student, result, False) for result in absent if result.work]


def _grade(folder: ClassFolder, settings: Settings, tasks: list[Task], jobs: int | None) -> list[Outcome]:
    if settings.searches.exists():  # left by a killed run, and the course may have changed since
        shutil.rmtree(settings.searches)
    settings.searches.mkdir(parents=True)
    outcomes, coming = [], mark_all(settings, tasks, jobs)
    with click.progressbar(coming, len(tasks), "Grading", show_pos=True, file=sys.stderr) as progress:
        try:
            for outcome in progress:
                if outcome.result:
                    folder.put(outcome.result)
                    folder.ledger.removed.pop(outcome.result.id, None)
                outcomes.append(outcome)
        finally:
            coming.close()
            shutil.rmtree(settings.searches, ignore_errors=True)
    return sorted(outcomes, key=lambda outcome: outcome.task.student.id)


def _tell(folder: ClassFolder, roster: Roster, outcomes: list[Outcome], published: Published) -> None:
    results, terms = folder.results, folder.terms
    graded = sum(result.score is not None for result in results.values())
    changed = {outcome.result.id for outcome in outcomes if outcome.result}
    unchanged = sum(student not in changed and not result.is_fault for student, result in results.items())
    telling.say(
        f"Graded {graded} of {len(results)} submissions ({roster.platform} layout, seed {terms.seed}, "
        f"{unchanged} unchanged)."
    )
    if terms.course:
        telling.say(f"Course: {terms.course}")
    if absent := results.keys() - {printable(student.id) for student in roster.students}:
        telling.say(
            f"Students who are not in this download stay ({len(absent)}). To take one out: grade remove"
        )
    passed_over = [outcome.task for outcome in outcomes if outcome.passed_over]
    telling.listed(
        "Later work from another download still counts for", (t.student.id for t in passed_over if t.kept)
    )
    telling.listed("Removed earlier, and still left out", (t.student.id for t in passed_over if not t.kept))
    telling.tell_changes(folder, published)
    telling.listed("Belongs to nobody, and was not graded", roster.strays, "on the class page")
    telling.tell_files(folder, published)
