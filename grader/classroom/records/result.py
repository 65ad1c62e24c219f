"""One student's result, as results/NAME.json holds it."""

from typing import Any, NamedTuple

from grader.classroom.download.listing import PLAIN, Student
from grader.files import digest

Json = dict[str, Any]
ANY_WORK = "any"  # stands for the digest of work that was not kept


class Work(NamedTuple):
    """What a student handed in."""

    files: dict[str, str]  # name -> key in the store
    unreadable: dict[str, str]  # name -> why
    refusal: str  # why none of it was read
    download: str  # where it came from
    replaces: list[str]  # the digests of the work whose place it took

    @property
    def digest(self) -> str:
        return digest([self.files, sorted(self.unreadable), bool(self.refusal)])[:32]


class Result(NamedTuple):
    file: str  # the name of the student's files in the class folder, without a suffix
    record: Json  # a report, and the fields of docs/class-folder.md. Older results lack some.

    @property
    def id(self) -> str:
        return self.record["student"]

    @property
    def student(self) -> Student:
        get = self.record.get
        given = get("platform", PLAIN), get("order", ""), get("return_as", "")
        return Student(self.id, self.record["name"], {}, get("late"), get("attempt", ""), *given)

    @property
    def title(self) -> str:
        return title_of(self.student)

    @property
    def score(self) -> float | None:
        """None if it could not be graded."""
        return self.record["score"]

    @property
    def parts(self) -> dict[str, Json]:
        return {part["name"]: part for part in self.record["parts"]}

    @property
    def work(self) -> Work | None:
        """The latest work. The score is for earlier work only while `pending` says why."""
        work = self.record.get("work")
        return Work(*(work[field] for field in Work._fields)) if work else None

    @property
    def is_fault(self) -> bool:
        """Whether the grader or the machine failed the last time that this was to be graded."""
        return bool(self.record.get("fault") or self.record.get("pending"))

    @property
    def problem(self) -> str:
        pending = self.record.get("pending")
        again = f"This is an earlier mark, because grading it again failed: {pending}" if pending else ""
        return f"{self.record['problem']} {again}".strip()


def fields_of(student: Student) -> Json:
    known = ("name", "late", "attempt", "platform", "order", "return_as")
    return {"student": student.id} | {field: getattr(student, field) for field in known}


def title_of(student: Student) -> str:
    return f"{student.name} ({student.id})" if student.name and student.name != student.id else student.id


def is_result(record: Any) -> bool:
    """People keep files of their own among the results, too."""
    kinds = {"student": str, "name": str, "problem": str, "score": int | float | None, "parts": list}
    return (
        isinstance(record, dict)
        and all(field in record and isinstance(record[field], kind) for field, kind in kinds.items())
        and all(
            isinstance(part, dict) and {"name", "status", "score"} <= set(part) for part in record["parts"]
        )
    )
