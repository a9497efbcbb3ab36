"""Whose file is whose, which file is marked, and how it is read and run."""

import io
import shutil
import subprocess
import sys
import zipfile
from textwrap import indent

import pytest

from graphgames.teach.marking import submissions
from tests.test_marking import by_student, command, files_of, mark, notebook, verdicts, write


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("doe_101_9001_hw.py doe_LATE_101_9002_b.py", {("doe", "101"): "hw.py b.py"}),
        ("doe_101_9001_a.py doe_102_9002_a.py", {("doe", "101"): "a.py", ("doe", "102"): "a.py"}),
        ("doe_101_9001_20231234_hw.py", {("doe", "101"): "20231234_hw.py"}),
        ("doe_7_9001_hw.py", {("doe", "7"): "hw.py"}),
        ("doe_101_text.html", {("doe", "101"): "text.html"}),
        ("doe_101_999_hw.py doe_101_1000_hw-1.py", {("doe", "101"): "hw-1.py"}),
        ("doe_101_9001_lab-1.py doe_101_9002_lab-2.py", {("doe", "101"): "lab-1.py lab-2.py"}),
        (
            "team_1_101_9001_hw.py team_2_LATE_102_9002_hw.py a_team3_103_9003_hw.py",
            {("team_1", "101"): "hw.py", ("team_2", "102"): "hw.py", ("a_team3", "103"): "hw.py"},
        ),
        (
            "anon_aB3xZ_9001_a.py LATE_anon_aB3xZ_9002_b.py anon_12345_9005_1_2026_c.py",
            {("anon_aB3xZ", ""): "a.py b.py", ("anon_12345", ""): "1_2026_c.py"},
        ),
        (
            "Doe_11_assignsubmission_file/a.py Doe_12_assignsubmission_file_a.py",
            {("Doe", "11"): "a.py", ("Doe", "12"): "a.py"},
        ),
        (
            "monday/doe_101_9001_a.py monday/roe_102_9002_a.py",
            {("doe", "101"): "a.py", ("roe", "102"): "a.py"},
        ),
        (
            "ann/hw.py ann/helper.py ann/env/pyvenv.cfg ann/env/x.py",
            {("ann", ""): "helper.py hw.py"},
        ),
        ("ann.py ann/ann.py", {("ann", ""): "ann.py in/ann.py"}),
    ],
)
def test_files_go_to_the_student_whom_their_names_give(names, expected, tmp_path):
    folder = write(tmp_path / "in", dict.fromkeys(names.split(), ""))
    found = submissions.class_submissions(folder, tmp_path, [])
    assert {(each.student, each.id): " ".join(each.files) for each in found} == expected


@pytest.mark.parametrize(
    "names",
    [
        "ann_477_2026_hw.py bob_477_2026_hw.py",
        "ann_477_2025_hw.py bob_477_2026_hw.py",
        "hw_3_2026_ann.py hw_3_2026_bob.py",
        "ann.lee.py ann.roe.py",
    ],
)
def test_names_that_only_look_like_canvass_are_different_students(names, tmp_path):
    write(tmp_path / "in/week3", dict.fromkeys(names.split(), ""))
    archive = tmp_path / shutil.make_archive(tmp_path / "all", "zip", tmp_path / "in")
    found = submissions.class_submissions(archive, tmp_path / "spare", [])
    assert [f"{each.student}.py" for each in found] == names.split()
    assert not any(each.is_from_canvas for each in found)


REFERENCE = """import graphgames as gg
from helpers import step
def total(n):
    so_far = 0
    for i in range(n):
        so_far += step(i)  # say: {so_far}
    return so_far
total = gg.topic(total, 60)
"""
STEP = "def step(i):\n    return i * i\n"
WRONG_STEP = "def step(i):\n    return 7\n"
RIGHT = "def total(n):\n    return sum(i * i for i in range(n))\n"
WRONG = RIGHT.replace("i * i", "i")
STUB = "def total(n):\n    raise NotImplementedError\n"


