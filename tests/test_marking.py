"""`graphgames mark` on a class with a starter, run as an instructor runs it."""

import csv
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import indent
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup

import graphgames as gg
from graphgames.teach.command import main
from tests.support import HOPS

ROOT = Path(__file__).parents[1]
STARTER = '''
def path(graph, start, goal):
    """Return a path with the fewest edges, or None if there is no path.

    >>> path({"A": ["B"], "B": ["C"], "C": []}, "A", "C")
    ['A', 'B', 'C']
    >>> path({"A": ["B"], "B": []}, "B", "A") is None
    True
    """
'''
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
def path(adj, s, t):  # PRIVATE_TO_ERIN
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
NO_COLON = RIGHT.replace("while queue:", "while queue  # PRIVATE_TO_NED")


def doing(line):
    return f"import ctypes, os, sys\ndef path(graph, start, goal):\n    {line}\n"


def notebook(*cells):
    cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells))


# Each student's verdict, with a ? if a person must look, and their files.
CLASS = {
    "ann": ("passed", {".py": RIGHT}),
    "bob": ("passed", {".py": f"print('hi')\nn = int(input())\n{RIGHT}\nwhile True: print(n)\n"}),
    "cat": (
        "passed",
        {".ipynb": notebook("%pip install x", "1 +", DEEP, f"%%time\n{RIGHT}", "path(1)")},
    ),
    "dan": ("failed", {".py": DEEP}),
    "erin": ("failed", {".py": DEEP_TOO}),
    "fay": ("passed", {"/hw.py": RIGHT, "/template.py": STARTER, "/use.py": "from hw import path"}),
    "gus": ("failed", {".py": RIGHT.replace("seen.add(w)", "pass").replace("{start}", "set()")}),
    "hal": ("not marked yet?", {".py": doing("os._exit(0)")}),
    "ida": ("not marked yet?", {".py": doing("ctypes.string_at(0)")}),
    "jo": ("failed", {".py": doing("sys.exit()")}),
    "kim": ("failed", {".py": RIGHT.replace("return way", "return way[::-1]")}),
    "lee": ("passed?", {"/a_first_try.py": DEEP, "/hw.py": RIGHT}),
    "max": ("failed", {".py": RIGHT.replace("def path", "def PRIVATE_TO_MAX")}),
    "ned": ("failed", {".py": NO_COLON}),
    "oli": ("not started", {".py": doing("...")}),
    "pat": ("failed?", {".py": RIGHT.replace("def path", "def Path")}),
    "quin": ("could not call?", {".ipynb": "{ cut off"}),
    "rae": ("failed", {".py": doing("open('left.txt', 'w')\n    raise ValueError('<img src=x>')")}),
    "sam": ("failed?", {".ipynb": notebook("x = 1", nbformat.v4.new_markdown_cell(RIGHT))}),
    "tia": ("failed", {".py": doing("return [start, goal]")}),
    "uma": ("failed?", {".py": RIGHT.replace("collections", "a_package_that_is_not_installed")}),
    "vic": ("failed", {".ipynb": notebook("x = 1", f"%%time\n{NO_COLON}")}),
    "=1+1 Zoë": ("passed", {".py": RIGHT}),
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def command(*words):
    """Make the command, with a limit so long that no machine is too slow for it."""
    return [sys.executable, "-m", "graphgames", "mark", "--seconds=600", *map(str, words)]


def mark(folder, out, *words):
    done = subprocess.run(command(folder, "-o", out, *words), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def rows(file):
    with Path(file).open(encoding="utf-8-sig", newline="") as opened:
        return list(csv.DictReader(opened))


def by_student(out):
    return {row["student"].lstrip("'"): row for row in rows(Path(out, "marks.csv"))}


def verdicts(out):
    """Return each student's verdict, with a ? if it is under review."""
    return {name: r["verdict"] + "?" * bool(r["review"]) for name, r in by_student(out).items()}


def soup(file):
    return BeautifulSoup(Path(file).read_text("utf-8"), "html.parser")


def files_of(students):
    return {name + end: code for name, (_, own) in students.items() for end, code in own.items()}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    top = tmp_path_factory.mktemp("class")
    folder = write(top / "in", {"starter.py": STARTER, **files_of(CLASS)})
    said = mark(folder, top / "out", "--like", "shortest_path", "--starter", folder / "starter.py")
    assert "not a sandbox" in said
    assert not [*folder.rglob("left.txt"), *ROOT.glob("left.txt"), *folder.rglob("__pycache__")]
    return top / "out"


def requirements(out):
    columns = list(rows(out / "marks.csv")[0])
    return columns[columns.index("late") + 1 : columns.index("message")]


@pytest.mark.slow
def test_each_submission_gets_its_own_verdict(out):
    assert verdicts(out) == {student: verdict for student, (verdict, _) in CLASS.items()}
    assert "'=1+1 Zoë" in [row["student"] for row in rows(out / "marks.csv")]
    assert "path(graph, start, goal)" in by_student(out)["max"]["message"]
    assert not (out / "canvas.csv").exists()


@pytest.mark.slow
def test_a_score_is_the_sum_of_the_requirements_in_its_row(out):
    marks = {name: row for name, row in by_student(out).items() if row["score"]}
    assert CLASS.keys() - marks.keys() == {"hal", "ida"} and len(requirements(out)) > 1
    for row in marks.values():
        assert float(row["score"]) == pytest.approx(sum(float(row[r]) for r in requirements(out)))
    score = {name: float(row["score"]) for name, row in marks.items()}
    assert 1 == score["ann"] > score["dan"] > score["tia"] == score["ned"] == 0


@pytest.mark.slow
def test_a_students_page_has_the_requirements_and_plays_their_own_code(out):
    for student in "dan", "gus":
        assert soup(out / f"students/{student}.html").select("details[open] .gg-player")
    for student in "ann", "dan", "ned", "max":
        text = soup(out / f"students/{student}.html").text
        assert all(name in text for name in requirements(out)) and "PRIVATE_TO_ERIN" not in text
    errs = soup(out / "students/rae.html")
    assert "<img src=x>" in errs.text and not errs.select('img[src="x"]')
    assert "Provisional" in soup(out / "students/lee.html").text


@pytest.mark.slow
def test_a_syntax_error_has_the_line_that_python_gives(out):
    with pytest.raises(SyntaxError) as caught:
        compile(NO_COLON, "ned.py", "exec")
    line, page = caught.value.lineno, soup(out / "students/ned.html").text
    assert f"ned.py, line {line}:" in page and "while queue  # PRIVATE_TO_NED" in page
    assert f"vic.ipynb, cell 2, line {line + 1}:" in soup(out / "students/vic.html").text


@pytest.mark.slow
def test_the_class_page_groups_by_the_requirement_that_was_missed(out):
    page = soup(out / "class.html")
    sections = {part.h2.text: part for part in page.select("section")}
    groups = {title: [a.text for a in part.select("li a")] for title, part in sections.items()}
    [(title, section)] = [(t, s) for t, s in sections.items() if "dan" in groups[t]]
    assert title in requirements(out) and float(by_student(out)["dan"][title]) == 0
    assert groups[title] == ["dan", "erin"] and section.img
    assert ["oli", "tia"] in groups.values() and ["ned", "vic"] in groups.values()
    under_review = {student for student, (verdict, _) in CLASS.items() if "?" in verdict}
    assert under_review <= {*groups["For a person to look at"]}
    assert all((out / unquote(a["href"])).exists() for a in page.select("a"))


@pytest.mark.slow
def test_the_class_page_quotes_no_file_and_names_nobody_until_it_is_asked(out):
    page = soup(out / "class.html")
    assert "PRIVATE" not in str(page) and not page.select('img[src="x"]')
    for folded in page.select("details ul"):
        folded.decompose()
    assert not CLASS.keys() & {*re.findall(r"\w+", page.text)}


@pytest.mark.slow
def test_a_starter_may_have_a_method_and_a_module_that_comes_with_it(tmp_path):
    def as_method(code):
        start = code.index("def path")
        method = indent(code[start:].replace("(graph,", "(self, graph,"), "    ")
        return f"from frontier import deque\nclass Solution:\n{method}"

    files = {
        "hw.py": as_method(STARTER).replace(">>> path", ">>> Solution().path"),
        "frontier.py": "from collections import deque",
        "in/ann.py": as_method(RIGHT),
        "in/bob.py": as_method(DEEP),
        "in/cat.py": RIGHT,
    }
    write(tmp_path, files)
    words = "--like", "shortest_path", "--starter", tmp_path / "hw.py"
    mark(tmp_path / "in", tmp_path / "out", *words)
    assert verdicts(tmp_path / "out") == {"ann": "passed", "bob": "failed", "cat": "failed?"}


@pytest.mark.slow
def test_a_starters_examples_are_built_with_the_students_own_class(tmp_path):
    starter = '''class Roads:
    def add(self, a, b): ...

def hops(roads, a, b):
    """
    >>> roads = Roads()
    >>> roads.add(0, 1)
    >>> roads.add(1, 2)
    >>> roads.add(3, 4)
    >>> hops(roads, 0, 2)
    2
    >>> hops(roads, 2, 0)
    2
    >>> hops(roads, 0, 3)
    -1
    """
'''
    own = "class Roads(list):\n    def add(self, a, b):\n        self.append((a, b))\n"
    files = {"hw.ipynb": notebook(starter), "in/ann.py": own + HOPS, "in/bob.py": own + ONE_WAY}
    words = "--like", "shortest_path", "--starter", write(tmp_path, files) / "hw.ipynb"
    mark(tmp_path / "in", tmp_path / "out", *words)
    assert verdicts(tmp_path / "out") == {"ann": "passed", "bob": "failed"}

    write(tmp_path, {"hw.ipynb": notebook(starter.replace("-1", "0"))})
    assert "Marking 2 submissions." in mark(tmp_path / "in", tmp_path / "out", *words)
    assert verdicts(tmp_path / "out")["ann"] == "failed"


@pytest.mark.slow
def test_with_no_starter_a_guess_stays_out_of_the_file_that_canvas_imports(tmp_path):
    edges = "def path(edges, a, b):\n    graph = defaultdict(list)\n"
    edges += "    for v, w in edges:\n        graph[v].append(w)\n    return bfs(graph, a, b)\n"
    files = {
        "doejane_101_9001_hw_1_2024.py": RIGHT,
        "doejane_101_9002_notes.txt": "",
        "doejane_LATE_102_9003_hw-1.ipynb": notebook(DEEP),
        "roerick_103_9004_hw.pdf": "",
        "sow_104_9005_hw.py": "from collections import defaultdict\n"
        + RIGHT.replace("def path", "def bfs")
        + edges,
        "toe_105_9006_hw.py": RIGHT.replace("def path", "def Path"),
        "__MACOSX/._doejane_101_9001_hw.py": "",
    }
    archive = shutil.make_archive(tmp_path / "submissions", "zip", write(tmp_path / "in", files))
    words = "--function", "path", "--like", "shortest_path", "--points", "10"
    mark(archive, tmp_path / "out", *words, "--assignment", "Week 3")
    possible, first, second = rows(tmp_path / "out/canvas.csv")
    assert list(first) == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 3"]
    assert (possible["Student"], possible["Week 3"]) == ("Points Possible", "10")
    assert (first["ID"], second["ID"]) == ("101", "102")
    assert float(first["Week 3"]) == 10 > float(second["Week 3"]) > 0
    marks = rows(tmp_path / "out/marks.csv")
    assert [row["id"] for row in marks if row["review"]] == ["103", "104", "105"]
    assert [row["id"] for row in marks if row["late"]] == ["102"]


@pytest.mark.slow
def test_a_topic_may_be_in_a_notebook(tmp_path):
    code = """def prim(graph, start):
    reached, tree = {start}, []
    while edges := [(d["weight"], v, w) for v in reached for w, d in graph[v].items()
                    if w not in reached]:
        _, v, w = min(edges)
        reached.add(w)
        tree.append((v, w))
    return tree
"""
    folder = write(tmp_path / "in", {"a.py": code, "b.py": code.replace("min(", "max(")})
    mark(folder, tmp_path / "out", "--like", f"{ROOT}/notebooks/22_your_own_topic.ipynb:prim")
    assert [row["verdict"] for row in rows(tmp_path / "out/marks.csv")] == ["passed", "failed"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("in --like sort", "no algorithm called sort"),
        ("in --like a.py", "a.py:prim"),
        ("in --like a.py:f", "not a Python file"),
        ("in --like shortest_path --starter gone.py", "gone.py"),
        ("in --like shortest_path --starter in/a.py --function path", "example"),
        ("in --like shortest_path --starter hw.py --function other", "none for other"),
        ("~no-such-user --like subsets", "There is no"),
    ],
)
def test_a_slip_in_the_command_gives_no_marks(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, {"in/a.py": RIGHT, "hw.py": STARTER}))
    assert main(["mark", *words.split(), "-o", "out"]) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()


