"""What `site` and `handout` keep back. Both use one selection, so most of these need no kernel.

Each leak is a folder as a hurried instructor might leave it. SECRET is what students must not see.
"""

import base64
import gzip
import json
import shlex
import shutil
from pathlib import Path

import pytest

from graphgames.teach.command import main
from graphgames.teach.course_folder import cells_digest, course_notebooks
from graphgames.teach.papers.paper import SIGN
from graphgames.teach.publishing.contents import is_unedited_example, makes_a_paper, reachable_code
from tests.support import code_cell, files, notebook_text, text_cell, write_files

RELEASED = Path(__file__).with_name("released")
KEY = f"<html><!-- {SIGN} -->SECRET</html>"
MARKED = 'def f():\n    ### BEGIN SOLUTION\n    return "SECRET"\n    ### END SOLUTION\n'
HELPER = "import graphgames as gg\ndef make(seed):\n    return gg.worksheet([gg.dfs], seed=seed)\n"
MARKS = "id,student,verdict,score\n1,SECRET,passed,1.0\n"
EXAM = "import graphgames as gg\ngg.worksheet([gg.dfs], seed=42)  # SECRET"


def a(*cells, **metadata):
    return {"a.ipynb": notebook_text(*cells, **metadata)}


def linking(name, content="SECRET"):
    return a(text_cell(f"See [this](<{name}>).")) | {name: content}


def showing(code, data):
    output = {"output_type": "display_data", "data": data, "metadata": {}}
    return code_cell(code, outputs=[output])


@pytest.fixture
def hand_out(tmp_path, monkeypatch, capsys):
    """Write files to the course and hand it out. Return what students get, and what was said."""
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path / "course", {"z.ipynb": notebook_text("1")})

    def run(contents, options="", status=0):
        write_files(tmp_path / "course", contents)
        assert main(["handout", "out", "--notebooks", "course", *shlex.split(options)]) == status
        published = files(tmp_path / "out")
        published.pop(".graphgames-handout.json", None)
        return published, "".join(capsys.readouterr())

    return run


