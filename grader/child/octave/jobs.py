"""Turn a job into a request for `grader_job.m`, and see that Octave finds the right files."""

import json
import math
import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from grader.child.octave import trials
from grader.errors import NoOctave
from grader.languages.octave import forbidden, mfiles
from grader.protocol import DATA, PROVIDED, WORK, Job, Json, Place, Trials
from grader.values.encoding import encode
from grader.values.kinds import Method, Raised, Uses, Value

DRIVER = Path(__file__).with_name("grader_job.m")
# What these functions do in place of their real work, which would wait, start a program or end Octave.
SHADOWS = {
    "pause uiwait waitforbuttonpress clc": "varargout = cell(1, nargout);",
    "drawnow refresh print saveas savefig hgsave": "varargout = cell(1, nargout);",
    "input kbhit": 'error("grader:input", "it waits for the keyboard");',
    "keyboard": 'error("grader:debugger", "keyboard was called");',
    "exit quit": 'error("grader:exit", "it ends Octave");',
    "print_usage": "callers = dbstack(1); names = [varargin, {callers.name}];"
    'error("Octave:invalid-fun-call", "Invalid call to %s", names{1});',
}
# Drawing at each step of a loop would use up a part's time, so it is skipped until a handle is asked for.
IDLE_PLOTTING = {
    "figure subplot clf hold plot plot3 scatter contour surf xlabel ylabel title legend axis grid": (
        'if nargout, rmpath(fileparts(mfilename("fullpath")));'
        "[varargout{1:nargout}] = feval(mfilename(), varargin{:}); end"
    )
}
HUSHED = {"disp display": 'if nargout, varargout = {builtin("disp", varargin{:})}; end'}
SPLIT = ".functions"  # added to a script's name, for the folder that holds its functions


class Jobs:
    def __init__(self, scratch: str, ask: Callable[[str], bytes]) -> None:
        self._ask, self._has_tried = ask, False
        self._work = Path(scratch, WORK)
        self._shadows = _write_functions(Path(scratch, "shadows"), SHADOWS)
        self._idle_plotting = _write_functions(Path(scratch, "idle"), IDLE_PLOTTING)
        self._hushed = _write_functions(Path(scratch, "hushed"), HUSHED)
        self._given = [
            path for path in (Path(scratch, PROVIDED), *Path(scratch, DATA).glob("*")) if path.is_dir()
        ]

    @staticmethod
    def ready(pid: int, toolkits: int) -> Json:
        lack = "" if toolkits else str(NoOctave("Octave has no graphics toolkit, so it cannot plot."))
        return {"pid": pid, "lacks_plots": lack}

    def run(self, job: Job | Trials) -> Json:
        if isinstance(job, Trials):
            return self._run_trials(job)
        files = self._function_files(job)
        source, name, _ = job.places[job.function]
        script_line = mfiles.script_line(self._text(source)) if files[name] != self._work / source else 0
        request = self._request(job, files)
        aside = self._put_aside(files, request["stand_ins"])
        answer = self._answer(request | {"layout": [*map(str, aside), *request["stand_ins"]]})
        for file in aside:
            file.with_suffix(".aside").rename(file)
        for call in (call for call in answer["calls"] if "error" in call):
            call["error"] = encode(self._told_apart(Raised(*call["error"]["raised"])))
        is_skipped = bool(script_line) and not job.script_seconds
        return answer | {
            "script": {source: script_line} if is_skipped else {},
            "skipped": is_skipped,
            "forbidden": self._forbidden_use(job),
        }

    def _told_apart(self, error: Raised) -> Raised:
        """Add what Octave does not say: whether an error was raised on purpose, or is an unset output."""
        error = error._replace(file=error.file.partition(f"{SPLIT}/")[0])
        line = self._line(error.file, error.line)
        if re.search(r"\b(error|assert|validate\w+)\b", line):
            return error._replace(bases=("OnPurpose",))
        undefined = re.match(r"'(\w+)' undefined", error.text)
        is_unset = undefined and not re.search(rf"\b{undefined[1]}\b", line) and "..." not in line
        return error._replace(kind="grader:unset") if is_unset or "in return list" in error.text else error

    def _run_trials(self, edits: Trials) -> Json:
        """This Octave does nothing else, so the path is set once, and other files stay aside."""
        files, is_first = self._function_files(edits.job), not self._has_tried
        request = self._request(edits.job, files) | trials.request(edits) | {"is_first": is_first}
        if is_first:
            self._has_tried = True
            self._put_aside(files, ())
        return trials.reply(self._answer(request), edits)

    def _answer(self, request: Json) -> Json:
        return json.loads(self._ask(json.dumps(request)).decode(errors="replace"))

    def _function_files(self, job: Job) -> dict[str, Path]:
        return {place.function: self._function_file(place) for place in job.places.values()}

    def _request(self, job: Job, files: dict[str, Path]) -> Json:
        source, name, order = job.places[job.function]
        home = (self._work / source).parent
        path = _folders([files[name], *files.values(), *(self._work / p.file for p in job.places.values())])
        # The script code that is left out may have put the folders beside it on the path.
        beside = sorted(set(_folders(home.rglob("*.m"))) - set(path)) if files[name].parent != home else []
        given = [folder.as_posix() for folder in self._given]
        returned = sum(kind != "drawing" for kind in job.outputs)
        cases = [(*(case[n] for n in order), *case[len(order) :]) for case in job.cases]
        return {
            "name": name,
            "folder": home.as_posix(),
            # Each list that is not empty makes Octave look through its whole path again.
            "path": [self._shadows.as_posix(), *path, *([] if beside else given)],
            "last_resort": [*beside, *given] if beside else [],
            "idle_plotting": self._idle_plotting.as_posix(),
            "hushed": self._hushed.as_posix(),
            "root": self._work.as_posix() + "/",
            "outputs": job.needed or returned,
            "drawings": [n for n, kind in enumerate(job.outputs, 1) if kind == "drawing"],
            "stand_ins": [_spelling(name, job) for name, swap in job.swaps.items() if swap == "dummy"],
            "script": (self._work / source).as_posix() if job.script_seconds else "",
            "edited": [],
            "layout": [],  # what has changed among the files
            "cases": encode(tuple(_for_octave(case, job) for case in cases), math.inf),
        }

    def _put_aside(self, files: dict[str, Path], stand_ins: Collection[str]) -> list[Path]:
        """Octave finds a function by its file's name, so other files of that name step aside."""
        aside = [
            file
            for file in self._work.rglob("*.m")
            if file.stem in stand_ins or files.get(file.stem, file) != file
        ]
        for file in aside:
            file.rename(file.with_suffix(".aside"))
        return aside

    def _function_file(self, place: Place) -> Path:
        """A file that Octave can call the function by. Script code is left out, and so does not run."""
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

    def _forbidden_use(self, job: Job) -> tuple[str, str, int] | None:
        if not job.forbids:
            return None
        names = (file.relative_to(self._work).as_posix() for file in sorted(self._work.rglob("*.m")))
        code = {name: self._text(name) for name in names if SPLIT not in name}
        other_parts = [place.function for name, place in job.places.items() if name != job.function]
        return forbidden.first_use(job.forbids, job.places[job.function], code, other_parts)

    def _text(self, file: str) -> str:
        return (self._work / file).read_text("utf-8", "replace")

    def _line(self, file: str, line: int) -> str:
        is_theirs = (self._work / file).is_file()
        return "".join(self._text(file).split("\n")[line - 1 : line]) if is_theirs else ""


