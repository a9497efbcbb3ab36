"""A paper is data: it is saved, opens again whole, and is never lost or mistaken for another."""

import json
import re
from pathlib import Path

import pytest

import graphgames as gg
from graphgames.animation.drawing import theme
from graphgames.teach.papers.paper import is_key

FORMAT_1 = Path(__file__).parent / "released" / "exam-1.paper"
ROADS = gg.graph("S-A:2 A-G:3 S-G:9")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answers(sheet):
    return [[problem.answers for problem in version] for version in sheet.problems]


def code_on(name):
    [code] = set(re.findall(r"[Pp]aper[ ~]([2-9A-Z]{4})\b", Path(name).read_text("utf-8")))
    return code


def printed(sheet, folder):
    Path(folder).mkdir()
    for name in "exam.html", "exam.tex", "quiz.xml":
        sheet.save(f"{folder}/{name}")
    for name in "key.html", "key.tex":
        sheet.save(f"{folder}/{name}", answers=True)
    return {file.relative_to(folder): file.read_bytes() for file in Path(folder).rglob("*.*")}


@pytest.mark.slow
def test_a_saved_paper_prints_the_same_even_when_the_theme_has_changed(monkeypatch):
    mine = gg.problem(gg.dijkstra, gg.graph("Köln-<b>:2 <b>-G:3"), "Köln")
    sheet = gg.worksheet([gg.alphabeta, mine, gg.subsets], seed=5, versions=2, title="Prüfung")
    sheet.save("exam.paper")
    before = printed(sheet, "before")
    for table in theme.LOOKS, theme.COLOURS:
        for name in list(table):
            if name != "paper":
                monkeypatch.delitem(table, name)
    assert printed(gg.read_worksheet("exam.paper"), "after") == before


def test_a_paper_of_format_1_opens_whole():
    sheet = gg.read_worksheet(FORMAT_1)
    assert [[p.title for p in version] for version in sheet.problems] == [
        ["Dijkstra's algorithm", "Subsets"]
    ] * 2
    assert sheet.problems[1][0].answers["distance"] == {"A": "2", "G": "5", "S": "0"}
    files = printed(sheet, "out")
    assert (
        code_on("out/exam.html")
        == code_on("out/key.tex")
        == json.loads(FORMAT_1.read_bytes())["paper"]["code"]
    )
    assert files[Path("key-answers/A1.pdf")].startswith(b"%PDF")
    assert (
        b"<td>5 (A)</td>" in files[Path("key.html")] and b"NUMERICAL:=5:" in files[Path("quiz.xml")]
    )


def test_a_paper_and_its_key_share_a_code_that_other_problems_do_not_have():
    codes = []
    for graph in ROADS, gg.graph("S-A:2 A-G:3 S-G:8"):
        sheet = gg.worksheet([gg.problem(gg.dijkstra, graph, "S")], seed=1)
        sheet.save("exam.html")
        sheet.save("key.html", answers=True)
        assert code_on("exam.html") == code_on("key.html")
        codes.append(code_on("exam.html"))
    assert codes[0] != codes[1]


def test_all_that_holds_answers_says_so_and_nothing_gives_the_seed_away():
    sheet = gg.worksheet([gg.preorder], seed=918273645)
    files = printed(sheet, "out")
    for name in "quiz.zip", "exam.paper":
        sheet.save(name)
        files[Path(name)] = Path(name).read_bytes()
    for_students = {name.as_posix() for name, content in files.items() if not is_key(content)}
    assert for_students == {"exam.html", "exam.tex", "exam-figures/A1.pdf"}
    assert not any(b"918273645" in content for content in files.values())


def test_running_a_cell_with_no_seed_again_makes_another_paper_and_loses_no_key(capsys):
    made = {}
    for _ in range(2):
        sheet = gg.worksheet([gg.preorder], versions=2)
        sheet.save("exam.html")
        sheet.save("key.html", answers=True)
        made[f"exam-{code_on('exam.html')}.paper"] = answers(sheet)
    assert len(made) == 2
    assert {file.name: answers(gg.read_worksheet(file)) for file in Path().glob("*.paper")} == made
    assert re.findall(r'"(.*?)"', capsys.readouterr().out) == list(made)


@pytest.mark.parametrize("earlier", [FORMAT_1.read_bytes(), b'{"format": 99}'])
def test_saving_over_another_paper_keeps_that_one(earlier, capsys):
    Path("exam.paper").write_bytes(earlier)
    sheet = gg.worksheet([gg.preorder], seed=1)
    sheet.save("exam.paper")
    sheet.save("exam.paper")
    [kept] = Path().glob("exam-*.paper")
    assert kept.read_bytes() == earlier and kept.name in capsys.readouterr().out
    assert answers(gg.read_worksheet("exam.paper")) == answers(sheet)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_paper_that_an_editor_has_only_laid_out_again_still_opens(encoding):
    text = json.dumps(json.loads(FORMAT_1.read_bytes()), indent=2, ensure_ascii=False)
    Path("exam.paper").write_text(text, encoding, newline="\r\n")
    assert answers(gg.read_worksheet("exam.paper")) == answers(gg.read_worksheet(FORMAT_1))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: "[1, 2]", "damaged"),
        (lambda text: text.replace("5 (A)", "6 (A)"), "changed after it was saved"),
        (lambda text: text.replace('"format":1', '"format":"one"'), "damaged"),
        (lambda text: text.replace('"format":1', '"format":2'), "newer graphgames.*Upgrade"),
    ],
)
def test_a_damaged_or_newer_paper_is_refused_with_the_cause(change, message):
    Path("exam.paper").write_text(change(FORMAT_1.read_text("utf-8")), "utf-8")
    with pytest.raises(gg.InputError, match=f'Cannot open "exam.paper".*{message}'):
        gg.read_worksheet("exam.paper")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("exam.html", "not a saved paper"),
        ("gone.paper", "no such file"),
        (".", "not a"),
        (3, "quotes"),
    ],
)
def test_another_file_is_refused(name, message):
    gg.read_worksheet(FORMAT_1).save("exam.html")
    with pytest.raises(gg.InputError, match=message):
        gg.read_worksheet(name)
