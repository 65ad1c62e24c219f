"""What the grader and a child say to each other.

The grader pickles `Rules`, a `Setup`, then any number of `Job`s. The child answers with lines of
JSON, which `grader.run.attempt` reads without trusting it.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from grader.values.kinds import Case

MEMORY_LIMIT = 2 << 30
FILE_SIZE_LIMIT = 16 << 20
PRINT_LIMIT = 2_000  # characters kept of what a part prints
KILLED = 128  # plus a signal's number: the exit status of a child whose interpreter the signal ended
EDITED = "<edited>"  # then a function's number: its file, in an error
ENDLESS = "Endless"  # the error of a call that took too many steps

# A child's scratch folder is laid out like a course, so that ../../data leads to the data.
WORK = "exercises/work"  # the submission's copy
PROVIDED = "exercises/provided"
DATA = "data"
PLOTTED = "plotted"  # a folder, made when the code imports the plotting library

Json = dict[str, Any]
# How an output is recorded: as an array if it can be one, as the value that it is, or by what was drawn.
Observed = Literal["numbers", "value", "drawing"]
# What takes the place of another function, to see whether that one is to blame.
Swap = Literal["dummy", "on copies"]


class Place(NamedTuple):
    """Where a submission defines a function."""

    file: str
    function: str
    order: tuple[int, ...] = ()  # which argument each parameter takes, if they are not in the stub's order


class Rules(NamedTuple):
    """What holds for all the children of one runner."""

    root: str  # their scratch folders are made here
    hidden: list[str]  # never readable, even inside a library folder
    confine: bool
    warm: bool  # import pyplot once for all
    fonts: str  # matplotlib's cache
    modules: tuple[str, ...] = ()  # others to import once for all, if they are there


class Setup(NamedTuple):
    scratch: str
    runtime: str  # the module whose `start` sets the child up
    preload: bool = False  # load the plotting library before the clock starts


class Job(NamedTuple):
    """Call one function on each case."""

    function: str
    places: dict[str, Place]  # of this and the other parts' functions
    cases: "list[Case]"
    outputs: tuple[Observed, ...]
    unwritten: tuple[str, ...] = ()  # the parts' functions that have no place
    needed: int = 0  # how many of the returned outputs must be there; 0 for all
    forbids: tuple[str, ...] = ()
    swaps: Mapping[str, Swap] = {}
    script_seconds: float = 0  # if any, first run the code outside the functions for up to this long

    @property
    def draws(self) -> bool:
        return "drawing" in self.outputs


class Trials(NamedTuple):
    """Run each edited program on each of the job's cases. No answer goes in: the grader judges them.

    The reply has `calls` (each different outcome, as JSON text), `table` (for each program, the index of its
    outcome on each case) and `work` (in tries). With `watch`, it has `sorts`, `checksums` and `lines`
    too: what each function's variables held, and for each case and function the lines that ran.
    """

    job: Job
    functions: list[tuple[str, str]]  # the file and name of each function that a program replaces
    programs: list[tuple[str, ...]]
    steps: list[int]  # the most that each case may take
    watch: bool = False


def plain_name(name: str) -> str:
    """The spelling that computeCost, compute_cost and ComputeCost share."""
    return name.replace("_", "").lower()
