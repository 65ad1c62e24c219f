"""The `grade` command. Most of a run is spent importing, so the order here matters."""

import gc
import os
import sys
from contextlib import suppress

from grader.run import launch

# These run no student code in a child at once, so nothing is gained by starting one early.
UNHURRIED = {"adjust", "gradescope", "init", "list", "new", "remove", "restore", "term"}


def main() -> None:
    gc.disable()
    os.environ.update(launch.ONE_THREAD)
    try:
        if sys.argv[1:] and sys.argv[1] not in UNHURRIED and not sys.argv[1].startswith("-"):
            launch.start_early()  # it imports NumPy on another core while this process imports its own
            from grader.quick_import import import_basics

            with suppress(Exception):  # the command comes to it again, and explains it
                import_basics()
        from grader.cli import grade

        grade(prog_name="grade")
    except (SystemExit, KeyboardInterrupt) as done:
        try:
            launch.stop_unused()
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(getattr(done, "code", 130) or 0)  # tearing the interpreter down takes as long as grading


if __name__ == "__main__":
    main()
