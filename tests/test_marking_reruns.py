"""No run loses a mark or a correction, whatever the instructor or the machine does meanwhile."""

import csv
import io
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from graphgames.teach.command import main
from tests.support import files
from tests.test_marking import by_student, command, notebook, rows, soup, verdicts, write

RIGHT = """def subsets(letters):
    found = [""]
    for letter in letters:
        found += [subset + letter for subset in found]
    return found
"""
WRONG = "def subsets(letters:\n"
ENDLESS = "def subsets(letters):\n    return sum(range(10**15))\n"  # no line of it can be counted
WORDS = ["in", "--like", "subsets", "-o", "out"]
TABLE = Path("out/marks.csv")
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals or limits")


def run(*words):
    return main(["mark", *WORDS, "--seconds=600", *words])


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    top = tmp_path_factory.mktemp("first")
    students = {
        "doe_101_9001_hw.py": WRONG,
        "zoë李_102_9002_hw.py": RIGHT,
        "roe_103_9003_a.pdf": "",
    }
    write(top / "in", students)
    subprocess.run(command(*WORDS, "--points", "10"), cwd=top, check=True)
    return top


@pytest.fixture(autouse=True)
def marked_class(first_run, tmp_path, monkeypatch):
    """Give each test a copy of a class of three, with one pass, one failure and one for review."""
    monkeypatch.chdir(shutil.copytree(first_run, tmp_path / "class"))


