"""`graphgames site`, on small notebooks. tests/browser has the real course."""

import json
import re
import runpy
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import nbformat
import pytest

import graphgames as gg
from graphgames.support.notebooks import cell_sources
from graphgames.teach.command import main
from graphgames.teach.course_folder import course_notebooks
from graphgames.teach.papers.paper import SIGN
from graphgames.teach.publishing import guard
from tests.support import code_cell, files, notebook_text, text_cell, write_files, write_notebook

RELEASED_WORKSHEET = Path(__file__).with_name("released") / "worksheet"


@pytest.fixture
def build(tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path)
    return lambda *options: main(["site", "out", *options])


@pytest.mark.slow
def test_the_users_notebooks_are_run_and_only_what_is_meant_is_published(build, tmp_path, capsys):
    folder = tmp_path / "notebooks"
    prose = (
        "# A <b> & c\n$x^2$, $\\text{<script>}$, $\\frac{$, [on](my%20two.ipynb), [x](_draft.ipynb)"
    )
    prose += "\n![a](img/my%20pic.png) [b](gone.pdf) [c](../outside.txt)\n\n"
    prose += r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$ and $\unheardof{x}$"
    (folder / "img").mkdir()
    (folder / "img" / "my pic.png").write_text("picture")
    (tmp_path / "outside.txt").write_text("secret")
    write_notebook(folder / "01.ipynb", "print(open('data/in.txt').read() * 2)", prose=prose)
    write_notebook(folder / "my two.ipynb", "6 * 7")
    write_notebook(folder / "_draft.ipynb", "1 / 0")
    write_notebook(folder / "exam.ipynb", "from graphgames import worksheet as make")
    (folder / "key.html").write_text("secret")
    (folder / "data").mkdir()
    (folder / "data" / "in.txt").write_text("<i>")
    before = files(folder)
    assert build() == 0
    said, site = capsys.readouterr().out, files(tmp_path / "out")
    assert files(folder) == before and "exam.ipynb: it makes a paper" in said
    assert "refers to gone.pdf" in said and site["img/my pic.png"] == b"picture"
    assert b"secret" not in site.values()
    assert not [name for name in site if any(w in name for w in ("key", "draft", "exam"))]
    assert b"<pre>42</pre>" in site["my two.html"] and site["data/in.txt"] == b"<i>"
    page = site["index.html"].decode()
    assert "&lt;i&gt;&lt;i&gt;" in page and "<msup>" in page and "&lt;script&gt;" in page
    assert '<a href="my%20two.html">on</a>' in page and "_draft" not in page
    assert page.count("<mtr>") == 2 and r"<code>\unheardof{x}</code>" in page
    assert "<title>01 A &lt;b&gt; &amp; c" in page


@pytest.mark.slow
def test_a_rebuild_replaces_only_its_own_files_and_a_failure_changes_nothing(
    build, tmp_path, capsys
):
    old, new, out = (
        tmp_path / "notebooks/old.ipynb",
        tmp_path / "notebooks/new.ipynb",
        tmp_path / "out",
    )
    write_notebook(old, "1")
    assert build() == 0
    (out / "CNAME").write_text("mine")
    before = files(out)
    write_notebook(new, "1", "x = 1 / 0")
    assert build() == 1 and files(out) == before
    assert 'new.ipynb, cell 2 ("x = 1 / 0"): ZeroDivisionError' in capsys.readouterr().err
    new.write_text("{")
    assert build() == 1 and "not a notebook" in capsys.readouterr().err
    old.replace(new)
    assert build() == 0
    assert {"CNAME", "new.html"} <= files(out).keys() and "old.html" not in files(out)
    assert "no longer published: old.html." in capsys.readouterr().out


@pytest.mark.slow
def test_someone_elses_page_is_never_overwritten(build, tmp_path, capsys):
    write_notebook(tmp_path / "notebooks/a.ipynb", "1")
    (tmp_path / "out").mkdir()
    (tmp_path / "out/index.html").write_text("my home page")
    assert build() == 1 and "would overwrite index.html" in capsys.readouterr().err
    assert files(tmp_path / "out") == {"index.html": b"my home page"}


def test_a_folder_with_no_notebooks_is_named(build, capsys):
    assert main(["site", "out", "--notebooks", "nowhere"]) == 1
    assert "nowhere has no notebooks" in capsys.readouterr().err
    assert main(["site", "notebooks", "--notebooks", "notebooks"]) == 1
    assert "a folder of its own" in capsys.readouterr().err


