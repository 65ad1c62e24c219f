"""The children that run one submission in one language."""

import os
from collections.abc import Mapping
from typing import Self

from grader.languages.base import Language
from grader.protocol import PLOTTED, Job
from grader.run.attempt import Attempt
from grader.run.process import Child, Chore
from grader.run.runner import Runner, remove


class Session:
    """A child is kept for the next job while all goes well, because starting one costs as much as a job."""

    def __init__(self, runner: Runner, files: Mapping[str, bytes], language: Language) -> None:
        self.runner, self.files, self.language = runner, files, language
        self.obstacle: str | None = None  # why the code was not confined; None until some has run
        self._was_shared = False
        self._always_preloads = False
        self._children: dict[str, Child] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for child in self._children.values():
            child.kill()  # all first, so that they end side by side
        for purpose in list(self._children):
            self._stop(purpose)

    def prepare(self, job: Job) -> Child:
        """Start the child that a job needs, so that it gets ready beside other work."""
        purpose = self._purpose(job)
        if purpose not in self._children:
            preload = (job.draws and self.language.loads_plots_late) or self._always_preloads
            self._children[purpose] = self.runner.start(self.files, self.language.runtime, preload)
        return self._children[purpose]

    def run(self, job: Job, timeout: float, meanwhile: Chore | None = None) -> Attempt:
        preloaded = self._always_preloads
        attempt = self._run(job, timeout, meanwhile)
        if self._always_preloads and not preloaded:
            attempt = self._run(job, timeout)
        # A crash may have come from outside, or from an earlier job. It counts only if it comes again.
        return self._run(job, timeout) if attempt.is_fatal else attempt

    def start_afresh(self, job: Job) -> bool:
        """Drop the child of the job just run if it had run others before. Returns whether it had."""
        if self._was_shared and self._purpose(job) in self._children:
            self._stop(self._purpose(job))
        return self._was_shared

    def _run(self, job: Job, timeout: float, meanwhile: Chore | None = None) -> Attempt:
        child = self.prepare(job)
        self.obstacle = self.runner.admit(child)
        attempt = child.run(job, timeout + job.script_seconds, meanwhile)
        self._was_shared = child.jobs > 1 and not child.spent
        if attempt.is_out_of_time and self._was_charged_for_plots(job, child):
            self._always_preloads = True
        if child.spent or job.script_seconds:  # a script may have changed anything
            self._stop(self._purpose(job))
        return attempt

    def _was_charged_for_plots(self, job: Job, child: Child) -> bool:
        """Whether the time may have gone on loading the plotting library, for a part that need not draw."""
        is_loaded = job.draws or self.runner.rules.warm
        return not is_loaded and os.path.exists(os.path.join(child.scratch, PLOTTED))

    def _purpose(self, job: Job) -> str:
        if job.script_seconds:
            return "a script"
        # Importing the plotting library would hold the other parts up.
        is_slow = job.draws and self.language.loads_plots_late and not self.runner.rules.warm
        return "plots" if is_slow else "all else"

    def _stop(self, purpose: str) -> None:
        child = self._children.pop(purpose)
        child.stop()
        remove(child.scratch)