def save(table, delimiter=",", encoding="utf-8-sig", above=""):
    writer = csv.DictWriter(text := io.StringIO(), list(table[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(table)
    TABLE.write_bytes((above + text.getvalue()).encode(encoding, errors="replace"))


def typed(student, /, **cells):
    return [row | cells if row["student"] == student else row for row in rows(TABLE)]


def gradebook():
    return {row["ID"]: float(row["subsets"]) for row in rows("out/canvas.csv")[1:]}


def copies():
    return {file.name: file.read_bytes() for file in Path("out").glob("marks-*.csv")}


@pytest.mark.slow
def test_an_override_is_kept_whatever_happens_to_the_files(capsys):
    assert gradebook() == {"101": 0, "102": 10}
    save(typed("roe", override="0.8"))
    write(Path("in"), {"poe_104_9004_hw.py": RIGHT})
    assert run() == 0 and "Marking 1 submission, and keeping 3" in capsys.readouterr().out
    assert gradebook() == {"101": 0, "102": 10, "103": 8, "104": 10}
    assert "Score: 80%" in soup("out/students/roe.html").text and not copies()

    shutil.rmtree("in")
    write(Path("in"), {"roe_103_9010_hw.py": RIGHT})
    assert run() == 0 and "files have changed" in by_student("out")["roe"]["review"]
    assert verdicts("out")["roe"] == "passed?" and by_student("out")["roe"]["override"] == "0.8"
    assert gradebook() == {"101": 0, "102": 10, "103": 8, "104": 10}

    TABLE.unlink()
    assert run("--lenient") == 0 and gradebook() == {"103": 8}
    assert verdicts("out")["poe"] == "passed?"


@pytest.mark.slow
def test_an_override_of_0_counts_and_one_that_is_removed_is_kept_aside():
    save(typed("zoë李", override="0"))
    assert run() == 0 and gradebook()["102"] == 0
    before = TABLE.read_bytes()
    save(typed("zoë李", override=""))
    assert run() == 0 and gradebook()["102"] == 10 and before in copies().values()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*not Unicode")
@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("0,8", {"delimiter": ";", "encoding": "cp1252"}),
        ("80%", {"delimiter": "\t", "encoding": "utf-16"}),
        ("80,0\xa0%", {"delimiter": ";", "above": "sep=;\nWeek 3\n\n"}),
        (" .8 ", {"encoding": "gb18030"}),
    ],
)
def test_a_table_may_be_saved_as_any_spreadsheet_saves_it(text, options):
    table = typed("zoë李", override=text)[::-1]
    save([{title.capitalize() if title in ("override", "key") else title: cell
           for title, cell in sorted(row.items())} for row in table], **options)  # fmt: skip
    assert run() == 0 and gradebook() == {"101": 0, "102": 8}
    assert list(by_student("out")) == ["doe", "roe", "zoë李"]


@pytest.mark.slow
def test_added_columns_and_rows_are_carried_over_and_deleted_rows_come_back():
    table = [row | {"remark": f"-2 for {row['student']}"} for row in rows(TABLE)[1:]]
    save([*table, {"id": "109", "student": "Paper, Pat", "override": "0.5"}])
    for _ in range(2):
        assert run() == 0 and gradebook() == {"101": 0, "102": 10, "109": 5}
        assert by_student("out")["roe"]["remark"] == "'-2 for roe" and not copies()


@pytest.mark.slow
def test_an_edit_that_cannot_be_carried_over_is_kept_aside(capsys):
    save([*typed("doe", message="See me.", override="0.3"), {"student": "Mean", "score": "0.33"}])
    edited = TABLE.read_bytes()
    Path("out/canvas.csv").write_text("mine")
    Path("out/marks.xlsx").touch()
    assert run() == 0 and gradebook() == {"101": 3, "102": 10}
    said = capsys.readouterr().out
    assert copies()["marks-edited-1.csv"] == edited and "marks-edited-1.csv" in said
    assert "marks.xlsx is not read" in said
    assert Path("out/canvas-edited-1.csv").read_text() == "mine"


@pytest.mark.slow
def test_overrides_survive_the_loss_of_the_hidden_folder():
    save(typed("roe", override="0.8"))
    edited = TABLE.read_bytes()
    shutil.rmtree("out/.marked")
    Path("in/roe_103_9003_a.pdf").unlink()
    assert run("--points", "10") == 0 and gradebook() == {"101": 0, "102": 10, "103": 8}
    assert edited in copies().values()


def without(column, table):
    return [{title: cell for title, cell in row.items() if title != column} for row in table]


def in_the_text(old, new):
    TABLE.write_bytes(TABLE.read_bytes().replace(old, new, 1))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda: save(typed("doe", override="8")), "line 2: the override is “8”"),
        (lambda: save(typed("doe", override="nan")), "from 0 to 1"),
        (lambda: save(typed("doe", override="08-Oct")), "from 0 to 1"),
        (lambda: save(typed("doe", score="0.8")), "Type a correction under “override”"),
        (lambda: save(typed("doe", student="roe", override="1")), "the key is doe's"),
        (lambda: save([*typed("doe", override="1"), *rows(TABLE)]), "a second row for doe"),
        (lambda: save(without("override", rows(TABLE))), "no row of titles"),
        (
            lambda: save(without("key", typed("doe", id="", student="d?e", override="1"))),
            "whose override",
        ),
        (lambda: in_the_text(b"failed,0.0,", b"failed,0.0,0,8"), "a cell too many"),
        (lambda: in_the_text(b"failed,0.0,", b'failed,0.0,"0.8'), "line 2"),
    ],
)
def test_a_correction_that_cannot_be_understood_stops_the_run(edit, message, capsys):
    edit()
    before = files(Path("out"))
    assert run() == 1 and message in capsys.readouterr().err
    assert files(Path("out")) == before


@pytest.mark.slow
def test_a_second_question_is_refused_the_same_folder(capsys):
    before = files(Path("out"))
    assert run("--function", "letters") == 1 and "another question" in capsys.readouterr().err
    assert files(Path("out")) == before


@pytest.mark.slow
def test_an_older_download_does_not_replace_a_newer_mark():
    shutil.rmtree("in")
    write(Path("in"), {"zoë李_102_8000_hw.py": WRONG})
    assert run() == 0 and gradebook() == {"101": 0, "102": 10}


@pytest.mark.slow
def test_two_rows_with_one_canvas_id_both_wait_for_a_person():
    shutil.rmtree("in")
    write(Path("in"), {"married_101_9020_hw.py": RIGHT})
    assert run() == 0 and gradebook() == {"102": 10}