@pytest.mark.slow
def test_cells_read_what_they_would_by_hand_and_write_only_in_a_copy(
    build, tmp_path, monkeypatch, capsys
):
    folder = tmp_path / "notebooks"
    write_files(
        tmp_path, {"exams/real.tex": "mine", "shared/in.txt": "up", "roads.txt": "York Hull"}
    )
    write_files(
        folder, {"own.png": "mine", "env/pyvenv.cfg": "", ".git/HEAD": "", "top.txt": "A B"}
    )
    (folder / "linked").symlink_to(tmp_path / "exams")
    (folder / "loop").symlink_to(folder)
    (folder / "broken").symlink_to("nowhere")
    monkeypatch.setenv("GRAPHGAMES_FOLDER", str(tmp_path))
    code = """
import os, pathlib, graphgames as gg
print(open("../shared/in.txt").read(), *gg.read_graph("roads.txt"), sorted(os.listdir()))
os.mkdir("data")
top = os.environ["GRAPHGAMES_FOLDER"]
for name in ["own.png", "made.png", "data/made.txt", "linked/real.tex", "../shared/in.txt",
             "../notebooks/top.txt", f"{top}/notebooks/top.txt"]:
    pathlib.Path(name).write_text("demo")
"""
    write_notebook(folder / "a.ipynb", code, prose="![](own.png) ![](made.png)")
    before = files(tmp_path)
    assert main(["site", "notebooks/public"]) == 0
    site, said = files(folder / "public"), capsys.readouterr().out
    assert {n: c for n, c in files(tmp_path).items() if "public/" not in n} == before
    assert (site["own.png"], site["made.png"], site["data/made.txt"]) == (b"mine", b"demo", b"demo")
    page = site["a.html"].decode().replace("&#x27;", "")
    assert "up Hull York [a.ipynb, linked, own.png, top.txt]" in page
    assert "3 other files:\n  a.ipynb\n  data/made.txt\n  made.png\n  own.png\n" in said
    assert "A cell rewrites own.png" in said


def test_only_what_a_browser_would_follow_is_a_link(build, tmp_path):
    write_files(tmp_path / "notebooks", {f"{n}.txt": "" for n in range(7)})
    prose = (
        '<!-- <a href="0.txt">key</a> -->\n\nSee <!-- [key](1.txt) --> `<a href="2.txt">`.\n\n'
        '```\n<img src="3.txt">\n```\n\n<!--\n\n[key](4.txt)\n\n-->\n\n'
        "[yes](./5.txt#top) <A HREF=6.txt>yes</A>"
    )
    write_notebook(tmp_path / "notebooks/a.ipynb", prose=prose)
    assert main(["handout", "out"]) == 0
    assert sorted(file.name for file in tmp_path.glob("out/*.txt")) == ["5.txt", "6.txt"]


@pytest.mark.slow
def test_keys_are_published_only_when_asked_for(build, tmp_path, capsys):
    data = shutil.copytree(RELEASED_WORKSHEET, tmp_path / "notebooks/data")
    sheet = gg.worksheet([gg.preorder], seed=5)
    sheet.save(tmp_path / "notebooks/notes.html", answers=True)
    sheet.save(data / "new.tex", answers=True)
    sheet.save(data / "paper.tex")
    shutil.copy(data / "new-answers/A1.pdf", data / "renamed.pdf")
    (data / "make.py").write_text("import graphgames as gg\ngg.worksheet([gg.dfs], seed=5)")
    code = "from IPython.display import HTML\nHTML(open('notes.html').read())"
    write_notebook(tmp_path / "notebooks/a.ipynb", code, prose="[notes](notes.html)")
    assert build("--keys") == 0
    keys = {"notes.html", "data/key.html", "data/new.tex", "data/renamed.pdf", "data/make.py"}
    assert keys <= files(tmp_path / "out").keys()
    assert build("--include", "data/*.*", "--include", "data/*-figures") == 0
    site = files(tmp_path / "out")
    papers = {"exam.html", "exam.tex", "paper.tex", "paper-figures/A1.pdf"}
    assert files(tmp_path / "out/data").keys() == papers
    assert not any(b"Seed 5" in content for content in site.values())
    assert "notes.html: it is a key" in capsys.readouterr().out


