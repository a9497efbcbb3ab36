"""Folders that a release wrote, edited by their owner and then handed to today's commands."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from graphgames.teach import command as cli
from graphgames.teach.course_folder import course_notebooks
from tests.support import files

RELEASED = Path(__file__).with_name("released")


@pytest.fixture(autouse=True)
def released_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.unpack_archive(RELEASED / "course-1.zip", "course")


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


@pytest.mark.slow
def test_site_puts_edits_aside_although_format_1_has_no_digests(capsys):
    shutil.unpack_archive(RELEASED / "site-1.zip", "site")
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


@pytest.mark.slow
def test_site_tells_edited_files_from_its_own_by_the_digests_of_format_2():
    shutil.unpack_archive(RELEASED / "site-2.zip", "site")
    page = edit("site/01_nim_graph.html", b"Nim", b"Withdrawn")
    Path("course/01_nim_graph.ipynb").unlink()
    edit("course/00_start.ipynb", b"6 * 7", b"6 * 9")
    assert cli.main(["site", "site", "--notebooks", "course"]) == 0
    site = files(Path("site"))
    assert files(Path("site.set-aside/1")) == {"01_nim_graph.html": page}
    assert b"<pre>54</pre>" in site["index.html"] and "download/01_nim_graph.ipynb" not in site


@pytest.mark.slow
def test_mark_marks_released_submissions_again_and_keeps_the_old_table(capsys):
    shutil.unpack_archive(RELEASED / "marks-1.zip")
    table = edit("marks/marks.csv", b"0.11", b"0.5")
    command = "mark class --function letters --like subsets -o marks"
    for news in "Marking 2 submissions.", "Marking 0 submissions, and keeping 2":
        assert cli.main(command.split()) == 0 and news in capsys.readouterr().out
        rows = csv.DictReader(Path("marks/marks.csv").read_text("utf-8-sig").splitlines())
        assert [(row["student"], row["verdict"], row["override"]) for row in rows] == [
            ("right", "passed", ""),
            ("wrong", "failed", ""),
        ]
        assert [file.read_bytes() for file in Path("marks").glob("marks-*.csv")] == [table]
