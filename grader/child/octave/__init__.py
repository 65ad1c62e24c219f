"""Do a job in GNU Octave, through oct2py. `grader_job.m` makes the calls."""

import json
import os
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from grader.child import mfiles
from grader.child.confine import Confinement
from grader.child.protocol import WORK, Job, Json, Place, Uses
from grader.errors import GraderError

INSTALL = """
  Linux:    sudo apt install octave gnuplot-nox   (or your system's equivalent)
  macOS:    brew install octave gnuplot
  Windows:  winget install GNU.Octave, then set OCTAVE_EXECUTABLE to its octave-cli.exe
  and, in this project's folder:  pip install ".[octave]"
Octave 7 or later is needed."""
DRIVER = Path(__file__).with_name("grader_job.m")
# What these functions do in place of their real work, which would wait, start a program or end Octave.
SHADOWS = {
    "pause uiwait waitforbuttonpress clc": "varargout = cell(1, nargout);",
    "drawnow refresh print saveas savefig hgsave": "varargout = cell(1, nargout);",
    "input keyboard kbhit": 'error("grader:input", "it waits for the keyboard");',
    "exit quit": 'error("grader:exit", "it ends Octave");',
}
# Drawing at each step of a loop would use up a part's time, so it is skipped until a handle is asked for.
IDLE_PENS = {
    "figure subplot clf hold plot plot3 scatter contour surf xlabel ylabel title legend axis grid": (
        'if nargout, rmpath(fileparts(mfilename("fullpath")));'
        "[varargout{1:nargout}] = feval(mfilename(), varargin{:}); end"
    )
}
SPLIT = ".functions"  # added to a script's name, for the folder that holds its functions


class Octave:
    def __init__(self, scratch: str, confinement: Confinement) -> None:
        self._work = Path(scratch, WORK)
        self._shadows = _write_functions(Path(scratch, "shadows"), SHADOWS)
        self._idle_pens = _write_functions(Path(scratch, "pens"), IDLE_PENS)
        if not find_spec("oct2py"):
            raise GraderError(f"This needs the Python package oct2py, which is not installed.{INSTALL}")
        program = _find_octave(confined=not confinement.obstacle)
        home = Path(os.path.realpath(shutil.which(program) or program)).parent.parent
        readable = [str(home / folder) for folder in ("bin", "lib", "libexec", "share")]
        if hasattr(os, "register_at_fork"):  # oct2py forks to start Octave, and offers no hook of its own
            os.register_at_fork(after_in_child=lambda: _enter_or_die(confinement, scratch, readable))
        os.environ.update(
            OCTAVE_EXECUTABLE=shlex.quote(program) if os.path.exists(program) else program,
            OCTAVE_CLI_OPTIONS="--no-history",
            OCT2PY_TEMP_DIR=scratch,
            OCT2PY_LOAD_OCTAVERC="false",
            OCT2PY_BACKEND="disable",
        )
        import oct2py  # starts the session

        if not hasattr(oct2py, "octave"):
            hint = "" if confinement.obstacle else " A Snap or Flatpak Octave needs --trust-submissions."
            raise GraderError(f"Octave ({program}) did not start.{hint}{INSTALL}")
        self._session = oct2py.octave
        self.pid: int = self._session._engine.repl.child.pid
        if not confinement.obstacle:
            confinement.enter(scratch)  # this process reads what the student's Octave writes
        self.lacks_plots = self._first_call()

    def _first_call(self) -> str:
        """Try the whole round trip before student code runs, so that a fault here is never a student's.

        Returns why Octave cannot plot, if it cannot. Paths travel as JSON: oct2py garbles all but ASCII.
        """
        folder = json.dumps(DRIVER.parent.as_posix()).replace("'", "''")
        try:
            code = (
                f"addpath(jsondecode('{folder}')); nargin('grader_job'); numel(available_graphics_toolkits())"
            )
            toolkits = self._session.eval(code, verbose=False)
        except Exception as error:
            raise GraderError(f"Octave started, but does not work ({error}).{INSTALL}") from error
        return "" if toolkits else f"Octave has no graphics toolkit, so it cannot plot.{INSTALL}"

    def run(self, job: Job) -> Json:
        files = {place.function: self._function_file(place) for place in job.places.values()}
        stand_ins = [job.places[name].function if name in job.places else name for name in job.stand_ins]
        name = job.places[job.part].function
        source = job.places[job.part].file
        home, is_split = (self._work / source).parent, files[name] != self._work / source
        path = _folders(
            [files[name], *files.values(), *(self._work / file for file, _ in job.places.values())]
        )
        request = {
            "name": name,
            "folder": home.as_posix(),
            "path": [self._shadows.as_posix(), *path],
            # The script code that is left out may have put the folders beside it on the path.
            "beside": sorted(set(_folders(home.rglob("*.m"))).difference(path)) if is_split else [],
            "idle_pens": self._idle_pens.as_posix(),
            "root": self._work.as_posix() + "/",
            "outputs": job.outputs,
            "draws": job.draws,
            "stand_ins": stand_ins,
            "cases": len(job.cases),
        }
        arguments = [_for_octave(argument, job) for case in job.cases for argument in case]
        # Octave finds a function by its file's name, so other claimants step aside.
        claimants = (file for file in self._work.rglob("*.m") if file.stem in (*files, *stand_ins))
        aside = [file for file in claimants if file.stem in stand_ins or file != files[file.stem]]
        for file in aside:
            file.rename(file.with_suffix(".aside"))
        reply = self._session.feval(DRIVER.stem, json.dumps(request), *arguments, nout=1, verbose=False)
        for file in aside:
            file.with_suffix(".aside").rename(file)
        answer = json.loads(np.asarray(reply, np.uint8).tobytes().decode(errors="replace"))
        for error in (call["error"] for call in answer["calls"] if "error" in call):
            error["file"] = error["file"].partition(f"{SPLIT}/")[0]
        line = is_split and mfiles.script_line(self._text(source))
        return answer | {"script": {source: line} if line else {}}

    def _function_file(self, place: Place) -> Path:
        """A file that Octave can call the function by. Script code is left out, and so never runs."""
        file, text = self._work / place.file, self._text(place.file)
        is_callable = file.stem == place.function and not mfiles.script_line(text)
        if is_callable or place.function not in mfiles.function_names(text):
            return file
        folder = file.with_name(file.name + SPLIT)
        if not folder.exists():
            folder.mkdir()
            for name, function in mfiles.function_files(text):
                (folder / f"{name}.m").write_text(function, "utf-8")
        return folder / f"{place.function}.m"

    def _text(self, file: str) -> str:
        return (self._work / file).read_text("utf-8")


