"""`graphgames lab` never overwrites a user's work."""

import json
import os

import nbformat
import pytest

from graphgames.teach import command as cli
from graphgames.teach.course_folder import COURSE_RECORD, copy_course, course_notebooks
from tests.support import write_notebook


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Gives a way to release a version of a one-notebook course, and to copy it."""
    notebooks = [tmp_path / "a.ipynb"]
    monkeypatch.setattr("graphgames.teach.course_folder.course_notebooks", lambda: notebooks)

    def copy(release=None):
        if release:
            write_notebook(tmp_path / "a.ipynb", release)
        return " ".join(copy_course(tmp_path / "mine"))

    return copy


def says(path):
    return nbformat.read(path, 4).cells[0].source


def test_an_untouched_notebook_is_renewed_and_a_deleted_one_comes_back(course, tmp_path):
    assert "Copied 1 notebook" in course("one")
    assert course() == ""
    assert "Renewed a.ipynb" in course("two") and says(tmp_path / "mine/a.ipynb") == "two"
    (tmp_path / "mine/a.ipynb").unlink()
    assert "Copied" in course()


def test_a_changed_notebook_is_kept_and_a_newer_one_is_put_beside_it(course, tmp_path):
    mine, newer = tmp_path / "mine/a.ipynb", tmp_path / "mine/newer/a.ipynb"
    course("one")
    write_notebook(mine, "my notes")
    assert course() == ""
    assert "newer/a.ipynb" in course("two")
    assert (says(mine), says(newer)) == ("my notes", "two")
    write_notebook(newer, "more notes")
    assert "newer/newer/a.ipynb" in course("three")
    assert (says(mine), says(newer)) == ("my notes", "more notes")


def test_taking_the_newer_one_ends_the_notice_even_after_more_edits(course, tmp_path):
    mine = tmp_path / "mine/a.ipynb"
    course("one")
    write_notebook(mine, "my notes")
    course("two")
    (tmp_path / "mine/newer/a.ipynb").replace(mine)
    assert course() == ""
    write_notebook(mine, "notes on two")
    assert course() == ""


def test_saved_outputs_count_as_the_users_work(course, tmp_path):
    course("one")
    mine = tmp_path / "mine/a.ipynb"
    mine.write_text(
        run := mine.read_text().replace('"execution_count": null', '"execution_count": 1')
    )
    assert "Kept" in course("two") and mine.read_text() == run


@pytest.mark.parametrize("record", ["", "[1]", '{"written": 3}', None])
def test_with_no_readable_record_every_file_is_the_users(course, tmp_path, record):
    course("one")
    file = tmp_path / "mine" / COURSE_RECORD
    file.unlink() if record is None else file.write_text(record)
    assert "Kept" in course("two") and says(tmp_path / "mine/a.ipynb") == "one"
    assert json.loads(file.read_text())["format"] == 1


@pytest.mark.skipif(os.name != "posix", reason="elsewhere it starts a child")
@pytest.mark.parametrize(
    ("words", "folder"),
    [("--port 8890", "graphgames-course"), ("x --port 8890", "x"), ("--port=8890 x", "x")],
)
def test_the_command_opens_the_folder_on_loopback(words, folder, tmp_path, monkeypatch):
    def note(_program, command, _environment):
        raise SystemExit(" ".join(command))

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "execve", note)
    with pytest.raises(SystemExit, match=rf"--port.8890 --ip=127.0.0.1 .*root_dir=.*{folder}"):
        cli.main(["lab", *words.split()])
    assert len(list((tmp_path / folder).glob("*.ipynb"))) == len(course_notebooks())


def test_a_file_is_no_folder(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert cli.main(["lab", str(tmp_path / "notes")]) == 1
    assert "is a file" in capsys.readouterr().err