def in_the_manual(part):
    manual = "".join((ROOT / f"docs/{n}.md").read_text("utf-8") for n in ("marking", "graders"))
    return next(b for b in re.findall(r"```\w+\n(.*?)```", manual, re.S) if part in b)


ONE_WAY = HOPS.replace("(road, road[::-1])", "[road]")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it is a shell script")
@pytest.mark.parametrize(("other", "is_provisional"), [("x = 1", False), (ONE_WAY, True)])
def test_the_manuals_lines_for_gradescope(other, is_provisional, tmp_path):
    script = in_the_manual("/autograder/results")
    script = script.replace("/autograder/venv/bin/", f"{sys.executable} -m ")
    files = {"source/hw.py": in_the_manual("def hops"), "submission/hw.py": HOPS}
    write(tmp_path, files | {"submission/another.py": other})
    subprocess.run(["bash", "-c", script.replace("/autograder", str(tmp_path))], check=True)
    results = json.loads((tmp_path / "results/results.json").read_text())
    [test] = results["tests"]
    assert results["score"] == test["score"] == test["max_score"] == 10
    assert "Passed" in test["output"]
    assert bool(re.search("provisional.*More than one file", test["output"])) == is_provisional


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["nbgrader", "otter"])
def test_the_manuals_lines_for_notebook_graders(tool, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"hw.py": in_the_manual("def hops")}))

    def run(code):
        (file := tmp_path / f"{len(code)}.py").write_text(code)
        scope = {"gg": gg}
        exec(compile(code, str(file), "exec"), scope)
        exec(in_the_manual(f"# {tool}"), scope)
        if tool == "otter":
            scope["test_hops"](scope["hops"])

    run(HOPS)
    with pytest.raises(AssertionError, match="Not yet"):
        run(ONE_WAY)