def using(statement, call="step"):
    return f"{statement}\ndef total(n):\n    return sum({call}(i) for i in range(n))\n"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


OWN_MODULES = {
    "own-helper": ("passed", {"/hw.py": using("from helpers import step"), "/helpers.py": STEP}),
    "wrong-helper": (
        "failed",
        {"/hw.py": using("from helpers import step"), "/helpers.py": WRONG_STEP},
    ),
    "no-helper": ("failed?", {"/hw.py": using("from helpers import step")}),
    "queue": ("passed", {"/hw.py": using("import queue", "queue.step"), "/queue.py": STEP}),
    "library": (
        "passed",
        {"/hw.py": using("from json import step"), "/json.py": STEP, "/html.py": "1 / 0"},
    ),
    "package": (
        "passed",
        {
            "/hw.py": using("import tools.maths", "tools.maths.step"),
            "/tools/maths.py": "from .deep import step",
            "/tools/deep.py": STEP,
        },
    ),
    "data-folder": (
        "passed",
        {
            "/hw.py": using("from operator import mul\nstep = lambda i: mul(i, i)"),
            "/operator/a": "",
        },
    ),
    "search-path": (
        "passed",
        {
            "/hw.py": using("import sys\nsys.path.insert(0, 'lib')\nfrom mine import step"),
            "/lib/mine.py": STEP,
        },
    ),
}
READING = {
    "skipped-cell": ("passed", {".ipynb": notebook(RIGHT, f"%%script false\n{WRONG}")}),
    "indented": ("passed", {".ipynb": notebook(indent(RIGHT, "    "))}),
    "modulo": ("passed", {".ipynb": notebook("!ls\n" + RIGHT.replace("i * i", "i * i\n%10**99"))}),
    "gbk": ("passed", {".py": f"# coding: gbk\n{RIGHT.replace('(n)', '(个数)')}".encode("gbk")}),
    "windows": ("passed", {".py": RIGHT.replace("\n", "\r\n").encode("utf-8-sig")}),
    "form-feed": ("passed", {".py": f"\f\nprint 'old'\n\f\n{RIGHT}"}),
    "undeclared": ("could not call?", {".py": f"{RIGHT}# é".encode("cp1252")}),
    "stray-break": ("failed", {".py": f"{RIGHT}    break\n"}),
    "half-read": ("failed?", {".py": "def total(n):\n    t = n + 1\nfor in:\n    return t\n"}),
    "other-cell": ("failed", {".ipynb": notebook(WRONG, "answer = ")}),
    "broken-helper": ("failed?", {".ipynb": notebook(STEP.replace(":", ""), using(""))}),
    "broken-again": ("passed?", {".ipynb": notebook(RIGHT, RIGHT.replace(":", ""))}),
    "stub-again": ("not started?", {".ipynb": notebook(RIGHT, STUB)}),
    "set-up": (
        "passed",
        {
            ".py": using(
                "P = 1\ndef prepare():\n    global P\n    P = 2\nprepare()\n"
                "def main():\n    global P\n    P = total(int(input()))\nmain()",
                "(lambda i: i**P)",
            )
        },
    ),
}
CHOOSING = {
    "template": ("passed", {"/hw.py": RIGHT, "/template.py": "def total(n):\n    return -1\n"}),
    "as-text": ("not started?", {"/hw.py": STUB, "/hw.py.txt": RIGHT}),
    "alias": ("passed", {"/hw.py": f"{RIGHT.replace('total', 'f')}total = f", "/z.py": STUB}),
    "export": ("passed", {"/hw.py": f"# Exported\n{RIGHT}", "/hw.ipynb": notebook(RIGHT)}),
    "two-files": ("failed?", {"/hw.py": RIGHT, "/hw_old.py": WRONG}),
    "two-zips": ("failed?", {"/a.zip": zipped({"f.py": RIGHT}), "/b.zip": zipped({"f.py": WRONG})}),
    "again": ("passed", {"_1_9011_hw.py": WRONG, "_1_9012_hw-1.py": RIGHT}),
    "thrice": ("passed", {"_2_9021_hw-9.py": WRONG, "_2_9022_hw-10.py": RIGHT}),
    "broke-it": ("failed", {"_3_9031_hw-1.py": RIGHT, "_3_9032_hw-2.py": RIGHT.replace(":", "")}),
    "renamed": ("passed?", {"_4_9041_solution.py": WRONG, "_4_9042_final.py": RIGHT}),
    "labs": ("passed?", {"_5_9051_lab-1.py": RIGHT, "_5_9052_lab-2.py": STEP}),
    "new-helper": (
        "passed",
        {
            "_6_9061_hw.py": using("from mine import step"),
            "_6_9062_mine-1.py": WRONG_STEP,
            "_6_9063_mine-2.py": STEP,
        },
    ),
    "new-zip": (
        "passed",
        {"_7_9071_hw-1.zip": zipped({"f.py": WRONG}), "_7_9072_hw-2.zip": zipped({"f.py": RIGHT})},
    ),
}


