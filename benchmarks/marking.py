"""Marking a class, beside checking its functions one after another."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

import graphgames as gg
from benchmarks.measure import Row, fastest
from tests.support import in_a_cell
from tests.test_marking import DEEP, RIGHT, doing

SECONDS = 2  # for each check
ENDLESS = doing("while True: pass")


def _code(number: int) -> str:
    return ENDLESS if number % 10 == 0 else DEEP if number % 10 < 4 else RIGHT


def _marked(size: int) -> tuple[float, float]:
    """The command's milliseconds, and the peak megabytes of its own process."""
    with tempfile.TemporaryDirectory() as top:
        (folder := Path(top, "in")).mkdir()
        for number in range(size):
            (folder / f"student{number}.py").write_text(_code(number))
        words = f"mark in --function path --like shortest_path -o out --seconds {SECONDS}".split()
        start, peak = time.perf_counter(), 0
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        marker = psutil.Popen([sys.executable, "-m", "graphgames", *words], cwd=top, **quiet)
        while marker.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, marker.memory_info().rss)
            time.sleep(0.1)
        marks = Path(top, "out", "marks.csv").read_text("utf-8")
        assert marks.count(",passed,") == 0.6 * size, marks
        return 1000 * (time.perf_counter() - start), peak / 1e6


def rows() -> Iterator[Row]:
    ending = [in_a_cell(_code(n))[0]["path"] for n in range(200) if _code(n) != ENDLESS]
    check = partial(gg.check, like=gg.shortest_path, seconds=SECONDS)
    [in_a_row] = fastest(lambda: list(map(check, ending)), rounds=1)
    (taken, peak), (_, small_peak) = _marked(200), _marked(20)
    allowed = in_a_row + 20 * SECONDS * 1000
    yield Row("`mark`, 200 submissions", taken, "checks in a row, and the limits", allowed, 1)
    yield Row("Its peak memory", peak, "20 submissions", small_peak, 1.1, "MB")
