"""Start children, each with a scratch copy of a submission."""

import os
import pickle
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from grader.files import cache_folder
from grader.protocol import WORK, Rules, Setup
from grader.run import launch
from grader.run.process import Child

PLAIN_RUNTIME = "grader.child.python.calls"


class Runner:
    """`warm` pays for pyplot once, and for any other `modules`, which suits a class or watch mode.

    If code should be confined and cannot be, `consent` is told why before any of it runs. It may raise.
    """

    def __init__(
        self,
        hidden: Iterable[Path] = (),
        confine: bool = True,
        warm: bool = False,
        consent: Callable[[str], None] | None = None,
        modules: Iterable[str] = (),
    ) -> None:
        fonts = os.environ.get("MPLCONFIGDIR") or cache_folder("matplotlib")
        secrets = [os.path.realpath(path) for path in hidden]
        root = os.path.realpath(tempfile.mkdtemp(prefix="grade-"))
        self.rules = Rules(root, secrets, confine, False, os.path.abspath(fonts))
        if launch.FORKS:  # else each child would pay for them, whether or not it needs them
            self.rules = self.rules._replace(warm=warm, modules=tuple(modules))
        self._consent = consent
        self._children: list[Child] = []
        self._spares: dict[bool, launch.Process] = {}  # by whether it has loaded pyplot
        self._worker = launch.worker() if launch.FORKS else None
        if self._worker:
            with suppress(ConnectionError):  # the first child reports a worker that did not start
                self._worker.control.sendall(pickle.dumps(self.rules))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for child in self._children:
            if self._worker:
                child.kill()
            else:
                child.stop()  # Windows cannot remove a folder that a process is in
        while self._spares:
            launch.dismiss(self._spares.popitem()[1])
        remove(self.rules.root)
        if self._worker:
            self._worker.close()

    @property
    def is_sound(self) -> bool:
        """In a long wait, its worker may be killed, or its temporary folder cleared away."""
        return os.path.isdir(self.rules.root) and not (
            self._worker and self._worker.process.poll() is not None
        )

    def stand_by(self) -> None:
        """Where nothing forks, have the children of the next grading do their imports now."""
        for preload in () if self._worker else (False, True):
            self._spares[preload] = self._spare(preload) or self._afresh(self.rules._replace(warm=preload))

    def start(self, files: Mapping[str, bytes], runtime: str = PLAIN_RUNTIME, preload: bool = False) -> Child:
        """`files` are named by their paths in the scratch folder."""
        scratch = tempfile.mkdtemp(dir=self.rules.root)
        os.makedirs(Path(scratch, WORK))
        copy_out(files, Path(scratch))
        origin = self._worker or self._spare(preload) or self._afresh(self.rules)
        child = Child(origin, Setup(scratch, runtime, preload))
        self._children = [child, *(other for other in self._children if other.ending is None)]
        return child

    def admit(self, child: Child) -> str:
        """Wait until a child may be given code to run. Returns why it is not confined, if it is not."""
        obstacle = child.wait_until_ready()
        if obstacle and self.rules.confine and self._consent:
            self._consent(obstacle)
            self._consent = None
        return obstacle

    def obstacle(self) -> str:
        """Why student code is not confined here, or nothing if it is."""
        child = self.start({})
        try:
            return child.wait_until_ready()
        finally:
            child.stop()

    def _spare(self, preload: bool) -> launch.Process | None:
        process = self._spares.pop(preload, None)
        return process if process and process.poll() is None else None

    def _afresh(self, rules: Rules) -> launch.Process:
        process = launch.afresh()
        assert process.stdin
        with suppress(OSError):  # the child reports a process that did not start
            process.stdin.write(pickle.dumps(rules))
            process.stdin.flush()
        return process


def copy_out(files: Mapping[str, bytes], folder: Path) -> None:
    for parent in {name.rpartition("/")[0] for name in files}:
        os.makedirs(folder / parent, exist_ok=True)
    for name, content in files.items():
        with open(os.path.join(folder, name), "wb") as file:
            file.write(content)


def remove(folder: str) -> None:
    with suppress(RecursionError):  # student code decides how deep it is
        shutil.rmtree(folder, ignore_errors=True)
