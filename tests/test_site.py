"""`graphgames site`, on small notebooks. tests/browser has the real course."""

import json
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest

import graphgames as gg
from graphgames.classroom.folder import cell_sources, course_notebooks
from graphgames.classroom.handout import take_out_solutions
from graphgames.classroom.seeds import uses_worksheet
from graphgames.cli import main
from graphgames.worksheets.keys import is_key
from tests.support import files, needs, write_notebook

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
    assert files(folder) == before and "Leaving out exam.ipynb" in said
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
    assert "Removed from the earlier site: old.html." in capsys.readouterr().out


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


def write(top, contents):
    for name, content in contents.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(content)


@pytest.mark.slow
def test_cells_read_what_they_would_by_hand_and_write_only_in_a_copy(
    build, tmp_path, monkeypatch, capsys
):
    folder = tmp_path / "notebooks"
    write(tmp_path, {"exams/real.tex": "mine", "shared/in.txt": "up", "roads.txt": "York Hull"})
    write(folder, {"own.png": "mine", "env/pyvenv.cfg": "", ".git/HEAD": "", "top.txt": "A B"})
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
    assert "3 files besides the pages:\n  data/made.txt\n  made.png\n  own.png\n" in said
    assert "A cell rewrites own.png" in said


@pytest.mark.slow
def test_only_what_a_browser_would_follow_is_a_link(build, tmp_path):
    write(tmp_path / "notebooks", {f"{n}.txt": "" for n in range(7)})
    prose = (
        '<!-- <a href="0.txt">key</a> -->\n\nSee <!-- [key](1.txt) --> `<a href="2.txt">`.\n\n'
        '```\n<img src="3.txt">\n```\n\n<!--\n\n[key](4.txt)\n\n-->\n\n'
        "[yes](./5.txt#top) <A HREF=6.txt>yes</A>"
    )
    write_notebook(tmp_path / "notebooks/a.ipynb", prose=prose)
    assert build() == 0
    assert sorted(file.name for file in tmp_path.glob("out/*.txt")) == ["5.txt", "6.txt"]


@pytest.mark.slow
def test_keys_are_published_only_when_asked_for(build, tmp_path, capsys):
    data = shutil.copytree(RELEASED_WORKSHEET, tmp_path / "notebooks/data")
    sheet = gg.worksheet([gg.preorder], seed=5)
    sheet.save(tmp_path / "notebooks/notes.html", answers=True)
    sheet.save(data / "new.tex", answers=True)
    sheet.save(data / "paper.tex")
    shutil.copy(data / "new-answers/A1.pdf", data / "renamed.pdf")
    shutil.make_archive(data / "all", "zip", RELEASED_WORKSHEET)
    (data / "make.py").write_text("import graphgames as gg\ngg.worksheet([gg.dfs], seed=5)")
    code = "from IPython.display import HTML\nHTML(open('notes.html').read())"
    write_notebook(tmp_path / "notebooks/a.ipynb", code, prose="[notes](notes.html)")
    assert build("--keys") == 0
    assert {"notes.html", *(f"data/{n}" for n in files(data))} <= files(tmp_path / "out").keys()
    assert build() == 0
    site = files(tmp_path / "out")
    papers = {"exam.html", "exam.tex", "paper.tex", "paper-figures/A1.pdf"}
    assert files(tmp_path / "out/data").keys() == papers
    assert not any(b"Seed 5" in content for content in site.values())
    assert "Leaving out notes.html: it gives away" in capsys.readouterr().out


@pytest.mark.slow
def test_a_compiled_key_is_told_from_a_compiled_paper(tmp_path):
    needs(shutil.which("pdflatex"), "pdflatex")
    for name in ("key", "paper"):
        sheet = gg.worksheet([gg.preorder], seed=5, versions=2)
        sheet.save(tmp_path / f"{name}.tex", answers=name == "key")
        command = ["pdflatex", "-interaction=batchmode", name]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        assert is_key((tmp_path / f"{name}.pdf").read_bytes()) == (name == "key")