def _folders(files: Iterable[Path]) -> list[str]:
    return list(dict.fromkeys(file.parent.as_posix() for file in files))


def _write_functions(folder: Path, bodies: dict[str, str]) -> Path:
    folder.mkdir()
    for names, body in bodies.items():
        for name in names.split():
            (folder / f"{name}.m").write_text(f"function varargout = {name}(varargin)\n{body}\nend\n")
    return folder


def _spelling(name: str, job: Job) -> str:
    return job.places[name].function if name in job.places else name


def _for_octave(case: Iterable[Value], job: Job) -> tuple[Any, ...]:
    """Each value as a matrix, text, a cell (a tuple here), a struct (a dict), a function or a method."""

    def converted(value: Value) -> Any:
        match value:
            case str():
                return value
            case Uses(name):
                return Uses(_handle(name, job))
            case Method():
                return {"grader_method": value.name, "inputs": _for_octave(value.arguments, job)}
            case dict():
                return {str(key): converted(item) for key, item in value.items()}
            case None:
                return np.empty((0, 0))
            case set():
                return converted(sorted(value))
        return _matrix(value) if _is_matrix(value) else _for_octave(value, job)

    return tuple(map(converted, case))


def _handle(name: str, job: Job) -> str:
    if name not in job.places or not (order := job.places[name].order):
        return _spelling(name, job)
    given, passed = (", ".join(f"a{n}" for n in each) for each in (sorted(order), order))
    return f"@({given}) {_spelling(name, job)}({passed})"


def _is_matrix(value: Value) -> bool:
    try:
        return np.asarray(value).dtype.kind in "biufc" or isinstance(value, int)
    except ValueError:  # ragged
        return False


def _matrix(value: Value) -> np.ndarray:
    array = np.asarray(value)
    array = array if array.dtype.kind in "bc" else array.astype(float)
    return array.reshape(-1, 1) if array.ndim < 2 else array