def _folders(files: Iterable[Path]) -> list[str]:
    return list(dict.fromkeys(file.parent.as_posix() for file in files))


def _write_functions(folder: Path, bodies: dict[str, str]) -> Path:
    folder.mkdir()
    for names, body in bodies.items():
        for name in names.split():
            (folder / f"{name}.m").write_text(f"function varargout = {name}(varargin)\n{body}\nend\n")
    return folder


def _for_octave(argument: Any, job: Job) -> Any:
    if isinstance(argument, Uses):
        return job.places[argument.part].function if argument.part in job.places else argument.part
    array = np.asarray(argument, float)
    return array.reshape(-1, 1) if array.ndim < 2 else array


def _find_octave(confined: bool) -> str:
    chosen = os.environ.get("OCTAVE_EXECUTABLE")
    if not chosen:
        if program := shutil.which("octave-cli") or shutil.which("octave"):
            return program
        raise GraderError(f"This needs GNU Octave, which was not found on the PATH.{INSTALL}")
    command = [chosen] if shutil.which(chosen) else shlex.split(chosen)
    try:
        ask = [*command, "--norc", "--eval", "disp(OCTAVE_HOME)"]
        home = subprocess.run(
            ask, capture_output=True, text=True, check=True, timeout=60
        ).stdout.splitlines()[-1]
    except (OSError, subprocess.SubprocessError, IndexError):
        raise GraderError(f"OCTAVE_EXECUTABLE is {chosen}, which does not start Octave.{INSTALL}") from None
    # It may be a wrapper script, which cannot start its program once confined.
    program = shutil.which("octave-cli", path=os.path.join(home, "bin"))
    if confined and program:
        os.environ["OCTAVE_HOME"] = home
        return program
    return chosen


def _enter_or_die(confinement: Confinement, scratch: str, readable: list[str]) -> None:
    """Python ignores an error in a fork hook, and would go on to start Octave unconfined."""
    try:
        confinement.enter(scratch, readable)
    except BaseException:
        os._exit(1)
