"""`graphgames mark`, run as an instructor runs it."""

import csv
import json
import re
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup

import graphgames as gg
from graphgames.classroom.marking import running
from graphgames.cli import main

ROOT = Path(__file__).parents[1]
RIGHT = """
from collections import deque

def path(graph, start, goal):
    queue, seen = deque([[start]]), {start}
    while queue:
        way = queue.popleft()
        if way[-1] == goal:
            return way
        for w in graph[way[-1]]:
            if w not in seen:
                seen.add(w)
                queue.append(way + [w])
"""
DEEP = RIGHT.replace("popleft", "pop")
DEEP_TOO = """
def path(adj, s, t):  # MARKER_OF_ERIN
    stack, parent = [s], {s: None}
    while stack:
        u = stack.pop()
        for x in adj[u]:
            if x not in parent:
                parent[x] = u
                stack.append(x)
    if t in parent:
        route = [t]
        while route[-1] != s:
            route.append(parent[route[-1]])
        return route[::-1]
"""


def doing(line):
    return f"import ctypes, os, sys\ndef path(graph, start, goal):\n    {line}\n"


def notebook(*cells):
    return nbformat.writes(nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]))


CLASS = {
    "ann.py": ("passed", RIGHT),
    "bob.py": ("passed", f"print('hi')\nn = int(input())\n{RIGHT}\nwhile True: print(n)\n"),
    "cat.ipynb": (
        "passed",
        notebook("%pip install x", "1 +", DEEP, "raise SystemExit", f"%%time\n{RIGHT}", "path(1)"),
    ),
    "dan.py": ("failed", DEEP),
    "erin.py": ("failed", DEEP_TOO),
    "fay/main.py": ("passed", "from mine import path\nprint(path)"),
    "fay/mine.py": ("passed", RIGHT),
    "gus.py": ("failed", doing("while True: pass")),
    "hal.py": ("failed", doing("os._exit(0)")),
    "ida.py": ("failed", doing("ctypes.string_at(0)")),
    "jo.py": ("failed", doing("sys.exit()")),
    "kim.py": ("failed", doing("return b'x' * 1_500_000_000")),
    "lee.py": ("failed", doing("while graph is not None: start = goal")),
    "max.py": ("could not call", RIGHT.replace("def path", "def route")),
    "ned.py": ("failed", RIGHT.replace("while queue:", "while queue")),
    "oli.py": ("not started", doing("...")),
    "pat.py": ("passed", f"print 'old'\n{RIGHT}".replace("def path", "def Path")),
    "quin.ipynb": ("could not call", "{ cut off"),
    "rae.py": ("failed", doing("open('left.txt', 'w')\n    raise ValueError('<img src=x>')")),
    "sam.py": (
        "passed",
        "class Solution:\n"
        + RIGHT.replace("(graph,", "(self, graph,")
        .replace("\n", "\n    ")
        .replace("deque(", "self.deque("),
    ),
    "=1+1 Zoë.py": ("passed", RIGHT),
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def command(*words):
    """With so long a limit, a verdict is the same on a slow machine."""
    return [sys.executable, "-m", "graphgames", "mark", "--seconds=600", *map(str, words)]


def mark(folder, out, *more, like=("--function", "path", "--like", "shortest_path")):
    words = command(folder, *like, "-o", out, *more)
    return subprocess.run(words, capture_output=True, text=True, cwd=ROOT)


def rows(file):
    with file.open(encoding="utf-8-sig", newline="") as opened:
        return list(csv.DictReader(opened))


def soup(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    top = tmp_path_factory.mktemp("class")
    folder = write(top / "in", {name: text for name, (_, text) in CLASS.items()})
    done = mark(folder, top / "out")
    assert done.returncode == 0 and "not a sandbox" in done.stdout, done.stderr
    assert not [*folder.rglob("left.txt"), *ROOT.glob("left.txt"), *folder.rglob("__pycache__")]
    return top / "out"


@pytest.mark.slow
def test_each_submission_gets_its_own_verdict(out):
    wanted = {re.split(r"[./]", name)[0]: verdict for name, (verdict, _) in CLASS.items()}
    wanted["'=1+1 Zoë"] = wanted.pop("=1+1 Zoë")
    marks = {row["student"]: row for row in rows(out / "marks.csv")}
    assert {student: row["verdict"] for student, row in marks.items()} == wanted
    assert float(marks["ann"]["score"]) == 1 > float(marks["dan"]["score"]) > 0.5
    assert float(marks["hal"]["score"]) == 0 and "syntax error" in marks["ned"]["message"]
    assert "It defines route" in marks["max"]["message"] and "Path" in marks["pat"]["notes"]
    assert not (out / "canvas.csv").exists()


@pytest.mark.slow
def test_one_endless_operation_is_stopped_by_the_clock(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "SPARE_SECONDS", 0)
    monkeypatch.chdir(write(tmp_path, {"in/lee.py": doing("return sum(range(10**15))")}))
    slow = "mark in --function path --like shortest_path -o out --seconds 0.5"
    assert main(slow.split()) == 0
    [row] = rows(tmp_path / "out" / "marks.csv")
    assert row["verdict"] == "failed" and "stopped after 0.5 seconds" in row["message"]


@pytest.mark.slow
def test_a_students_page_plays_their_code_and_has_nothing_of_anothers(out):
    page = soup(out / "students" / "dan.html")
    assert page.select("details[open] .gg-player") and "Not yet" in page.text
    assert not re.search(r"\berin\b|MARKER", page.text)
    errs = soup(out / "students" / "rae.html")
    assert "<img src=x>" in errs.text and not errs.select('img[src="x"]')


@pytest.mark.slow
def test_the_class_page_groups_by_mistake_commonest_first(out):
    page = soup(out / "class.html")
    *groups, apart = ([a.text for a in part.select("li a")] for part in page.select("section"))
    assert ["dan", "erin"] in groups and groups[0] == ["gus", "kim", "lee"]
    assert page.select("section")[groups.index(["dan", "erin"])].img
    assert sorted(apart) == ["max", "oli", "pat", "quin"] and not page.select('img[src="x"]')
    assert all((out / unquote(a["href"])).exists() for a in page.select("a"))


@pytest.mark.slow
def test_a_canvas_zip_gives_a_file_that_canvas_imports(tmp_path):
    files = {
        "doejane_101_9001_hw_1_2024.py": RIGHT,
        "doejane_101_9002_notes.txt": "",
        "doejane_LATE_102_9003_hw-1.ipynb": notebook(DEEP),
        "roerick_103_9004_hw.pdf": "",
        "__MACOSX/._doejane_101_9001_hw.py": "",
    }
    archive = shutil.make_archive(tmp_path / "submissions", "zip", write(tmp_path / "in", files))
    mark(archive, tmp_path / "out", "--points", "10", "--assignment", "Week 3")
    first, second, third = table = rows(tmp_path / "out" / "canvas.csv")
    assert list(first) == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3"]
    assert [row["ID"] for row in table] == ["101", "102", "103"]
    assert float(first["Week 3"]) == 10 > float(second["Week 3"]) > 0 and third["Week 3"] == ""
    assert [row["late"] for row in rows(tmp_path / "out" / "marks.csv")] == ["", "late", ""]


@pytest.mark.slow
def test_moodles_names_and_an_instructors_own_topic(tmp_path):
    files = {
        "Jane Doe_11_assignsubmission_file/a.py": "def find(a, x): return (a + [x]).index(x)"
        " if x in a else -1",
        "Li Wei_12_assignsubmission_file_a.py": "def find(xs, x): return 0",
    }
    like = "--function", "find", "--like", f"{ROOT / 'tests' / 'own_topics.py'}:binary_search"
    mark(write(tmp_path / "in", files), tmp_path / "out", like=like)
    found = [(row["student"], row["verdict"]) for row in rows(tmp_path / "out" / "marks.csv")]
    assert found == [("Jane Doe", "passed"), ("Li Wei", "failed")]


@pytest.mark.slow
def test_a_topic_may_be_in_a_notebook(tmp_path):
    code = "import networkx as nx\ndef prim(g, s):\n    return list(nx.{}_spanning_tree(g).edges)"
    folder = write(
        tmp_path / "in", {"a.py": code.format("minimum"), "b.py": code.format("maximum")}
    )
    mark(folder, tmp_path / "out", like=("--like", "notebooks/22_your_own_topic.ipynb:prim"))
    assert [row["verdict"] for row in rows(tmp_path / "out" / "marks.csv")] == ["passed", "failed"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_an_interrupted_run_keeps_its_marks_and_a_later_one_carries_on(tmp_path):
    folder = write(tmp_path / "in", {"a.py": DEEP, "z.py": doing("return sum(range(10**15))")})
    out, like = tmp_path / "out", ("--function", "path", "--like", "shortest_path")
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's & ignores it
    marker = subprocess.Popen(command(folder, *like, "-o", out), cwd=ROOT, preexec_fn=heed)
    while not (out / ".marked" / "a.json").exists() and marker.poll() is None:
        time.sleep(0.05)
    marker.send_signal(signal.SIGINT)
    assert marker.wait() == 130 and [row["student"] for row in rows(out / "marks.csv")] == ["a"]
    (out / "marks.csv").write_text("my own changes")
    write(folder, {"z.py": RIGHT})
    assert "Marking 1 submission, and keeping 1" in mark(folder, out).stdout
    assert [row["verdict"] for row in rows(out / "marks.csv")] == ["failed", "passed"]
    assert (out / "marks-edited-1.csv").read_text() == "my own changes"


@pytest.mark.parametrize(
    ("like", "message"),
    [("sort", "no algorithm called sort"), ("a.py", "a.py:prim"), ("a.py:f", "not a Python file")],
)
def test_a_slip_in_the_command_gives_no_marks(like, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, {"in/a.py": RIGHT}))
    assert main(["mark", "in", "--like", like, "-o", "out"]) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()


def in_the_manual(start):
    manual = (ROOT / "docs" / "marking.md").read_text("utf-8")
    return next(b for b in re.findall(r"```\w+\n(.*?)```", manual, re.S) if start in b)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it is a shell script")
def test_the_manuals_lines_for_gradescope(tmp_path):
    script = in_the_manual("/autograder/results").replace("/autograder", str(tmp_path))
    script = script.replace("graphgames mark", f"{sys.executable} -m graphgames mark")
    for code, is_right in (RIGHT, True), (DEEP, False):
        write(tmp_path / "submission", {"hw.py": code, "other.py": "x = 1"})
        subprocess.run(["bash", "-c", script], check=True, cwd=ROOT)
        results = json.loads((tmp_path / "results" / "results.json").read_text())
        [test] = results["tests"]
        assert (results["score"] == test["score"] == test["max_score"] == 10) == is_right
        assert test["output"].startswith("Passed" if is_right else "Not yet")


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["nbgrader", "otter"])
def test_the_manuals_lines_for_notebook_graders(tool, tmp_path):
    def run(code):
        (file := tmp_path / f"{len(code)}.py").write_text(code)
        scope = {"gg": gg}
        exec(compile(code, str(file), "exec"), scope)
        exec(in_the_manual(f"# {tool}"), scope)
        if tool == "otter":
            scope["test_path"](scope["path"])

    run(RIGHT)
    with pytest.raises(AssertionError, match="Not yet"):
        run(DEEP)


def test_a_handout_keeps_the_hints_and_loses_the_solutions(tmp_path):
    assert main(["handout", str(tmp_path / "out"), "--notebooks", str(ROOT / "notebooks")]) == 0
    folds = re.compile(r"<summary>(\w+)")
    for own in (ROOT / "notebooks").glob("*.ipynb"):
        before, after = (f.read_text("utf-8") for f in (own, tmp_path / "out" / own.name))
        assert folds.findall(after) == [f for f in folds.findall(before) if f == "Hint"]
    assert main(["handout", str(tmp_path / "out")]) == 1


def test_a_folder_that_starts_with_a_tilde_need_not_be_a_home(tmp_path, capsys):
    assert main(["mark", "~no-such-user", "--like", "subsets", "-o", str(tmp_path / "out")]) == 1
    assert "There is no" in capsys.readouterr().err


@pytest.mark.slow
def test_the_class_page_names_nobody_until_it_is_asked(out):
    page = soup(out / "class.html")
    for folded in page.select("details"):
        folded.decompose()
    assert "syntax error" in page.text and "goal=" in page.text
    assert not {re.split(r"[./]", name)[0] for name in CLASS} & {*re.findall(r"\w+", page.text)}


@pytest.mark.slow
def test_code_that_loops_over_a_set_gets_the_same_mark_each_time(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    folder = write(tmp_path / "in", {"ann.py": doing("raise ValueError(hash('A'))")})
    for name in "ab":
        mark(folder, tmp_path / name)
    first, second = (rows(tmp_path / name / "marks.csv") for name in "ab")
    assert first == second and "ValueError" in first[0]["message"]
