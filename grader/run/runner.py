"""Run jobs on a submission, each in a child with a scratch copy of it."""

import os
import pickle
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from grader.child.protocol import WORK, Job, Rules, Setup
from grader.files import cache_folder
from grader.run import launch
from grader.run.attempt import Attempt
from grader.run.process import Child


class Runner:
    """Starts children. `warm` pays for pyplot once, which suits a class or watch mode."""

    def __init__(self, hidden: Iterable[Path] = (), confine: bool = True, warm: bool = False) -> None:
        fonts = os.environ.get("MPLCONFIGDIR") or cache_folder("matplotlib")
        secrets = [os.path.realpath(path) for path in hidden]
        root = os.path.realpath(tempfile.mkdtemp(prefix="grade-"))
        self.rules = Rules(root, secrets, confine, warm and launch.FORKS, os.path.abspath(fonts))
        self._children: list[Child] = []
        self._nurseries: dict[bool, launch.Nursery] = {}
        self._nursery(octave=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for child in self._children:
            child.kill()
        remove(self.rules.root)
        for nursery in self._nurseries.values():
            nursery.close()

    def start(self, files: Mapping[str, bytes], octave: bool = False, draws: bool = False) -> Child:
        scratch = tempfile.mkdtemp(dir=self.rules.root)
        copy_out(files, Path(scratch, WORK))
        child = Child(self._nursery(octave and self.rules.warm), self.rules, Setup(scratch, octave, draws))
        self._children = [child, *(other for other in self._children if other.ending is None)]
        return child

    def obstacle(self) -> str:
        """Why student code is not confined here, or nothing if it is."""
        child = self.start({})
        try:
            return child.wait_until_ready()
        finally:
            child.stop()

    def _nursery(self, octave: bool) -> launch.Nursery | None:
        """Octave's libraries are kept warm apart, as they would slow down every fork for Python."""
        if launch.FORKS and octave not in self._nurseries:
            nursery = self._nurseries[octave] = launch.nursery()
            with suppress(ConnectionError):  # the first child reports a nursery that did not start
                nursery.control.sendall(pickle.dumps(self.rules._replace(octave=octave)))
        return self._nurseries.get(octave)


class Session:
    """The children that run one submission. A child is kept for the next job while all goes well."""

    def __init__(self, runner: Runner, files: Mapping[str, bytes], octave: bool, timeout: float) -> None:
        self.octave, self.timeout = octave, timeout
        self.confined: bool | None = None  # until something has run
        self._runner, self._files = runner, files
        self._is_suspect = False
        self._children: dict[bool, Child] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for slot in list(self._children):
            self._stop(slot)

    def prepare(self, draws: bool) -> Child:
        """Start the child that such a job needs, so that it gets ready beside other work."""
        slot = self._slot(draws)
        if slot not in self._children:
            self._children[slot] = self._runner.start(self._files, self.octave, slot)
        return self._children[slot]

    def run(self, job: Job, timeout: float | None = None) -> Attempt:
        child = self.prepare(job.draws)
        self.confined = not child.wait_until_ready()
        attempt = child.run(job, timeout or self.timeout)
        # A second timeout or a new Octave costs seconds, so only a crash is worth one.
        self._is_suspect = child.jobs > 1 and (attempt.fatal or not (child.spent or self.octave))
        if child.spent:
            self._stop(self._slot(job.draws))
        return attempt

    def start_afresh(self, draws: bool) -> bool:
        """Drop the last job's child if an earlier job may have spoilt it. Returns whether it may have."""
        if self._is_suspect and self._slot(draws) in self._children:
            self._stop(self._slot(draws))
        return self._is_suspect

    def _slot(self, draws: bool) -> bool:
        """Plots get a child of their own when it would otherwise hold up the rest to import pyplot."""
        return draws and not self.octave and not self._runner.rules.warm

    def _stop(self, slot: bool) -> None:
        child = self._children.pop(slot)
        child.stop()
        remove(child.scratch)


def copy_out(files: Mapping[str, bytes], folder: Path) -> None:
    for parent in {"", *(name.rpartition("/")[0] for name in files)}:
        os.makedirs(folder / parent, exist_ok=True)
    for name, content in files.items():
        with open(os.path.join(folder, name), "wb") as file:
            file.write(content)


def remove(folder: str) -> None:
    with suppress(RecursionError):  # student code decides how deep it is
        shutil.rmtree(folder, ignore_errors=True)
