"""Grading each submission in a process of its own, within limits of time and memory."""

import gc
import json
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from itertools import islice
from math import ceil
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import psutil

from graphgames.animation.drawing.poster import poster
from graphgames.animation.player import html
from graphgames.student_code.checking.budget import StoppedByClockError
from graphgames.support.atomic_write import replace_file
from graphgames.support.limits import resident_bytes
from graphgames.support.student_objects import is_student_file
from graphgames.teach.marking.assignment import AssignmentSpec
from graphgames.teach.marking.grading import OUT_OF_TIME, Grader, Mark
from graphgames.teach.marking.programs import NotMarkedYet
from graphgames.teach.marking.submissions import Submission

MOST_BYTES = 1_000_000_000  # beyond what the marker itself takes
SPARE_SECONDS = 30  # beyond the check's own, for starting and for the pictures
POLL_SECONDS = 0.05
# A worker leaves these files in its folder.
MARK, REPORT, PICTURE, TROUBLE = "mark.json", "report.html", "picture.html", "trouble.txt"
STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]
# A fork starts with the package loaded and the cases made. Elsewhere it is unsafe or missing.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


class WorkerOutcome(NamedTuple):
    """What a worker left. If there is no mark, `trouble` says why."""

    submission: Submission
    mark: Mark | None
    trouble: str
    report: str | None  # as HTML, or None if the worker did not get so far
    picture: str


class _Worker:
    """A process that grades one submission, and the folder where it leaves the result."""

    def __init__(self, submission: Submission, assignment: AssignmentSpec) -> None:
        self.submission, self.seconds = submission, assignment.seconds + SPARE_SECONDS
        self.folder = Path(tempfile.mkdtemp(prefix="graphgames-")).resolve()
        self.most_bytes = resident_bytes() + MOST_BYTES
        arguments = submission, assignment, self.folder, self.seconds + 10
        self.process = _CONTEXT.Process(target=_run_worker, args=arguments)
        self.process.start()
        self.start, self.overrun = time.monotonic(), ""

    def is_over(self) -> bool:
        if not self.process.is_alive():
            return True
        if time.monotonic() - self.start > self.seconds:
            self.overrun = OUT_OF_TIME
        elif self._memory_used() > self.most_bytes:
            self.overrun = f"It was stopped when it had taken {MOST_BYTES // 10**6:,} MB."
        return bool(self.overrun)

    def close(self) -> WorkerOutcome:
        """End the worker and all that it started, and collect what it left."""
        for member in self._processes() if self.process.is_alive() else ():
            with suppress(psutil.Error):
                member.kill()
        with suppress(OSError, AttributeError):  # this ends orphans too, except on Windows
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.join()
        try:
            mark, trouble = Mark(**json.loads(self._read(MARK) or "")), ""
        except (ValueError, TypeError):
            mark, trouble = None, self.overrun or self._read(TROUBLE) or self._describe_exit()
        report, picture = self._read(REPORT), self._read(PICTURE) or ""
        self.process.close()
        shutil.rmtree(self.folder, ignore_errors=True)
        return WorkerOutcome(self.submission, mark, trouble, report, picture)

    def _describe_exit(self) -> str:
        code = self.process.exitcode
        how = f"by signal {-code}" if code < 0 else f"with exit code {code}"
        return f"Its process ended {how}, which either the code or the machine may have caused."

    def _processes(self) -> list[Any]:
        with suppress(psutil.Error):
            parent = psutil.Process(self.process.pid)
            return [parent, *parent.children(recursive=True)]
        return []

    def _memory_used(self) -> int:
        with suppress(psutil.Error):
            return sum(member.memory_info().rss for member in self._processes())
        return 0

    def _read(self, name: str) -> str | None:
        return file.read_text("utf-8") if (file := self.folder / name).exists() else None


def mark_in_parallel(
    submissions: Iterable[Submission], assignment: AssignmentSpec
) -> Generator[WorkerOutcome, None, None]:
    """Yield each outcome as it is ready. A signal to stop ends the workers, and acts as Ctrl+C."""
    waiting, workers = iter(submissions), list[_Worker]()
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with _collect_stop_signals() as received:
        try:
            while not received:
                for submission in islice(waiting, cores - len(workers)):
                    workers.append(_Worker(submission, assignment))
                if not workers:
                    return
                wait([worker.process.sentinel for worker in workers], POLL_SECONDS)
                for worker in [worker for worker in workers if worker.is_over()]:
                    workers.remove(worker)
                    yield worker.close()
            raise KeyboardInterrupt
        finally:
            for worker in workers:
                worker.close()


@contextmanager
def _collect_stop_signals() -> Iterator[list[int]]:
    """List the signals to stop. An exception in the middle of a fork could lose a worker."""
    received: list[int] = []
    heeded = (s for s in STOP_SIGNALS if signal.getsignal(s) != signal.SIG_IGN)
    before = {s: signal.signal(s, lambda number, _: received.append(number)) for s in heeded}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _run_worker(
    submission: Submission, assignment: AssignmentSpec, folder: Path, seconds: float
) -> NoReturn:
    """Mark a submission. The mark is left first, so it stands even if no picture can be made."""
    try:
        _isolate_process(seconds)
        mark, report = Grader(submission, assignment, folder).grade()
        replace_file(folder / MARK, json.dumps(asdict(mark)))
        if report is not None and report._scenes:
            titles = {"Yours": "Handed in"}
            scenes = [replace(s, title=titles.get(s.title, s.title)) for s in report._scenes]
            replace_file(folder / PICTURE, html.image(poster(scenes, 0)))
        replace_file(folder / REPORT, "" if report is None else report._html(is_open=True))
    except StoppedByClockError:
        replace_file(folder / TROUBLE, OUT_OF_TIME)
    except NotMarkedYet as reason:
        replace_file(folder / TROUBLE, str(reason))
    except OSError as error:
        replace_file(folder / TROUBLE, f"A file could not be read or written: {error.strerror}.")
    except BaseException as error:
        *_, last = (
            f for f in traceback.extract_tb(error.__traceback__) if not is_student_file(f.filename)
        )
        kind, place = type(error).__name__, f"{Path(last.filename).name}, line {last.lineno}"
        replace_file(folder / TROUBLE, f"The marking ended with {kind}, in {place}.")
    finally:
        os._exit(0)  # without waiting for any thread that the submission has started


def _isolate_process(seconds: float) -> None:
    gc.freeze()  # or else each collection would walk, and so copy, all that the fork inherited
    sys.dont_write_bytecode = True
    if sys.platform != "win32":
        os.setsid()  # so that Ctrl+C is not for it, and its children can be found
        for number in *STOP_SIGNALS, signal.SIGALRM:
            signal.signal(number, signal.SIG_DFL)
        signal.alarm(min(ceil(seconds), 10**9))  # so that it ends even if the marker is killed
    for descriptor in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