@pytest.mark.slow
def test_running_notebook_16_by_hand_spares_a_real_exam(tmp_path, monkeypatch):
    names = ["exam.html", "exam.tex", "key.html", "exam-figures/A1.pdf", "points.html"]
    write_files(tmp_path / "handouts", dict.fromkeys(names, "mine"))
    monkeypatch.chdir(tmp_path)
    notebook = next(path for path in course_notebooks() if path.name.startswith("16"))
    Path("cells.py").write_text("\n".join(cell_sources(notebook.read_bytes(), "code")), "utf-8")
    runpy.run_path("cells.py")
    left = {n: c for n, c in files(tmp_path / "handouts").items() if not n.startswith("demo/")}
    assert left == dict.fromkeys(names, b"mine")


@pytest.mark.slow
def test_an_edit_to_the_site_is_kept_or_put_where_it_is_not_published(build, tmp_path, capsys):
    folder, out = tmp_path / "notebooks", tmp_path / "out"
    write_files(
        folder, {f"data/{name}.txt": "first" for name in ("changed", "withdrawn", "untouched")}
    )
    write_notebook(folder / "a.ipynb", prose="# A")
    assert build() == 0
    write_files(
        out,
        {"site.css": "my styles", "data/changed.txt": "my edit", "data/withdrawn.txt": "secret"},
    )
    shutil.rmtree(folder / "data")
    write_files(folder, {"data/changed.txt": "second"})
    assert build() == 0
    said = capsys.readouterr().out
    assert "Kept your edited site.css" in said and "them: data/changed.txt" in said
    assert build() == 0
    assert (out / "site.css").read_text() == "my styles"
    assert files(out / "data") == {"changed.txt": b"second"}
    assert files(tmp_path / "out.set-aside") == {
        ".gitignore": b"*\n",
        "1/data/changed.txt": b"my edit",
        "1/data/withdrawn.txt": b"secret",
    }


def test_a_site_of_a_later_format_is_left_alone(build, tmp_path, capsys):
    write_files(tmp_path / "out", {".graphgames-site.json": json.dumps({"format": 3})})
    assert build() == 1 and "A newer graphgames" in capsys.readouterr().err


@pytest.mark.slow
def test_a_page_shows_what_widgets_held_and_sends_the_reader_to_the_notebook(build, tmp_path):
    path = tmp_path / "notebooks/a.ipynb"
    write_notebook(
        path,
        "import ipywidgets as w\nprint(1000 + 1)\nw.interact(lambda n=6: n * 7);",
        "box = w.Output()\nwith box:\n    print(2000 + 2)\nw.VBox([w.Button(), box])",
        "box.append_stdout(str(3000 + 3))",
        prose="**Try it.** Move the slider.",
    )
    notebook = nbformat.read(path, 4)
    advice = nbformat.v4.new_markdown_cell("Run me.", metadata={"tags": ["notebook-only"]})
    notebook.cells.append(advice)
    nbformat.write(notebook, path)
    assert build() == 0
    page = (tmp_path / "out/a.html").read_text("utf-8")
    assert all(shown in page for shown in ("1001", "<pre>42</pre>", "2002", "3003"))
    assert "Try it in the notebook itself." in page and "The controls for this picture" in page
    assert "Run me." not in page and "Run me." in (tmp_path / "out/download/a.ipynb").read_text()


MARKED = 'def f():\n    # BEGIN SOLUTION\n    return "SEC" + "RET"\n    # END SOLUTION\n'


@pytest.mark.slow
def test_an_animation_shows_a_modules_code_only_if_that_is_included(build, tmp_path, capsys):
    cell = "import graphgames as gg\nfrom model import f\ngg.animate(f, 2)"
    module = "def f(n):\n    return n and f(n - 1)"
    write_files(tmp_path / "notebooks", {"a.ipynb": notebook_text(cell), "model.py": module})
    assert build() == 0 and b"data-gg-id" not in files(tmp_path / "out")["a.html"]
    assert "--include model.py" in capsys.readouterr().out
    assert build("--include", "model.py") == 0
    assert b"data-gg-id" in files(tmp_path / "out")["a.html"]