def reference_in(top):
    write(top, {"ref/ref.py": REFERENCE, "ref/helpers.py": STEP})
    return "--like", f"{top / 'ref/ref.py'}:total"


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    top = tmp_path_factory.mktemp("class")
    mark(
        write(top / "in", files_of(OWN_MODULES | READING | CHOOSING)),
        top / "out",
        *reference_in(top),
    )
    return verdicts(top / "out")


def agrees(found, students):
    assert {name: found[name] for name in students} == {n: v for n, (v, _) in students.items()}


@pytest.mark.slow
def test_a_submission_has_its_own_modules_and_not_the_instructors(found):
    agrees(found, OWN_MODULES)


@pytest.mark.slow
def test_files_and_cells_are_read_as_python_and_ipython_read_them(found):
    agrees(found, READING)


@pytest.mark.slow
def test_the_newest_upload_is_marked_and_a_real_choice_goes_to_a_person(found):
    agrees(found, CHOOSING)


@pytest.mark.slow
def test_a_change_in_the_references_helper_marks_again(tmp_path):
    like = reference_in(tmp_path)
    mark(write(tmp_path / "in", {"ann.py": WRONG, "bob.py": RIGHT}), tmp_path / "out", *like)
    before = (tmp_path / "out/marks.csv").read_bytes()
    write(tmp_path, {"ref/helpers.py": STEP.replace("i * i", "i + 0")})
    (tmp_path / "in/bob.py").unlink()
    mark(tmp_path / "in", tmp_path / "out", *like)
    assert verdicts(tmp_path / "out") == {"ann": "passed", "bob": "passed?"}
    assert (tmp_path / "out/marks-old-1.csv").read_bytes() == before


@pytest.mark.slow
def test_code_that_uses_hashes_or_chance_gets_the_same_mark_each_time(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    code = "import random\nR = random.random()\ndef total(n):\n    raise ValueError(hash('A'), R)"
    folder, like = write(tmp_path / "in", {"ann.py": code}), reference_in(tmp_path)
    for name in "ab":
        mark(folder, tmp_path / name, *like)
    first, second = (by_student(tmp_path / name) for name in "ab")
    assert first == second and "ValueError" in first["ann"]["message"]


@pytest.mark.slow
def test_workers_that_are_spawned_as_on_windows_give_the_same_verdicts(tmp_path):
    script = """import multiprocessing, sys
from graphgames.teach.command import main
from graphgames.teach.marking import workers
workers._CONTEXT = multiprocessing.get_context("spawn")
sys.exit(main(sys.argv[1:]))"""
    students = {name: OWN_MODULES[name] for name in ("queue", "wrong-helper")}
    folder = write(tmp_path / "in", files_of(students))
    words = command(folder, "-o", tmp_path / "out", *reference_in(tmp_path))[3:]
    subprocess.run([sys.executable, "-c", script, *words], check=True)
    agrees(verdicts(tmp_path / "out"), students)
