"""What is installed on this machine, as far as it bears on a verdict."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from grader.files import digest, own_stamps

LIBRARY = (".py", ".so", ".pyd", ".pth", ".dist-info", ".egg-info", ".egg-link", ".egg")


def environment() -> str:
    """Changes when the grader, Python, Octave or one of their libraries is installed, changed or removed."""
    paths = [path for folder in sys.path[1:] for path in _libraries(Path(folder))]
    octave = os.environ.get("OCTAVE_EXECUTABLE", "")
    for program in filter(None, map(shutil.which, (octave, "octave-cli", "octave", "gnuplot"))):
        home = Path(program).resolve().parent.parent
        paths += [Path(program), *sorted(home.glob("share/octave/packages/*"))]
    return digest([sys.version, own_stamps(), octave, [_stamp(path) for path in paths]])


def _libraries(folder: Path) -> list[Path]:
    """Not the folders' own dates, which change whenever Python compiles something in them."""
    with suppress(OSError):
        names = sorted(os.listdir(folder))
        paths = [folder / name if name.endswith(LIBRARY) else folder / name / "__init__.py" for name in names]
        return [path for path in paths if os.path.exists(path)]
    return []


def _stamp(path: Path) -> tuple[str, int]:
    return str(path), path.stat().st_mtime_ns
