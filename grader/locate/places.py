"""From the search's drafts to lines of the student's functions. A wrong line is worse than none."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from grader.languages.syntax import Function, line_end, line_start, tokens
from grader.locate.drafts import Draft, Step
from grader.locate.search import Search

SURE_EDIT = 8  # a costlier edit may be a way around the fault, and not its fix
SURE_PARTIAL = 4.5  # the same, for an edit that fixes only some of the outputs
MOST_PLACES = 3


class Mark(NamedTuple):
    """A piece of one line of a function. All count from 0."""

    function: int
    line: int
    fault: str
    start: int = 0
    end: int | None = None


def marks(search: Search, repair: Draft | None, functions: Sequence[Function]) -> list[Mark]:
    draft = repair or _partial_repair(search)
    if not draft or any(step.edit.cost > SURE_EDIT for step in draft.steps):
        return []
    found = sorted(
        {_traced_back(mark, draft) for mark in _marks_of(draft, functions)}, key=lambda each: each[:2]
    )
    return found if len(found) <= MOST_PLACES else []


def lines_of(draft: Draft, functions: Sequence[Function]) -> tuple[tuple[int, int], ...]:
    return tuple(mark[:2] for mark in _marks_of(draft, functions))


def _partial_repair(search: Search) -> Draft | None:
    """One edit that puts a whole output right is no accident, even if another output is still wrong."""
    if any(outcome.error for outcome in search.original.outcomes.values()):
        return None  # any way around the error would do that
    before = _right_outputs(search.original)
    better = (
        draft
        for draft in search.improved
        if draft.cost < SURE_PARTIAL and len(draft.steps) == 1 and _right_outputs(draft) > before
    )
    return min(better, key=lambda draft: (-len(_right_outputs(draft)), draft.cost), default=None)


def _right_outputs(draft: Draft) -> set[int]:
    by_output = zip(*(outcome.likeness for outcome in draft.outcomes.values()), strict=True)
    return {number for number, likenesses in enumerate(by_output) if min(likenesses) == 1}


def _marks_of(draft: Draft, functions: Sequence[Function]) -> list[Mark]:
    by_line: dict[tuple[int, int], Mark] = {}
    for step in draft.steps:
        for mark in _marks_in(step, functions[step.function]):
            by_line.setdefault(mark[:2], mark)
    return [by_line[line] for line in sorted(by_line)]


def _traced_back(mark: Mark, draft: Draft) -> Mark:
    """An edit that puts something else in place of a variable's only use shows that its value was wrong."""
    before, after = draft.original[mark.function], draft.program[mark.function]
    lines, old, new = before.split("\n"), Counter(tokens(before)), Counter(tokens(after))
    lost = {word for word in tokens(lines[mark.line]) if new[word] == 1 < old[word]}
    for number, line in enumerate(lines[: mark.line] if new - old else ()):
        if (found := re.match(r"\s*(\w+) *= *", line)) and found[1] in lost and line in after.split("\n"):
            return Mark(mark.function, number, "expression", found.end())
    return mark


def _marks_in(step: Step, function: Function) -> Iterator[Mark]:
    """An earlier edit may have moved or changed the line that this one marks."""
    text, original = step.before, function.text.split("\n")
    for start, end in step.edit.marks:
        first, last = line_start(text, start), line_end(text, start) - 1
        number = _origin(original, text.split("\n"), text.count("\n", 0, start))
        mark = Mark(step.function, number, step.edit.fault)
        is_unchanged = original[number] == text[first:last]
        yield mark._replace(start=start - first, end=min(end, last) - first) if is_unchanged else mark


def _origin(original: list[str], edited: list[str], number: int) -> int:
    before, after = [line.strip() for line in original], [line.strip() for line in edited]
    for tag, start, stop, begin, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if begin <= number < end:
            if tag != "equal" and before.count(after[number]) == 1 == after.count(after[number]):
                return before.index(after[number])
            return max(0, min(start + number - begin, stop - 1))
    return 0


def rewrites(original: str, repaired: str) -> Iterator[tuple[int, str]]:
    """Each line that changes, and what takes its place. New lines go with the line before them."""
    before, after = original.split("\n")[:-1], repaired.split("\n")[:-1]
    new = [[line] for line in before]
    for tag, start, stop, begin, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if tag != "equal":
            new[start:stop] = [after[begin:end][n : n + 1] for n in range(stop - start)]
            new[stop - 1] += after[begin + stop - start : end]
    return ((number, "\n".join(lines)) for number, lines in enumerate(new) if lines != [before[number]])
