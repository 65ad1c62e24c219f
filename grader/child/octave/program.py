"""Find GNU Octave on this machine."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from grader.errors import NoOctave


def find_octave(confined: bool) -> list[str]:
    """The command that starts it."""
    chosen = os.environ.get("OCTAVE_EXECUTABLE")
    if not chosen:
        if program := shutil.which("octave-cli") or shutil.which("octave"):
            return [program]
        raise NoOctave("This needs GNU Octave, which was not found on the PATH.")
    path = chosen.strip('"')
    words = [path] if shutil.which(path) else shlex.split(chosen, posix=os.name != "nt")
    command = [word.strip('"') for word in words]  # splitting as Windows does leaves them on
    try:
        ask = [*command, "--norc", "--eval", "disp(OCTAVE_HOME)"]
        home = subprocess.run(
            ask, capture_output=True, text=True, check=True, timeout=60
        ).stdout.splitlines()[-1]
    except (OSError, subprocess.SubprocessError, IndexError):
        raise NoOctave(f"OCTAVE_EXECUTABLE is {chosen}, which does not start Octave.") from None
    # It may be a wrapper script, which cannot start its program once confined.
    if confined and (program := shutil.which("octave-cli", path=os.path.join(home, "bin"))):
        os.environ["OCTAVE_HOME"] = home
        return [program]
    return command


def folders_of(command: list[str]) -> list[str]:
    """What Octave has to read."""
    home = Path(os.path.realpath(shutil.which(command[0]) or command[0])).parent.parent
    return [str(home / folder) for folder in ("bin", "lib", "libexec", "share")]


def did_not_start(command: list[str], confined: bool) -> NoOctave:
    hint = " A Snap or Flatpak Octave needs --trust-submissions." if confined else ""
    return NoOctave(f"Octave ({command[0]}) did not start.{hint}")
