"""Recognise the place that a course's stub marks for the student's code, in any language."""

import re
from collections.abc import Sequence

# Names that stubs call to set their results up. They work nothing out.
SET_UP = frozenset(
    """
    zeros zeros_like empty empty_like ones cell size length numel rows columns len shape range reshape ravel
    flatten concatenate hstack column_stack copy deepcopy array asarray astype figure subplots hold
    """.split()  # noqa: SIM905
)

_OPENING = re.compile(r"\s*[#%].*(your code|code (goes )?here|start code|todo|write your)", re.IGNORECASE)
_CLOSING = re.compile(r"\s*[#%]+\s*([=#%-]{8,}\s*$|end\b.*\bcode)", re.IGNORECASE)
_FILLER = re.compile(r"\s*$|\s*[#%]|\s*(pass|for .*:|[^#]*=\s*None)\s*(#.*)?$")


def is_marked(lines: Sequence[str]) -> bool:
    return any(map(_OPENING.match, lines))


def has_empty_gap(lines: Sequence[str]) -> bool:
    """Whether comments such as "your code here" and "=====" mark a gap, and no gap has any code."""
    is_open = has_closed = False
    gap: list[str] = []
    for line in lines:
        if gap and _CLOSING.match(line):  # up to the last rule, as there may be several in one gap
            if not all(map(_FILLER.match, gap)):
                return False
            has_closed = True
        is_open = is_open or bool(_OPENING.match(line))
        if is_open:
            gap.append(line)
    return has_closed
