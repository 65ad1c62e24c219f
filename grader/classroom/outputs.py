"""The files about the class as a whole: grades.csv and the class page."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import mean, median

from grader.classroom.marking import Mark
from grader.classroom.roster import Roster
from grader.classroom.spreadsheet import as_csv
from grader.course.key import Definition
from grader.render import html
from grader.result import made_printable

MOST_BARS = 21


def grades_csv(definition: Definition, marks: Sequence[Mark]) -> bytes:
    parts = definition.exercise.parts
    rows = [
        [
            "student",
            "name",
            "score",
            "max_score",
            *(part.name for part in parts),
            "mistakes",
            "late",
            "attempt",
            "problem",
            "feedback",
        ]
    ]
    for mark in marks:
        statuses = [mark.parts[part.name].status if mark.parts else "" for part in parts]
        rows.append(
            [
                mark.student.id,
                mark.student.name,
                "" if mark.score is None else f"{mark.score:g}",
                f"{sum(part.points for part in parts):g}",
                *(
                    f"{part.points * (status == 'passed'):g}" if part.points and status else status
                    for part, status in zip(parts, statuses, strict=True)
                ),
                "; ".join(f"{name}: {part.mistake}" for name, part in mark.parts.items() if part.mistake),
                {True: "yes", False: "no", None: ""}[mark.student.late],
                mark.student.attempt,
                mark.problem,
                f"feedback/{mark.file}.html",
            ]
        )
    return as_csv(rows)


def class_page(definition: Definition, seed: int, roster: Roster, marks: Sequence[Mark]) -> str:
    graded = [mark for mark in marks if mark.score is not None]
    scores = [mark.score for mark in marks if mark.score is not None]
    total = sum(part.points for part in definition.exercise.parts)
    mistakes, lookalikes = defaultdict(list), defaultdict(list)
    for mark in graded:
        for name, part in mark.parts.items():
            if part.mistake:
                mistakes[name, part.mistake].append(mark)
            elif part.signature and part.status == "wrong":
                lookalikes[name, part.signature].append(mark)
    return html.page(
        "class.html",
        name=definition.name,
        exercise=definition.exercise,
        seed=seed,
        marks=marks,
        graded=graded,
        total=total,
        average=(mean(scores), median(scores)) if scores else None,
        distribution=_distribution(scores, total),
        statuses={
            part.name: Counter(mark.parts[part.name].status for mark in graded)
            for part in definition.exercise.parts
        },
        mistakes=sorted(mistakes.items(), key=lambda group: -len(group[1])),
        lookalikes=sorted(
            (group for group in lookalikes.items() if len(group[1]) > 1), key=lambda group: -len(group[1])
        ),
        strays=made_printable(roster.strays),
    )


def _distribution(scores: Sequence[float], total: float) -> list[tuple[str, int]]:
    """How many got each score, highest first; by tenths of the total if there are too many scores."""
    if len(set(scores)) <= MOST_BARS:
        return [(f"{score:g}", count) for score, count in sorted(Counter(scores).items(), reverse=True)]
    tenths = Counter(int(10 * score / total) for score in scores)
    return [(f"{total * tenth / 10:g}" + "+" * (tenth < 10), tenths[tenth]) for tenth in range(10, -1, -1)]