def test_a_handout_keeps_the_hints_and_loses_the_solutions(tmp_path):
    assert main(["handout", str(tmp_path / "out"), "--notebooks", str(ROOT / "notebooks")]) == 0
    folds = re.compile(r"<summary>(\w+)")
    for own in (ROOT / "notebooks").glob("*.ipynb"):
        before, after = (f.read_text("utf-8") for f in (own, tmp_path / "out" / own.name))
        assert folds.findall(after) == [f for f in folds.findall(before) if f == "Hint"]


@pytest.mark.slow
def test_the_examples_that_the_command_offers_can_be_pasted(tmp_path, monkeypatch, capsys):
    starter = 'def hops(roads, a, b):\n    """\n>>> hops([(0, 1)], 0, 1)\n1\n{}\n"""\n'
    monkeypatch.chdir(write(tmp_path, {"in/a.py": HOPS, "hw.py": starter.format("")}))
    words = ["mark", "in", "--starter=hw.py", "--like=shortest_path", "-o", "out"]
    assert main(words) == 1
    offered = re.findall(r"^ *(>>> .*\n) *(.*\n)", capsys.readouterr().err, re.MULTILINE)
    write(tmp_path, {"hw.py": starter.format("".join(map("".join, offered)))})
    assert offered and main(words) == 0
