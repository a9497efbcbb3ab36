"""Running a worker for each submission, on every core, within limits of time and memory."""

import json
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Generator, Iterable
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from graphgames.checking.mistakes import RUNAWAY
from graphgames.classroom.marking import worker
from graphgames.classroom.marking.assignment import Assignment, Mark
from graphgames.classroom.marking.submissions import Submission
from graphgames.support.memory import resident_bytes

MOST_BYTES = 1_000_000_000  # beyond what the marker itself takes
SPARE_SECONDS = 10  # beyond the check's own, for starting and finishing; as many again for pictures
PAUSE = 0.05
# A fork starts with the package loaded and the cases made. Elsewhere it is unsafe or missing.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


class Marked(NamedTuple):
    submission: Submission
    mark: Mark
    report: str  # as HTML, or empty if it could not be made
    picture: str


class Job:
    def __init__(self, submission: Submission, assignment: Assignment) -> None:
        self.submission, self.seconds = submission, assignment.seconds + SPARE_SECONDS
        self.folder = Path(tempfile.mkdtemp(prefix="graphgames-"))
        self.most_bytes = resident_bytes() + MOST_BYTES
        self.process = _CONTEXT.Process(
            target=worker.work, args=(submission, assignment, self.folder)
        )
        self.process.start()
        self.start, self.overrun = time.monotonic(), ""

    def is_over(self) -> bool:
        if not self.process.is_alive():
            return True
        allowed = self.seconds + (SPARE_SECONDS if (self.folder / worker.MARK).exists() else 0)
        if time.monotonic() - self.start > allowed:
            self.overrun = f"It was stopped after {self.seconds:g} seconds, so it may be endless."
        elif self._bytes() > self.most_bytes:
            self.overrun = f"It was stopped when it had taken {MOST_BYTES // 10**6:,} MB."
        return bool(self.overrun)

    def _family(self) -> list[Any]:
        with suppress(psutil.Error):
            own = psutil.Process(self.process.pid)
            return [own, *own.children(recursive=True)]
        return []

    def _bytes(self) -> int:
        with suppress(psutil.Error):
            return sum(member.memory_info().rss for member in self._family())
        return 0

    def close(self) -> Marked:
        for member in self._family() if self.process.is_alive() else ():
            with suppress(psutil.Error):
                member.kill()
        with suppress(OSError, AttributeError):  # its orphans, where there are process groups
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.join()
        try:
            mark = Mark(**json.loads(self._left(worker.MARK)))
        except (ValueError, TypeError):
            ended = f"It ended Python itself, with the exit code {self.process.exitcode}."
            mistake = RUNAWAY if self.overrun else "a crash"
            mark = Mark("failed", 0, self.overrun or ended, mistake=mistake)
        marked = Marked(self.submission, mark, *map(self._left, (worker.REPORT, worker.PICTURE)))
        self.process.close()
        shutil.rmtree(self.folder, ignore_errors=True)
        return marked

    def _left(self, name: str) -> str:
        return file.read_text("utf-8") if (file := self.folder / name).exists() else ""


def marked(
    submissions: Iterable[Submission], assignment: Assignment
) -> Generator[Marked, None, None]:
    """As each is finished."""
    waiting, jobs = iter(submissions), list[Job]()
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    try:
        while True:
            jobs.extend(Job(each, assignment) for each in islice(waiting, cores - len(jobs)))
            if not jobs:
                return
            wait([job.process.sentinel for job in jobs], PAUSE)
            for job in [job for job in jobs if job.is_over()]:
                jobs.remove(job)
                yield job.close()
    finally:
        for job in jobs:
            job.close()
