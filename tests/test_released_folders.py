"""Folders that version 0.1.0 wrote, edited by their owner and then handed to today's commands.

In tests/released, a notebook's name ends in .txt so that nbval leaves it alone, and the course's
record has lost its dot so that git does not ignore it.
"""

import json
import shutil
from pathlib import Path

import pytest

from graphgames import cli
from graphgames.classroom.folder import course_notebooks
from tests.test_site import files

RELEASED = Path(__file__).with_name("released")


@pytest.fixture(autouse=True)
def released_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("course", "site"):
        shutil.copytree(RELEASED / name, name)
    for notebook in list(tmp_path.rglob("*.ipynb.txt")):
        notebook.rename(notebook.with_suffix(""))
    Path("course/graphgames.json").rename("course/.graphgames.json")


def edit(name, old, new):
    file = Path(name)
    assert old in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old, new))
    return file.read_bytes()


def test_lab_keeps_the_edited_notebook_and_renews_the_other(monkeypatch, capsys):
    monkeypatch.setattr(cli, "open_lab", lambda *_: 0)
    mine = edit("course/01_nim_graph.ipynb", b"1 + 1", b"my_notes = 2")
    assert cli.main(["lab", "course"]) == 0
    now, today = files(Path("course")), {p.name: p.read_bytes() for p in course_notebooks()}
    assert now["01_nim_graph.ipynb"] == mine
    assert now["newer/01_nim_graph.ipynb"] == today["01_nim_graph.ipynb"]
    assert now["00_start.ipynb"] == today["00_start.ipynb"]
    assert "Kept your 01_nim_graph.ipynb" in capsys.readouterr().out


def test_site_puts_edits_aside_although_the_record_has_no_digests(capsys):
    styles = edit("site/site.css", b"17px", b"23px")
    page = edit("site/01_nim_graph.html", b"Nim", b"Withdrawn")
    Path("course/01_nim_graph.ipynb").unlink()
    Path("site/CNAME").write_text("mine")
    assert cli.main(["site", "site", "--notebooks", "course"]) == 0
    site, aside = files(Path("site")), files(Path("site.set-aside/1"))
    assert (aside["site.css"], aside["01_nim_graph.html"]) == (styles, page)
    assert site["CNAME"] == b"mine" and b"<pre>42</pre>" in site["index.html"]
    assert not any(b"Withdrawn" in content for content in site.values())
    assert json.loads(site[".graphgames-site.json"])["format"] == 2
    said = capsys.readouterr().out
    assert "site.set-aside" in said and "site.css" in said


def test_the_released_notebooks_00_and_16_are_published_safely():
    for name in ("00_start.ipynb", "16_for_instructors.ipynb"):
        shutil.copy(RELEASED / f"{name}.txt", f"course/{name}")
    Path("course/01_nim_graph.ipynb").unlink()
    Path("course/handouts").mkdir()
    for name in ("exam.tex", "key.html"):
        Path("course/handouts", name).write_text("my real one")
    before = files(Path("course"))
    assert cli.main(["site", "fresh", "--notebooks", "course"]) == 0
    site = files(Path("fresh"))
    assert files(Path("course")) == before and b"Run All Cells" not in site["index.html"]
    assert b"Name:" in site["16_for_instructors.html"]  # the paper is no secret
    assert not any(b"Seed 7" in content for content in site.values())
