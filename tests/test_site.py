"""`graphgames site`, on small notebooks. tests/browser has the real course."""

import pytest

from graphgames.cli import main
from tests.support import write_notebook


@pytest.fixture
def build(tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path)
    return lambda: main(["site", "out"])


def files(folder):
    return {
        f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*") if f.is_file()
    }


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