@pytest.mark.slow
def test_a_stop_by_the_clock_is_no_mark_and_spares_the_earlier_one(monkeypatch, capsys):
    assert run() == 0
    monkeypatch.setattr("graphgames.teach.marking.workers.SPARE_SECONDS", 0)
    write(Path("in"), {"zoë李_102_9010_hw.py": ENDLESS, "poe_104_9004_hw.py": ENDLESS})
    for _ in range(2):
        assert run("--seconds=0.2") == 0 and "Marking 2 submissions" in capsys.readouterr().out
        assert gradebook() == {"101": 0} and by_student("out")["poe"]["score"] == ""
        assert (verdicts("out")["poe"], verdicts("out")["zoë李"]) == ("not marked yet?", "passed?")


@pytest.mark.slow
@on_posix
def test_trouble_with_the_machine_is_no_zero_and_the_next_run_tries_again(tmp_path):
    import resource

    sign = tmp_path / "trouble"

    def in_trouble(line):
        start = f"(letters):\n    if letters[3:] and os.path.exists({str(sign)!r}): {line}"
        return "import errno, os\n" + RIGHT.replace("(letters):", start)

    students = {
        "big.ipynb": notebook(RIGHT, "#" * 900_000),
        "killed.py": in_trouble("os.kill(os.getpid(), 9)"),
        "full.py": in_trouble("raise OSError(errno.ENOSPC, 'No space')"),
        "memory.py": in_trouble("raise MemoryError"),
    }
    write(Path("in"), students)
    sign.touch()
    small_disk = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (600_000, 600_000))
    subprocess.run(command(*WORDS), preexec_fn=small_disk, check=True)
    assert {verdicts("out")[Path(name).stem] for name in students} == {"not marked yet?"}
    sign.unlink()
    subprocess.run(command(*WORDS), check=True)
    assert {verdicts("out")[Path(name).stem] for name in students} == {"passed"}


@pytest.mark.slow
def test_a_submission_is_marked_again_once_its_package_is_installed(tmp_path, monkeypatch):
    code = (
        "import a_late_package\ndef subsets(letters):\n    return a_late_package.subsets(letters)"
    )
    write(Path("in"), {"poe_104_9004_hw.py": code})
    assert run() == 0 and "104" not in gradebook()
    monkeypatch.syspath_prepend(write(tmp_path / "site", {"a_late_package.py": RIGHT}))
    assert run() == 0 and gradebook()["104"] == 10


def start_marking(sign, code):
    """Start a run on a late submission, and return once that submission's function is running."""
    begin = f"(letters):\n    open({str(sign)!r}, 'w').close()"
    write(Path("in"), {"poe_104_9004_hw.py": code.replace("(letters):", begin)})
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's & ignores it
    marker = psutil.Popen(command(*WORDS), preexec_fn=heed)
    while not sign.exists():
        assert marker.poll() is None
        time.sleep(0.02)
    return marker


@pytest.mark.slow
@on_posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_the_old_tables_and_ends_the_workers(number, tmp_path):
    save(typed("doe", override="0.8"))
    before = TABLE.read_bytes(), Path("out/canvas.csv").read_bytes()
    marker = start_marking(tmp_path / "running", ENDLESS)
    workers = marker.children()
    marker.send_signal(number)
    assert marker.wait() == 130 and workers and not any(w.is_running() for w in workers)
    assert (TABLE.read_bytes(), Path("out/canvas.csv").read_bytes()) == before
    write(Path("in"), {"poe_104_9004_hw.py": RIGHT})
    assert run() == 0 and gradebook() == {"101": 8, "102": 10, "104": 10}


@pytest.mark.slow
@on_posix
def test_an_override_that_is_saved_during_a_run_is_kept(tmp_path):
    wait = f"while not os.path.exists({str(tmp_path / 'saved')!r}): time.sleep(0.05)\n    found ="
    code = "import os, time\n" + RIGHT.replace("found =", wait)
    marker = start_marking(tmp_path / "running", code)
    save(typed("doe", override="0.8"))
    (tmp_path / "saved").touch()
    assert marker.wait() == 0 and gradebook()["101"] == 8