@pytest.mark.slow
def test_running_notebook_16_by_hand_spares_a_real_exam(tmp_path, monkeypatch):
    names = ["exam.html", "exam.tex", "key.html", "exam-figures/A1.pdf", "points.html"]
    write(tmp_path / "handouts", dict.fromkeys(names, "mine"))
    monkeypatch.chdir(tmp_path)
    notebook = next(path for path in course_notebooks() if path.name.startswith("16"))
    exec("\n".join(cell_sources(notebook.read_bytes(), "code")), {})
    left = {n: c for n, c in files(tmp_path / "handouts").items() if not n.startswith("demo/")}
    assert left == dict.fromkeys(names, b"mine")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("# as on the worksheet: gg.worksheet([gg.dfs])", False),
        ("print('gg.worksheet([gg.dfs])')", False),
        ("def worksheet(): pass\nworksheet()", False),
        ("book.worksheet('marks')", False),
        ("import graphgames as course\nmake = course.worksheet", True),
        ("from graphgames import *\nworksheet([dfs])", True),
        ("!ls\n%time exam = gg.worksheet([gg.dfs])", True),
        ("%%capture\ngg.worksheet([gg.dfs])", True),
    ],
)
def test_making_worksheets_goes_by_the_code(code, expected):
    assert uses_worksheet([code]) == expected


@pytest.mark.slow
def test_a_worksheet_made_through_a_helper_is_noticed(build, tmp_path, capsys):
    folder = tmp_path / "notebooks"
    write(folder, {"helper.py": "from graphgames import worksheet as make, preorder"})
    write_notebook(folder / "a.ipynb", "import helper\nhelper.make([helper.preorder], seed=987)")
    write_notebook(folder / "b.ipynb", "1  # as on the worksheet")
    assert build() == 0 and "Leaving out a.ipynb" in capsys.readouterr().out
    site = files(tmp_path / "out")
    assert "b.html" in site and not any(b"seed=987" in content for content in site.values())


@pytest.mark.slow
def test_an_edit_to_the_site_is_kept_or_put_where_it_is_not_published(build, tmp_path, capsys):
    folder, out = tmp_path / "notebooks", tmp_path / "out"
    write(folder, {f"data/{name}": "first" for name in ("changed", "withdrawn", "untouched")})
    write_notebook(folder / "a.ipynb", prose="# A")
    assert build() == 0
    write(out, {"site.css": "my styles", "data/changed": "my edit", "data/withdrawn": "secret"})
    shutil.rmtree(folder / "data")
    write(folder, {"data/changed": "second"})
    assert build() == 0
    said = capsys.readouterr().out
    assert "Kept your edited site.css" in said and "them: data/changed" in said
    assert build() == 0
    assert (out / "site.css").read_text() == "my styles"
    assert files(out / "data") == {"changed": b"second"}
    assert files(tmp_path / "out.set-aside") == {
        ".gitignore": b"*\n",
        "1/data/changed": b"my edit",
        "1/data/withdrawn": b"secret",
    }


def test_a_site_of_a_later_format_is_left_alone(build, tmp_path, capsys):
    write(tmp_path / "out", {".graphgames-site.json": json.dumps({"format": 3})})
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


@pytest.mark.parametrize(
    ("kind", "source", "tags"),
    [
        ("code", "x = 'SECRET'", ["Solution"]),
        ("code", "x = 'SECRET'  # SOLUTION", []),
        ("code", "### begin solution\nx = 'SECRET'", []),
        ("markdown", "<details><summary><b>Show answer</b></summary>SECRET</details>", []),
        ("markdown", "<details><summary>Solutions</summary>SECRET</details>", []),
        ("markdown", "Why?\n<!-- BEGIN SOLUTION -->\nSECRET\n<!-- END SOLUTION -->", []),
    ],
)
def test_a_handout_loses_solutions_however_they_are_marked(kind, source, tags):
    cell = getattr(nbformat.v4, f"new_{kind}_cell")(source, metadata={"tags": tags})
    shown = nbformat.v4.new_output("stream", text="SECRET" if kind == "code" else "")
    later = nbformat.v4.new_code_cell("print(x)", outputs=[shown])
    take_out_solutions(notebook := nbformat.v4.new_notebook(cells=[cell, later]))
    assert "SECRET" not in nbformat.writes(notebook) and notebook.cells[-1].source == "print(x)"
