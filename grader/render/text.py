"""The terminal report: a line per part, the evidence for each failure, and one thing to do next."""

import os
import re
from collections.abc import Iterable, Iterator

from click import style, unstyle

from grader.result import RUNNING, PartResult, Report, Row, Spot

COLORS = {
    "passed": "green",
    "wrong": "red",
    "error": "red",
    "timeout": "red",
    "blocked": "yellow",
    "unchecked": "yellow",
}
INDENT = " " * 6
LABEL_WIDTH = 10
SHORT_REPLAY = 400  # characters; a longer one is only in the JSON and on the page


def render(report: Report, color: bool = False, columns: int = 0) -> str:
    """`columns` is the terminal's width, at which long lines are folded."""
    return verdict(report, color, columns) + advice(report, color, columns)


def verdict(report: Report, color: bool = False, columns: int = 0) -> str:
    """The first half, which can be shown before the faulty lines are found."""
    width = max(len(part.name) for part in report.parts)
    untouched = [part for part in report.parts if _is_untouched(part) and report.max_score]
    lines, said = [], set[str]()
    for part in report.parts:
        if part not in untouched:
            fresh = part._replace(notes=tuple(note for note in part.notes if note not in said))
            said.update(part.notes)
            lines.append(_headline(part, width))
            lines += (
                _folded(INDENT + line, columns) for line in explanation(fresh, part is next_part(report))
            )
    if untouched:
        names = ", ".join(part.name for part in untouched)
        lines.append(style(_folded(f"  Optional, not started: {names}", columns), dim=True))
    lines += [""] if report.passed or report.notes else []
    lines += (_folded(f"Note: {note}", columns) for note in report.notes)
    score = f"{report.score:g}/{report.max_score:g}" if report.max_score else "optional parts only"
    lines.append(style(f"{report.exercise}: {score}", bold=True) + style(f"  ({origin(report)})", dim=True))
    return _joined(lines, color)


def advice(report: Report, color: bool = False, columns: int = 0) -> str:
    """A student who is shown no line has to look for it, and gets the call to do that with."""
    spots = dict.fromkeys(spot for part in report.parts for spot in part.where)
    steps = (
        _folded(line, columns)
        for line in f"Next: {next_step(report)}".replace("\n", f"\n{INDENT}").split("\n")
    )
    lines = [line for spot in spots for line in pointer(spot, columns)]
    part = next_part(report)
    if part and not part.where and 0 < len(part.replay) <= SHORT_REPLAY:
        lines += ["To make the failing call yourself:", *(INDENT + row for row in part.replay.split("\n"))]
    return _joined([*lines, style("\n".join(steps), bold=True)], color)


def pointer(spot: Spot, columns: int = 0) -> list[str]:
    """A faulty line with its piece underlined: in two lines, or in three if those would be too wide."""
    before, piece, after = spot.code[0].lstrip(), *spot.code[1:]

    def underlined(start: str, ending: str = "") -> list[str]:
        mark = style("^" * _width(piece) + ending, fg="red")
        return [start + before + piece + after, " " * _width(start + before) + mark]

    lines = underlined(f"{spot.position}:  ", f" {spot.message}")
    if columns and any(_width(unstyle(line)) > columns for line in lines):
        return [_folded(f"{spot.position}: {spot.message}", columns), *underlined("  ")]
    return lines


def _width(text: str) -> int:
    from unicodedata import east_asian_width

    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _joined(lines: list[str], color: bool) -> str:
    text = "\n".join(lines) + "\n"
    return text if color else unstyle(text)


def origin(report: Report) -> str:
    """What decided the inputs and the answers."""
    return f"seed {report.seed}" + (f", course {report.course}" if report.course else "")


def _folded(line: str, columns: int) -> str:
    if not columns or len(line) <= columns:
        return line.replace("\n", "\n" + INDENT)
    from textwrap import fill

    return fill(
        line, columns, subsequent_indent=INDENT + "  ", break_long_words=False, break_on_hyphens=False
    )


def explanation(part: PartResult, hint_follows: bool = False) -> Iterator[str]:
    """The lines under a part's headline."""
    yield from [part.message] if part.message else []
    yield from table(part.details)
    if part.hint and not hint_follows and part.status != "blocked":
        yield f"Try: {part.hint}"
    yield from (f"Note: {note}" for note in part.notes)
    yield from table(row for row in part.beside_octave if row not in part.details)


def plain_explanation(part: PartResult) -> str:
    """All about one part, for a format that has no place of its own for faulty lines."""
    return unstyle("\n".join([*explanation(part), *(line for spot in part.where for line in pointer(spot))]))


def table(rows: Iterable[Row]) -> Iterator[str]:
    for label, text in rows:
        first, *more = text.split("\n")
        yield f"{label:<{LABEL_WIDTH - 1}} {first}"
        yield from (" " * LABEL_WIDTH + line for line in more)


def status_of(part: PartResult) -> str:
    return part.status.replace("_", " ") + (f": {part.mistake}" if part.mistake else "")


def next_part(report: Report) -> PartResult | None:
    """Required parts come first, and among those, one that is broken before one not yet begun."""
    failed = [part for part in report.parts if not part.passed]
    return min(
        failed,
        key=lambda part: (
            part.optional,
            part.status in ("blocked", "unchecked"),
            part.status == "not_started",
        ),
        default=None,
    )


def next_step(report: Report) -> str:
    part = next_part(report)
    if not part:
        return f"nothing to fix. Well done!\n{report.guide.onward}".strip()
    if part.status in ("blocked", "unchecked"):
        return part.hint
    function, file = part.name.partition(".")[0], part.where[0].file if part.where else part.file
    is_running, file = file == RUNNING, _to_open(report.folder, file)
    if part.status != "not_started":
        task = f"fix {function}, and run its cell again" if is_running else f"open {file}"
        return f"{task}. {part.hint}"
    if part.optional and report.max_score:
        optional = f"For more, write the optional {function}" + (f" in {file}." if part.file else ".")
        return f"full marks! {optional}\n{report.guide.onward}".strip()
    if not part.file:
        return f"write {function} in a new file, or get its stub with: grade init"
    command = report.guide.hint.replace("{part}", part.name) or f"grade hint {report.exercise} {part.name}"
    task = f"write {function}, and run its cell" if is_running else f"open {file} and write {function}"
    return f"{task}. For help: {command}"


def _to_open(folder: str, file: str) -> str:
    """A file in a zip has no path of its own."""
    archive, inside = re.findall(r"(?is)(.*?\.zip/)?(.*)", file)[0]
    path = os.path.normpath(os.path.join(folder, archive or inside))
    return f"{inside} in {path}" if archive else path


def as_seen(text: str) -> str:
    """A running notebook has no file, and shows each cell's number in brackets."""
    return re.sub(rf"{re.escape(RUNNING)}, cell (\d+)", r"cell [\1]", text).replace(RUNNING, "this notebook")


def _is_untouched(part: PartResult) -> bool:
    return part.optional and part.status == "not_started" and not part.message and not part.beside_octave


def _headline(part: PartResult, width: int) -> str:
    points = "optional" if part.optional else f"{part.score:g}/{part.max_score:g}"
    return f"  {part.name:<{width}}  {points:>8}  " + style(status_of(part), fg=COLORS.get(part.status))
