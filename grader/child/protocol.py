"""What the grader and a child say to each other.

The grader pickles `Rules`, a `Setup`, then any number of `Job`s. The child answers with lines of
JSON, which `grader.run.attempt` reads without trusting it.
"""

from typing import Any, NamedTuple

MEMORY_LIMIT = 2 << 30
FILE_SIZE_LIMIT = 16 << 20
PRINT_LIMIT = 2_000  # characters kept of what a part prints
NUMBER_LIMIT = 100_000  # in one returned value
WORK = "work"  # the submission's copy, inside a child's scratch folder

Json = dict[str, Any]


class Uses(NamedTuple):
    """An argument that stands for the function of another part: the student's own is passed."""

    part: str


class Place(NamedTuple):
    """Where a submission defines a part."""

    file: str
    function: str


class Rules(NamedTuple):
    """What holds for all the children of one runner."""

    root: str  # their scratch folders are made here
    hidden: list[str]  # never readable, even inside a library folder
    confine: bool
    warm: bool  # import pyplot once for all
    fonts: str  # matplotlib's cache
    octave: bool = False  # a warm nursery then imports what oct2py needs, in place of pyplot


class Setup(NamedTuple):
    scratch: str
    octave: bool
    draws: bool  # load the plotting library before the clock starts


class Job(NamedTuple):
    """Call one part's function on each case."""

    part: str
    places: dict[str, Place]
    cases: list[tuple[Any, ...]]
    outputs: int
    draws: bool = False
    lists_files: bool = False  # report the files that were opened
    stand_ins: tuple[str, ...] = ()  # parts to replace with a dummy, to see whether they are to blame
    shielded: tuple[str, ...] = ()  # parts to call on copies of their arguments, for the same reason


def plain_name(name: str) -> str:
    """The spelling that computeCost, compute_cost and ComputeCost share."""
    return name.replace("_", "").lower()
