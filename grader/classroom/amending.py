"""The instructor's decisions about a class folder: `grade adjust`, `grade remove` and `grade restore`."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader.classroom import telling
from grader.classroom.groups import groups_of
from grader.classroom.marks import Mark, basis_key, rules_for
from grader.classroom.publishing import publish, take_up_edits
from grader.classroom.records import adjustments
from grader.classroom.records.adjustments import Adjustment
from grader.classroom.records.folder import RECORD, ClassFolder, opened, read_results, read_terms
from grader.classroom.records.result import ANY_WORK, Result
from grader.errors import GraderError


class Whom(NamedTuple):
    """At most one of these is given."""

    students: Sequence[str] = ()
    mistake: str = ""
    group: str = ""


def adjust(path: Path, whom: Whom, part: str, score: str, comment: str) -> None:
    """With nobody named, this only takes in what was typed into the folder's sheets."""
    with opened(path) as folder:
        marks, rules = take_up_edits(folder), rules_for(folder)
        part, group = rules.part(part), whom.mistake or whom.group
        chosen = _chosen(folder, marks, whom, part)
        # A decision about one student outranks a decision about a group that they are in.
        spared = {m.id for m in chosen if group and score and part in m.scores and not m.scores[part].group}
        rows = [
            rules.checked(Adjustment(m.id, part, "" if m.id in spared else score, comment, group))
            for m in chosen
        ]
        if rows := [row for row in rows if row.score or row.comment]:
            adjustments.append(path, rows, rules.names)
            earlier = [each for mark in chosen for each in mark.adjustments if each.part == part]
            for each in [*earlier, *rows]:
                folder.ledger.basis.pop(
                    basis_key(each), None
                )  # the instructor has seen the work as it is now
            folder.save_ledger()
        published = publish(folder)
        count = len(rows) if chosen else sum(bool(mark.adjustments) for mark in published.marks)
        what = (
            "Students adjusted" if chosen else "The marks and pages are up to date. Students with adjustments"
        )
        telling.say(f"{what}: {count}")
        telling.listed("These keep the score that you gave them by name", sorted(spared))
        telling.tell_changes(folder, published, telling.MOST_LISTED)


def _chosen(folder: ClassFolder, marks: Sequence[Mark], whom: Whom, part: str) -> list[Mark]:
    if whom.mistake:
        return _with_mistake(marks, whom.mistake, part)
    if whom.group:
        for group in groups_of(marks):
            if group.id == whom.group.lower():
                return group.members
        raise GraderError(f"There is no group {whom.group}. Load the class page again, and copy its command.")
    by_id = {mark.id: mark for mark in marks}
    return [by_id[student] for student in _present(folder, whom.students)]


def _with_mistake(marks: Sequence[Mark], mistake: str, part: str) -> list[Mark]:
    made = {
        mark.id: {each.get("mistake") for name, each in mark.result.parts.items() if part in ("", name)}
        for mark in marks
    }
    if chosen := [mark for mark in marks if mistake in made[mark.id]]:
        return chosen
    names = ", ".join(sorted(filter(None, set().union(*made.values())))) or "none"
    raise GraderError(
        f"Nobody made the mistake {mistake}{part and ' in '}{part}. Those that were made: {names}."
    )


def _present(folder: ClassFolder, students: Sequence[str]) -> list[str]:
    ids = list(dict.fromkeys(map(rules_for(folder).student, students)))
    for student in ids:
        if student not in folder.results:
            raise GraderError(
                f"{student} was removed. To bring them back, see grade restore {folder.as_argument}"
            )
    return ids


def remove(path: Path, students: Sequence[str]) -> None:
    with opened(path) as folder:
        take_up_edits(folder)
        results = [folder.results[student] for student in _present(folder, students)]
        folder.ledger.removed |= {
            result.id: result.work.digest if result.work else ANY_WORK for result in results
        }
        folder.save_ledger()
        for result in results:
            folder.remove(result)
        telling.tell_changes(folder, publish(folder))


def restore(path: Path, change: int | None, students: Sequence[str]) -> None:
    """Put back the results from before a change. Students who came later stay, and so do adjustments."""
    with opened(path) as folder:
        take_up_edits(folder)
        changes = [each for each in folder.changes() if (folder.history_of(each) / "results").is_dir()]
        if change is None:
            _list_changes(folder, changes)
            return
        if change not in changes:
            raise GraderError(
                f"Change {change} replaced no results. "
                f"To list those that did: grade restore {folder.as_argument}"
            )
        since = [folder.history_of(each) for each in folder.changes() if each >= change]
        results = _as_they_were(folder, since, students)
        if not students and (records := [each / RECORD for each in since if (each / RECORD).is_file()]):
            folder.set_terms(read_terms(records[0])[1]._replace(finished=True))
        for result in results:
            # Another student may have taken the name of a removed one's files.
            folder.put(result._replace(file=folder.file_names([result.id])[0]))
            folder.ledger.removed.pop(result.id, None)
        published = publish(folder)
        telling.say(f"Restored the results from before change {change} ({len(results)} in all).")
        telling.tell_changes(folder, published)


def _as_they_were(folder: ClassFolder, since: Sequence[Path], students: Sequence[str]) -> list[Result]:
    """The first version of each result in these changes. Whoever was removed by a later one stays out."""
    first, *later = map(read_results, since)
    replaced_later = {student: result for each in reversed(later) for student, result in each.items()}
    earlier = replaced_later | first
    if not students:
        stay_out = replaced_later.keys() - folder.results.keys()
        return [result for student, result in sorted(earlier.items()) if student not in stay_out]
    chosen = sorted(set(map(rules_for(folder).student, students)))
    for student in chosen:
        if student not in earlier:
            raise GraderError(f"The result of {student} has not been replaced since change {since[0].name}.")
    return [earlier[student] for student in chosen]


def _list_changes(folder: ClassFolder, changes: Sequence[int]) -> None:
    lines = []
    for change in changes:
        results = folder.history_of(change) / "results"
        when, students = datetime.fromtimestamp(results.stat().st_mtime), sorted(read_results(results.parent))
        more = f" and {len(students) - 3} more" if len(students) > 3 else ""
        lines.append(f"{change:>3}  {when:%Y-%m-%d %H:%M}  {', '.join(students[:3])}{more}")
    telling.listed("Changes that replaced or removed results", lines)
    telling.say(
        f"To go back to before one: grade restore {folder.as_argument} NUMBER"
        if lines
        else "No result has been replaced."
    )