PICTURE = base64.b64encode(f"\x89PNG {SIGN} SECRET".encode()).decode()
LEAKS = {
    "a key printed to PDF, in data": ({"data/midterm.pdf": "%PDF SECRET"}, ""),
    "a linked PDF in capitals": (linking("MIDTERM.PDF"), ""),
    "a linked key": (linking("week3.html", KEY), ""),
    "a key, with every page included": (linking("week3.html", KEY), "--include '*.html'"),
    "a key that is named outright": ({"week3.html": KEY}, "--include week3.html"),
    "a key in a hidden folder": ({".old/a.html": KEY}, "--include .old"),
    "a key renamed as text": ({"data/notes.txt": KEY}, ""),
    "a gzipped key": ({"data/a.html.gz": gzip.compress(KEY.encode(), 0)}, ""),
    "a screenshot of the key": ({"data/Midterm Key.png": "SECRET"}, ""),
    "a printed key, with every PDF included": ({"data/exam-key.pdf": "SECRET"}, "--include *.pdf"),
    "a saved paper": ({"data/exam-7K3F.paper": f'["{SIGN}", "SECRET"]'}, "--include data"),
    "an archive": ({"data/all.zip": "PK SECRET"}, ""),
    "an editor's backup": ({"data/roads.txt~": "SECRET", "data/hw.py.bak": MARKED}, ""),
    "typed answers in data": ({"data/hw1Answers.txt": "SECRET"}, ""),
    "the code of a module that is kept back": (
        a(showing("import model", {"text/html": "SECRET"})) | {"model.py": "x = 1"},
        "",
    ),
    "the code of a notebook that is kept back": (
        a(showing("%run _model.ipynb", {"text/html": "SECRET"}))
        | {"_model.ipynb": notebook_text("x = 1")},
        "",
    ),
    "a key that a cell shows": (a(showing("page", {"text/html": KEY})), ""),
    "a key's figure that a cell shows": (a(showing("figure", {"image/png": PICTURE})), ""),
    "a part of a key that a cell read": (
        a(showing("open('w3.html').read()[-20:]", {"text/plain": "SECRET"})) | {"w3.html": KEY},
        "",
    ),
    "a key that was pasted into a cell": (a(text_cell(KEY)), ""),
    "a key in a widget's state": (a("1", widgets={"state": {"value": "SECRET"}}), ""),
    "an exam": (a(EXAM), "--include '*'"),
    "an exam, when keys are published": (a(EXAM), "--keys"),
    "an exam with a typo": (a(f"{EXAM}\nsave("), ""),
    "an exam that was commented out": (a("# gg.worksheet([gg.dfs],\n#   seed=42)  SECRET"), ""),
    "an exam in a raw cell": (a(text_cell(EXAM, "raw")), ""),
    "an exam that is read back": (a("gg.read_worksheet('SECRET.paper').problems"), ""),
    "a problem of one's own": (a("gg.problem(gg.dfs, SECRET).answers"), ""),
    "an exam made by a helper": (a("import exams\nexams.make(SECRET)") | {"exams.py": HELPER}, ""),
    "an exam made by a helper's helper": (
        a("from kit import make\nmake(SECRET)")
        | {"kit/__init__.py": "from .inner import make", "kit/inner.py": HELPER},
        "",
    ),
    "an exam made by a helper on sys.path": (
        a("sys.path.append('../lib')\nimport exams\nSECRET") | {"../lib/exams.py": HELPER},
        "",
    ),
    "an exam made by %run": (a("%run exams\nmake(SECRET)") | {"exams.py": HELPER}, ""),
    "an exam made by a shell command": (a("!python exams.py SECRET") | {"exams.py": HELPER}, ""),
    "a script that makes the exam": ({"make.py": EXAM}, "--include '*.py'"),
    "an exam's checkpoint": ({"data/.ipynb_checkpoints/x.txt": "SECRET"}, "--include '**'"),
    "a solved copy of a notebook": ({"HW1_Solutions.ipynb": notebook_text("SECRET")}, ""),
    "a draft, with all included": ({"_draft.ipynb": notebook_text("SECRET")}, "--include '*'"),
    "a hidden file, with all included": ({".env": "SECRET"}, "--include '*'"),
    "a solved notebook in data": ({"data/b.ipynb": notebook_text(MARKED)}, "--include data"),
    "a solved notebook in capitals": ({"B.IPYNB": notebook_text(MARKED)}, "--include '*'"),
    "a starter script": (linking("start.py", MARKED), "--include start.py"),
    "a starter from Windows": ({"s.py": "\ufeff" + MARKED.replace("\n", "\r\n")}, "--include s.py"),
    "a starter in Java": (
        {"A.java": "// BEGIN SOLUTION\nSECRET\n// END SOLUTION\n"},
        "--include A.java",
    ),
    "a sheet in Markdown": (
        {"hw.md": "<details><summary>Answer</summary>SECRET</details>"},
        "--include hw.md",
    ),
    "a picture that only the solution shows": (
        a(text_cell("<details><summary>Solution</summary>\n\n![](data/tree.png)\n</details>"))
        | {"data/tree.png": "SECRET"},
        "",
    ),
    "a picture that a solution's code shows": (
        a("Image('data/tree.png')  # SOLUTION") | {"data/tree.png": "SECRET"},
        "",
    ),
    "a file that the solution wrote when it was run by hand": (
        a("open('data/out.txt', 'w').write(best)  # SOLUTION") | {"data/out.txt": "SECRET"},
        "",
    ),
    "the result of a solution, in an earlier cell": (
        a(showing("f()", {"text/plain": "SECRET"}), MARKED),
        "",
    ),
    "the result of a solution that is imported": (
        a(showing("from hw import f\nf()", {"text/plain": "SECRET"})) | {"hw.py": MARKED},
        "",
    ),
    "the result of a solution in another notebook": (
        a(showing("%run b.ipynb\nf()", {"text/plain": "SECRET"}))
        | {"b.ipynb": notebook_text(code_cell("SECRET", {"tags": ["solution"]}))},
        "",
    ),
    "a movie of a solution that has no markers": (
        a(showing("from hw_solution import f\ngg.animate(f)", {"text/html": "SECRET"}))
        | {"hw_solution.py": "def f(): pass"},
        "",
    ),
    "the result of a package of solutions": (
        a(showing("import solutions", {"text/plain": "SECRET"})) | {"solutions/__init__.py": ""},
        "",
    ),
    "the result of a solution outside the folder": (
        a(showing("%run ../solutions/ex1.py", {"text/plain": "SECRET"})),
        "",
    ),
    "a solution that was loaded into a cell": (a("# %load solutions/ex1.py\nSECRET"), ""),
    "the instructor's copy of a notebook": (
        dict.fromkeys(["hw3_solved.ipynb", "hw3-instructor.ipynb"], notebook_text("SECRET")),
        "",
    ),
    "this year's key, when last year's is named": (
        {"data/old.html": f"{SIGN} old", "data/mid.html": KEY},
        "--keys --include data/old.html",
    ),
    "Canvas's own gradebook": ({"data/c.csv": "Student,ID,SIS User ID,Midterm\nSECRET"}, ""),
    "the listing of a solution": (a(showing("f??", {"text/plain": MARKED})), ""),
    "a folder of marks": (
        {"data/q1/.marked/x": "", "data/q1/students/ann.html": "SECRET"},
        "--include '*' --include data/q1/students/ann.html --keys",
    ),
    "marks that were copied to data": ({"data/week3.csv": MARKS}, ""),
    "marks for Canvas": ({"data/c.csv": "ID,SIS Login ID,Q\r\nPoints Possible,,1\r\nSECRET"}, ""),
    "marks that were written into the course's own folder": (
        {".marked/x": "", "students/ann.html": "SECRET"},
        "--include '*'",
    ),
    "marks that a cell printed": (a(showing("table", {"text/plain": MARKS})), ""),
    "names that a cell took from the marks": (
        a(showing("read('q1/marks.csv').student", {"text/plain": "SECRET"}))
        | {"q1/marks.csv": MARKS},
        "",
    ),
    "a link that leaves the folder": (linking("../up.txt"), "--include ../up.txt"),
    "an earlier site in data": (
        {"data/old/.graphgames-site.json": "{}", "data/old/x.txt": "SECRET"},
        "",
    ),
}


