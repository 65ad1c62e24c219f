"""The result record. Every output format is a pure function of it."""

from typing import Any, Literal, NamedTuple

SCHEMA = 1
Status = Literal["passed", "wrong", "error", "timeout", "not_started", "blocked", "unchecked"]
RUNNING = "(running).ipynb"  # the file that a running notebook's cells become
Row = tuple[str, str]  # a label and its text


class Spot(NamedTuple):
    """A line of the student's code that is at fault."""

    file: str
    line: int  # from 1, within the cell if there is one
    cell: int | None
    fault: str  # a key of grader.locate.faults.FAULTS
    message: str
    code: tuple[str, str, str]  # the line before the marked piece, that piece, and the rest

    @property
    def position(self) -> str:
        return (
            f"{self.file}, cell {self.cell}, line {self.line}"
            if self.cell
            else f"{self.file}, line {self.line}"
        )


class Listing(NamedTuple):
    """The function around one or more spots."""

    file: str
    line: int  # its first
    cell: int | None
    text: str

    def holds(self, spot: Spot) -> bool:
        is_within = 0 <= spot.line - self.line < self.text.count("\n")
        return (spot.file, spot.cell) == (self.file, self.cell) and is_within


class Change(NamedTuple):
    """What takes the place of one line: nothing, a line or several."""

    file: str
    line: int
    cell: int | None
    text: str


class PartResult(NamedTuple):
    name: str
    status: Status
    max_score: float = 0
    message: str = ""
    mistake: str | None = None
    hint: str = ""  # the one thing to try
    details: tuple[Row, ...] = ()  # the call, what was expected, what came back...
    notes: tuple[str, ...] = ()
    file: str = ""  # the one to open, within the submission
    signature: str = ""  # equal for equal wrong results
    language: str = "python"
    chart: dict[str, Any] | None = None  # see grader.judge.charts
    beside_octave: tuple[Row, ...] = ()
    replay: str = ""  # code that makes the failing call
    where: tuple[Spot, ...] = ()
    listings: tuple[Listing, ...] = ()
    repair: tuple[Change, ...] = ()  # for the instructor alone: no renderer shows it

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def optional(self) -> bool:
        return not self.max_score

    @property
    def score(self) -> float:
        return self.max_score if self.passed else 0

    def as_dict(self, with_repair: bool) -> dict[str, Any]:
        fields = {k: v for k, v in self._asdict().items() if k not in ("chart", "listings", "repair")}
        fields["where"] = [{"file": each.file, "line": each.line, "cell": each.cell} for each in self.where]
        fields["marks"] = [{"fault": s.fault, "message": s.message, "code": s.code} for s in self.where]
        if with_repair:
            fields["repair"] = [change._asdict() for change in self.repair]
        return fields | {"score": self.score, "optional": self.optional}


class Guide(NamedTuple):
    """What the reader can do next, in their own commands."""

    hint: str = ""  # the command that gives a hint for "{part}"
    onward: str = ""  # for when all that was graded has passed


class Report(NamedTuple):
    """The result of grading one submission."""

    exercise: str
    title: str
    seed: int
    parts: tuple[PartResult, ...]
    folder: str = ""  # the submission, as the user would type it
    notes: tuple[str, ...] = ()
    confined: bool | None = None  # None if nothing had to be run
    course: str | None = None  # the folder of the course, unless it is the built-in one
    guide: Guide = Guide()

    @property
    def score(self) -> float:
        return sum(part.score for part in self.parts)

    @property
    def max_score(self) -> float:
        return sum(part.max_score for part in self.parts)

    @property
    def passed(self) -> bool:
        """Whether every required part passed. Optional parts count only when nothing else was graded."""
        return all(part.passed for part in self.parts if not (part.optional and self.max_score))

    def as_dict(self, with_repair: bool = False) -> dict[str, Any]:
        """The documented JSON object. Nothing that a student receives may have the repair."""
        return {
            "schema": SCHEMA,
            **{name: value for name, value in self._asdict().items() if name != "guide"},
            "score": self.score,
            "max_score": self.max_score,
            "parts": [part.as_dict(with_repair) for part in self.parts],
        }


class Agreement(NamedTuple):
    """How Python and Octave compare on one part."""

    name: str
    status: str  # agrees, disagrees or not_compared
    cases: int = 0
    largest_difference: float | None = None  # relative; None if the two cannot be subtracted
    details: tuple[Row, ...] = ()  # on the smallest input that disagrees


def printable(text: str) -> str:
    """Students' text, with control characters spelt out so that it stays text wherever it goes."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() or c == "\n" else " " if c in "\t\u00a0\u3000" else ascii(c)[1:-1] for c in text
    )


def made_printable(record: Any) -> Any:
    """A copy of a record in which every string is printable."""
    if isinstance(record, str):
        return printable(record)
    if isinstance(record, Change):  # it has to stay code
        return record
    if isinstance(record, dict):
        return {name: value if name == "points" else made_printable(value) for name, value in record.items()}
    if isinstance(record, tuple | list):
        return getattr(record, "_make", type(record))(map(made_printable, record))
    return record