@pytest.mark.slow
def test_a_site_runs_the_students_copy_so_nothing_comes_from_a_solution(build, tmp_path, capsys):
    cells = [
        text_cell("# BEGIN QUESTION", "raw"),
        text_cell("![](made.svg) <details><summary>Answer</summary>folded</details>"),
        "import hw\nprint(hw.f().lower())",
        MARKED,
        "open('made.svg', 'w').write(f'{f()} {hw.f()}')",
        "print(open('q1/marks.csv').readlines()[1])",
        "print(len(f()))",
        "6 * 7",
        "open('w3.html').read()[-6:]",
        "import hw_solution, inspect\nprint(inspect.getsource(hw_solution))",
    ]
    marks = {"q1/.marked/x": "", "q1/marks.csv": "student\nSECRET"}
    others = {"hw.py": MARKED, "unused.py": "# BEGIN SOLUTION", "w3.html": f"{SIGN} SECRET"}
    others["hw_solution.py"] = "SECRET = 1"
    write_files(tmp_path / "notebooks", {"a.ipynb": notebook_text(*cells)} | others | marks)
    assert build("--include", "hw.py") == 0
    site = files(tmp_path / "out")
    assert not [name for name in site if re.search(rb'(?i)secret|"RET', site[name])]
    assert site["made.svg"] == b"None None" and b"def f()" in site["hw.py"]
    assert b"<pre>42</pre>" in site["a.html"] and b"folded" in site["a.html"]
    said = capsys.readouterr().out
    assert "show no output: 3, 6, 7, 9 and 10." in said and "add --no-solutions" in said


@pytest.mark.slow
def test_the_build_stops_at_a_cell_that_would_change_a_real_file(build, tmp_path, capsys):
    real = tmp_path / "exam.tex"
    real.write_text("mine")
    code = f"try:\n    open({str(real)!r}, 'w')\nexcept OSError:\n    pass"
    harmless = "import tempfile, matplotlib.pyplot\ntempfile.mkdtemp()\n!echo hello"
    cells = [harmless, MARKED, code_cell(code, {"tags": ["raises-exception"]})]
    write_files(tmp_path / "notebooks", {"a.ipynb": notebook_text(*cells)})
    assert build() == 1 and real.read_text() == "mine" and not (tmp_path / "out").exists()
    assert f'a.ipynb, cell 3 ("try:"): it would change {real}' in capsys.readouterr().err


CHANGES = """
open(file, "a")
open(file, "r+")
Path(file).write_text("")
os.open(file, os.O_RDONLY | os.O_TRUNC)
open(folder + "/new.txt", "x")
open("link", "w")
open("folder_link/real.txt", "w")
os.remove(file)
os.remove("folder_link/real.txt")
os.rename(file, "taken")
os.replace("own.txt", file)
os.truncate(file, 0)
os.chmod(file, 0)
os.utime(file)
os.link(file, "second_name")
os.symlink("own.txt", folder + "/new")
os.mkdir(folder + "/new")
os.rmdir(folder + "/empty")
shutil.rmtree(folder)
shutil.copy("own.txt", file)
shutil.move(file, "taken")
sqlite3.connect(folder + "/real.db").execute("drop table t")
sqlite3.connect(f"file:{folder}/real.db?mode=rw", uri=True)
os.chdir(folder); open("real.txt", "w")
"""
HARMLESS = """
open(file).read(); open(os.devnull, "w"); os.makedirs(folder, exist_ok=True)
shutil.copytree(folder, "copy"); shutil.rmtree("copy"); os.remove("link")
sqlite3.connect(":memory:"); sqlite3.connect("own.db")
sqlite3.connect(f"file:{folder}/real.db?mode=ro", uri=True).execute("select * from t")
"""
TRIAL = """
import os, runpy, shutil, sqlite3, sys
from pathlib import Path
guard, folder, changes, harmless = sys.argv[1:]
file, start = folder + "/real.txt", os.getcwd()
runpy.run_path(guard)["install"](start + "/log", [start])
for change in changes.strip().splitlines():
    try:
        exec(change)
        print("Allowed:", change)
    except PermissionError:
        os.chdir(start)
exec(harmless)
"""


def test_the_guard_refuses_each_way_of_changing_a_real_file(tmp_path):
    real, scratch = tmp_path / "real", tmp_path / "scratch"
    write_files(tmp_path, {"real/real.txt": "mine", "scratch/own.txt": ""})
    (real / "empty").mkdir()
    with closing(sqlite3.connect(real / "real.db")) as database:
        database.execute("create table t (x)")
    (scratch / "link").symlink_to(real / "real.txt")
    (scratch / "folder_link").symlink_to(real)
    before = files(real)
    command = [sys.executable, "-c", TRIAL, guard.__file__, real, CHANGES, HARMLESS]
    trial = subprocess.run(command, cwd=scratch, capture_output=True, text=True, timeout=60)
    assert (trial.stdout, trial.stderr) == ("", "") and files(real) == before
