"""Code that runs away is stopped, in a process whose memory and time are capped."""

import subprocess
import sys

import pytest

from graphgames.support.limits import Guard

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.slow
MOST_BYTES, MOST_SECONDS = 2_500_000_000, 600

# The body of `mine(letters)`, and the line that should be named.
RUNAWAYS = {
    "a growing list": (
        "found = ['']\nfor s in found:\n    found.append(s + letters + 'x')",
        "found",
    ),
    "growing paths": (
        "queue = [[0]]\nwhile queue:\n    path = queue.pop()\n    queue += [path * 2, path * 2]",
        "queue",
    ),
    "a growing number": ("n = 2\nwhile n > 0: n *= 2", "n *= 2"),
    "a loop on one line": ("while True: pass", "while True: pass"),
    "a flood": ("while True: print('x' * 100); print('y' * 100, file=sys.stderr)", "print"),
    "a raised recursion limit": (
        "sys.setrecursionlimit(10**6)\ndef down():\n    yield from down()\nreturn list(down())",
        "down()",
    ),
}
STOPPED_BY_THE_CLOCK = ("a growing number", "a loop on one line", "a flood")
ODD_RESULTS = {
    "an endless repr": (
        "class Odd:\n    def __repr__(self):\n        while True: pass\nodd = Odd()\nreturn [odd]"
    ),
    "a deep result": "deep = []\nfor _ in range(3000):\n    deep = [deep]\nreturn deep",
}
CALLS = {
    "animate": "movie = gg.animate(mine, 'AB')\nmovie._repr_html_()\n"
    "print('\\nsaid', movie.finished, movie[0].caption, movie[-1].caption)",
    "check": "report = gg.check(mine, like=gg.subsets)\n"
    "print('\\nsaid', bool(report), report.verdict, repr(report))",
}


def said(tmp_path, body, call, seconds=MOST_SECONDS):
    limit = f"import {Guard.__module__} as limits\nlimits.MOST_SECONDS = {seconds}"
    indented = "".join(f"    {line}\n" for line in body.split("\n"))
    script = tmp_path / "mine.py"
    script.write_text(
        f"import sys, graphgames as gg\n{limit}\ndef mine(letters):\n{indented}{call}"
    )
    run = subprocess.run(
        [sys.executable, script],
        capture_output=True,
        text=True,
        timeout=MOST_SECONDS,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES)),
    )
    assert run.returncode == 0, run.stderr[-2_000:]
    assert len(run.stdout) + len(run.stderr) < 300_000
    return run.stdout.rpartition("\nsaid ")[2]


@pytest.mark.parametrize("how", CALLS)
@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_is_stopped_with_its_line_named(tmp_path, name, how):
    body, line = RUNAWAYS[name]
    words = said(tmp_path, body, CALLS[how], 2 if name in STOPPED_BY_THE_CLOCK else MOST_SECONDS)
    verdicts = ("failed", "inconclusive") if name in STOPPED_BY_THE_CLOCK else ("failed",)
    assert words.startswith("False") and line in words, words
    assert how == "animate" or words.split()[1] in verdicts, words
    assert "MemoryError" not in words


@pytest.mark.parametrize("how", CALLS)
@pytest.mark.parametrize("name", ODD_RESULTS)
def test_a_result_that_cannot_be_shown_does_no_harm(tmp_path, name, how):
    assert said(tmp_path, ODD_RESULTS[name], CALLS[how]).startswith(str(how == "animate"))