@pytest.mark.parametrize(("contents", "options"), LEAKS.values(), ids=LEAKS)
def test_students_do_not_get(hand_out, contents, options):
    published, _ = hand_out(contents, options)
    assert "z.ipynb" in published
    for secret in b"SECRET", PICTURE.encode():
        assert [name for name, content in published.items() if secret in content] == []


def test_pictures_and_our_formats_are_published_if_they_are_linked_or_in_data(hand_out):
    safe = {"img/a b.PNG": "1", "data/roads.csv": "2", "data/big/web.txt.gz": "3", "m.gml": "4"}
    prose = "![](img/a%20b.PNG) [m](./img/../m.gml#top) [gone](gone.txt)"
    unlinked = {"img/other.png": "5", "notes.txt": "6", "resolution.ipynb": notebook_text("1")}
    published, said = hand_out(a(text_cell(prose)) | safe | unlinked)
    assert published.keys() == {"a.ipynb", "z.ipynb", "resolution.ipynb", *safe}
    assert all(published[name] == safe[name].encode() and f"  {name}\n" in said for name in safe)
    assert "refers to gone.txt" in said and "Kept back" not in said


def test_each_flag_that_the_list_suggests_publishes_its_file(hand_out, tmp_path):
    contents = {
        "data/notes [v2].pdf": "1",
        "data/answers.txt": "2",
        "data/week3.html": KEY,
        "helper.py": "x = 1",
        ".img/a.png": "",
        "maps/roads.csv": "A,B",
        "_draft.ipynb": notebook_text("1"),
        "week2/b.ipynb": notebook_text("1"),
        "exam.ipynb": notebook_text(EXAM),
    }
    write_files(tmp_path, {"elsewhere.txt": "3", "course/data/in.txt": ""})
    (tmp_path / "course/data/linked.txt").symlink_to(tmp_path / "elsewhere.txt")
    expected = {*contents, "data/linked.txt"}
    published, said = hand_out(
        a("import helper\nopen('maps/roads.csv')", text_cell("![](.img/a.png)")) | contents
    )
    flags = [line.partition(", add ")[2] for line in said.splitlines() if ", add " in line]
    assert len(flags) == len(expected) and not expected & published.keys()
    published, said = hand_out({}, " ".join(flags))
    assert expected <= published.keys() and "Kept back" not in said


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("*.pdf", {"top.pdf", "data/A.PDF"}),
        ("slides", {"slides/1.pdf", "slides/old/2.pdf"}),
        ("./slides/*.pdf", {"slides/1.pdf"}),
        ("slides/**/*.pdf", {"slides/1.pdf", "slides/old/2.pdf"}),
        ("course/top.pdf", {"top.pdf"}),
        ("solutions/*", {"solutions/1.pdf"}),
        ("top.pfd", set()),
        ("", set()),
    ],
)
def test_a_pattern_is_a_path_from_the_notebooks_folder(hand_out, pattern, expected):
    names = ["top.pdf", "data/A.PDF", "slides/1.pdf", "slides/old/2.pdf", "solutions/1.pdf"]
    published, said = hand_out(dict.fromkeys(names, "%PDF"), f"--include '{pattern}'")
    assert published.keys() - {"z.ipynb"} == expected
    assert ("matches no file" in said) == (not expected)


