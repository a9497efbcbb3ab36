"""Running a worker for each submission, on every core, within limits of time and memory."""

import json
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from graphgames.support.memory import resident_bytes
from graphgames.teach.marking import worker
from graphgames.teach.marking.assignment import Assignment
from graphgames.teach.marking.marks import OUT_OF_TIME, Mark
from graphgames.teach.marking.submissions import Submission

MOST_BYTES = 1_000_000_000  # beyond what the marker itself takes
SPARE_SECONDS = 30  # beyond the check's own, for starting and for the pictures
PAUSE = 0.05
# A fork starts with the package loaded and the cases made. Elsewhere it is unsafe or missing.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


class Outcome(NamedTuple):
    """What a worker left. If there is no mark, `trouble` says why."""

    submission: Submission
    mark: Mark | None
    trouble: str
    report: str | None  # as HTML, or None if the worker did not get so far
    picture: str


class Job:
    """One worker, and the folder that it works in."""

    def __init__(self, submission: Submission, assignment: Assignment) -> None:
        self.submission, self.seconds = submission, assignment.seconds + SPARE_SECONDS
        self.folder = Path(tempfile.mkdtemp(prefix="graphgames-")).resolve()
        self.most_bytes = resident_bytes() + MOST_BYTES
        arguments = submission, assignment, self.folder, self.seconds + 10
        self.process = _CONTEXT.Process(target=worker.work, args=arguments)
        self.process.start()
        self.start, self.overrun = time.monotonic(), ""

    def is_over(self) -> bool:
        if not self.process.is_alive():
            return True
        if time.monotonic() - self.start > self.seconds:
            self.overrun = OUT_OF_TIME
        elif self._bytes() > self.most_bytes:
            self.overrun = f"It was stopped when it had taken {MOST_BYTES // 10**6:,} MB."
        return bool(self.overrun)

    def close(self) -> Outcome:
        """End the worker and all that it started, and collect what it left."""
        for member in self._family() if self.process.is_alive() else ():
            with suppress(psutil.Error):
                member.kill()
        with suppress(OSError, AttributeError):  # its orphans, where there are process groups
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.join()
        try:
            mark, trouble = Mark(**json.loads(self._left(worker.MARK) or "")), ""
        except (ValueError, TypeError):
            mark, trouble = None, self.overrun or self._left(worker.TROUBLE) or self._sudden_end()
        report, picture = self._left(worker.REPORT), self._left(worker.PICTURE) or ""
        self.process.close()
        shutil.rmtree(self.folder, ignore_errors=True)
        return Outcome(self.submission, mark, trouble, report, picture)

    def _sudden_end(self) -> str:
        code = self.process.exitcode
        how = f"by signal {-code}" if code < 0 else f"with exit code {code}"
        return f"Its process ended {how}, which either the code or the machine may have caused."

    def _family(self) -> list[Any]:
        with suppress(psutil.Error):
            own = psutil.Process(self.process.pid)
            return [own, *own.children(recursive=True)]
        return []

    def _bytes(self) -> int:
        with suppress(psutil.Error):
            return sum(member.memory_info().rss for member in self._family())
        return 0

    def _left(self, name: str) -> str | None:
        return file.read_text("utf-8") if (file := self.folder / name).exists() else None


def outcomes(
    submissions: Iterable[Submission], assignment: Assignment
) -> Generator[Outcome, None, None]:
    """Yield each outcome as it is ready. A signal to stop ends the workers, and acts as Ctrl+C."""
    waiting, jobs = iter(submissions), list[Job]()
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with _noting_signals() as received:
        try:
            while not received:
                jobs.extend(Job(each, assignment) for each in islice(waiting, cores - len(jobs)))
                if not jobs:
                    return
                wait([job.process.sentinel for job in jobs], PAUSE)
                for job in [job for job in jobs if job.is_over()]:
                    jobs.remove(job)
                    yield job.close()
            raise KeyboardInterrupt
        finally:
            for job in jobs:
                job.close()


@contextmanager
def _noting_signals() -> Iterator[list[int]]:
    """List the signals to stop. An exception in the middle of a fork could lose a worker."""
    received: list[int] = []
    heeded = (s for s in worker.STOP_SIGNALS if signal.getsignal(s) != signal.SIG_IGN)
    before = {s: signal.signal(s, lambda number, _: received.append(number)) for s in heeded}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
