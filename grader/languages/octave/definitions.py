"""The functions that an Octave file defines, and how far each has been written."""

import re
from functools import lru_cache
from itertools import pairwise

from grader.languages import gaps
from grader.languages.base import Function, Progress
from grader.languages.octave import mfiles

STUB_ERROR = "grader:notStarted"
LONGEST_STUB = 20_000  # characters, which bounds the time that the patterns take

_SAYS_NOT_WRITTEN = re.compile(rf"^[ \t]*error\(.{STUB_ERROR}.*", re.M)
_HEAD = re.compile(r"\s*(1;\s*)?function\b(.*\.\.\.\s*\n)*.*")
_HISTORY = re.compile(r"\bfor\b[^,;\n]*[,;\s]+\w+\([\w, :]+\)\s*=\s*\w+\([\w, ]*\)[,;\s]*end\w*")
_INNERMOST_BRACKETS = re.compile(r"(?:\b(\w+) ?)?\(([^()]*)\)")
_WORK = re.compile(r"[-+*/\\^<>~!&|@]|==|\b(while|if|do|switch)\b")


@lru_cache(64)
def functions(text: str, own_name: str) -> list[Function]:
    lines = text.split("\n")
    heads = list(mfiles.heads(text))
    found = [
        Function(name, line, _progress(lines[line - 1 : end - 1]), parameters)
        for (name, line, parameters), (_, end, _) in pairwise([*heads, ("", len(lines) + 1, ())])
    ]
    if not own_name.isidentifier() or (mfiles.script_line(text) and found):
        return found
    # Octave calls a function file by the file's name, whatever the function's.
    if found and not re.match(r"\s*classdef", mfiles.without_comments(text)):
        return [found[0]._replace(name=own_name)]
    is_stub = (
        all(each.progress is Progress.STUB for each in found) if found else not mfiles.code_only(text).strip()
    )
    return [Function(own_name, 1, Progress.STUB if is_stub else Progress.WRITTEN)]


def _progress(lines: list[str]) -> Progress:
    text = "\n".join(lines)
    if len(text) > LONGEST_STUB:
        return Progress.WRITTEN
    body = _HEAD.sub("", mfiles.without_comments(text), 1)
    rest, is_unwritten = _SAYS_NOT_WRITTEN.subn("", body)
    if is_unwritten and re.fullmatch(r"(\s|end\w*;?)*", rest):
        return Progress.STUB
    if is_unwritten or gaps.has_empty_gap(lines):
        return Progress.EMPTY_GAP
    return Progress.BARE if _is_bare(mfiles.code_only(text)) else Progress.WRITTEN


def _is_bare(code: str) -> bool:
    """Whether it only sets its results up, and perhaps records a history of them."""
    variables = {*re.findall(r"\w+", "".join(code.split("\n")[:1])), *re.findall(r"(\w+)\s*=", code)}
    body = _HISTORY.sub("", _HEAD.sub("", code, 1))
    while brackets := _INNERMOST_BRACKETS.search(body):
        name, inside = brackets.groups()
        if name and name not in gaps.SET_UP and name not in variables:
            return False
        # What sizes and indices are made of does not count.
        body = body[: brackets.start()] + (" " if name else inside) + body[brackets.end() :]
    return not _WORK.search(body)