def test_a_link_to_a_folder_is_followed_only_when_it_is_included(hand_out, tmp_path):
    write_files(tmp_path, {"shared/roads.txt": "A B", "shared/q1/.marked/x": "", "shared/q1/a": ""})
    (tmp_path / "course/data").symlink_to(tmp_path / "shared")
    (tmp_path / "shared/loop").symlink_to(tmp_path / "course")
    assert hand_out({})[0].keys() == {"z.ipynb"}
    assert hand_out({}, "--include data")[0].keys() == {"z.ipynb", "data/roads.txt"}


def test_keys_and_marks_of_the_released_version_are_kept_back(hand_out, tmp_path):
    shutil.copytree(RELEASED / "worksheet", tmp_path / "course/data")
    shutil.unpack_archive(RELEASED / "marks-1.zip", tmp_path / "course/data")
    (tmp_path / "course/data/key.html").rename(tmp_path / "course/data/b.html")
    published, said = hand_out({}, "--include 'data/*.*' --include data/marks")
    assert published.keys() == {"z.ipynb", "data/exam.html", "data/exam.tex"}
    assert said.count("data/marks/") == 1


@pytest.mark.parametrize(
    "content",
    [
        '<span class="c1">### BEGIN SOLUTION</span> SECRET',
        "<details><summary>Solution</summary>SECRET</details>",
    ],
)
def test_an_exported_page_that_shows_a_solution_stops_the_run(hand_out, content):
    published, said = hand_out({"hw.html": content}, "--include hw.html", status=1)
    assert not published and "hw.html: it shows a solution" in said


def test_outputs_stay_in_a_notebook_that_has_no_solution(hand_out):
    published, _ = hand_out(a(showing("6 * 7", {"text/plain": "42"})))
    assert json.loads(published["a.ipynb"])["cells"][0]["outputs"][0]["data"]["text/plain"] == [
        "42"
    ]


def test_a_second_handout_withdraws_a_leak_and_destroys_nothing(hand_out, tmp_path):
    hand_out(a("x = 'SECRET'") | {"data/b.pdf": "SECRET"}, "--include data")
    theirs = {"z.ipynb": "SECRET, solved here", ".ipynb_checkpoints/a-checkpoint.ipynb": "SECRET"}
    write_files(tmp_path / "out", theirs | {"README": "mine"})
    published, said = hand_out(a("x = 'SECRET'  # SOLUTION"))
    assert published.keys() == {"a.ipynb", "z.ipynb", "README"} and "your README" in said
    assert not any(b"SECRET" in content for content in published.values())
    assert files(tmp_path / "out.set-aside/1") == {n: c.encode() for n, c in theirs.items()}


def test_a_handout_refuses_a_folder_that_it_did_not_write(hand_out, tmp_path):
    write_files(tmp_path / "out", {"old.ipynb": "SECRET"})
    published, said = hand_out({}, status=1)
    assert published == {"old.ipynb": b"SECRET"} and "a new folder" in said


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("# as on the worksheet: gg.worksheet([gg.dfs])", False),
        ("print('gg.worksheet([gg.dfs])')", False),
        ("def worksheet(): pass\nworksheet()", False),
        ("book.worksheet('marks')", False),
        ("from graphgames import *\nproblem = Jugs()\nsearch(problem)", False),
        ("# The next problem is on the worksheet.\nfor v in ____", False),
        ("import graphgames as course\nmake = course.worksheet", True),
        ("from graphgames import problem as pose", True),
        ("from graphgames import *\nworksheet([dfs])", True),
        ("!ls\n%time exam = gg.worksheet([gg.dfs])", True),
        ("%%capture\ngg.worksheet([gg.dfs])", True),
    ],
)
def test_making_a_paper_goes_by_the_code(code, expected):
    assert makes_a_paper([code]) == expected


@pytest.mark.slow
def test_the_courses_examples_of_papers_are_published_until_they_are_edited(tmp_path):
    for path in course_notebooks():
        if makes_a_paper(reachable_code(path)):
            digest = cells_digest(path.read_bytes())[:16]
            assert is_unedited_example(path), f"For {path.name}, put {digest} in _OUR_EXAMPLES."
            (edited := tmp_path / path.name).write_bytes(
                path.read_bytes().replace(b"seed=", b"seed=9")
            )
            assert not is_unedited_example(edited)


def test_the_list_says_that_a_notebook_needs_a_module_that_was_kept_back(hand_out):
    published, said = hand_out(a(code_cell("import helper")) | {"helper.py": "x = 1"})
    assert "helper.py" not in published and "A notebook uses helper.py" in said
