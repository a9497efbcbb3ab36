"""Input past a limit is refused quickly, and within the memory that the docs state."""

import itertools
import subprocess
import sys

import pytest

import graphgames as gg
from graphgames.support import progress

HUGE = 10**5000


@pytest.mark.parametrize(
    "call",
    [
        lambda: gg.best_move(gg.Nim(10**9, take=None)),
        lambda: gg.solve(gg.Nim((10**9, 3), take=None)),
        lambda: gg.queens(HUGE),
        lambda: gg.animate(gg.all_queens, -HUGE),
        lambda: gg.Nim(HUGE),
        lambda: gg.random_maze(HUGE, 2),
        lambda: gg.knapsack([(1, 1)], HUGE),
        lambda: gg.assign([[HUGE, float("inf")]]),
        lambda: gg.worksheet([gg.dfs], seed=HUGE),
        lambda: gg.bfs(itertools.count, 0),
    ],
)
def test_a_number_far_too_large_is_refused(call):
    with pytest.raises(gg.InputError):
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak as Linux gives it")
@pytest.mark.parametrize(
    ("neighbours", "start"),
    [
        ("[n + 1]", "10**900"),
        ("[(n[0] + 1, tuple(range(n[0], n[0] + 99)))]", "(0, ())"),
    ],
)
def test_an_endless_search_is_refused_near_the_stated_300_megabytes(neighbours, start):
    program = f"""
import re, graphgames as gg
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
before = peak()
try:
    gg.bfs(lambda n: {neighbours}, {start})
except gg.InputError:
    print((peak() - before) // 1000)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 100 < int(done.stdout) < 330


def test_listing_many_subsets_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0.01)
    gg.subsets("abcdefghijklmnopqrs")
    assert "subsets after" in capsys.readouterr().err
