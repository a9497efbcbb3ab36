"""The manual's examples run and give the outputs that it shows, and its links lead somewhere."""

import json
import re
import shlex

import pytest
from PIL import Image

import graphgames as gg
from graphgames.teach import command as cli
from tests.support import in_a_cell
from tools.manual import PAGES, PICTURES, ROOT, blocks_of, run_example, run_page
from tools.manual_pictures import FILES

RELEASED = json.loads((ROOT / "tests/released/manual.json").read_text("utf-8"))
ROW = "." * 49 + "\n"
COMMANDS = {
    f"{page.stem}-{i}": block.code
    for page in PAGES
    for i, block in enumerate(blocks_of(page))
    if block.language == "sh" and "\ngraphgames " in f"\n{block.code}"
} | {f"released-{name}": code for name, code in RELEASED["sh"].items()}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def each(cases):
    return pytest.mark.parametrize("code", cases.values(), ids=cases)


def assert_saved(code, folder):
    assert all((folder / name).stat().st_size for name in re.findall(r'save\("(.*?)"', code))


@pytest.mark.slow
@each_page
def test_a_page_shows_the_outputs_and_pictures_of_todays_code(page, tmp_path):
    remedy = "Run python -m tools.manual_pictures."
    for block, output in run_page(page, tmp_path).items():
        assert_saved(block.code, tmp_path)
        if block.output:
            assert block.output == output, remedy
        elif block.picture and block.picture not in FILES:
            with Image.open(PICTURES / f"{block.picture}.png") as picture:
                assert picture.text["Description"] == output, remedy


def test_every_picture_is_on_a_page():
    text = " ".join(page.read_text("utf-8") for page in PAGES)
    assert {*re.findall(r"pictures/(\S+\.png)", text)} == {p.name for p in PICTURES.iterdir()}


@each(RELEASED["python"])
def test_a_released_example_runs_and_gives_the_results_that_it_states(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_example(code, {})
    assert_saved(code, tmp_path)


@pytest.mark.parametrize(
    "code",
    [
        "gg.subsets('a')  # ['a']",
        "g = gg.graph('A-B')\nlist(g['A'])  # ['C']",
        "found = gg.dfs({1: [2]})\nfound.times[1], found.prenum[2]  # ((1, 4), 3)",
        "gg.minimax(gg.GameTree([1, 2]))  # Choice(move=0, rating=2, leaves=2)",
        "gg.solve_maze(gg.maze('SG'))  # None",
        "gg.graph('A-')  # 1",
    ],
)
def test_a_false_result_is_noticed(code):
    with pytest.raises((AssertionError, gg.InputError)):
        run_example(code, {})


def test_quoted_source_is_in_the_file_that_it_names():
    quoted = [(b.source, b.code) for page in PAGES for b in blocks_of(page) if b.source]
    assert quoted
    for source, code in quoted:
        assert " ".join(code.split()) in " ".join((ROOT / source).read_text("utf-8").split())


@each(COMMANDS)
def test_a_command_runs_or_if_it_is_slow_is_understood(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roads.csv").write_text("York,Leeds\nLeeds,Hull\n")
    (tmp_path / "estimates.csv").write_text("York,2\nLeeds,1\nHull,0\n")
    (tmp_path / "arena.map").write_text("type octile\nheight 49\nwidth 49\nmap\n" + ROW * 49)
    for line in re.findall("^graphgames (.*)", code, re.MULTILINE):
        words = shlex.split(line, comments=True)
        assert cli.main(words) == 0 if words[0] == "animate" else cli._parser().parse_args(words)


@each_page
def test_every_link_has_its_file_and_its_heading(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else []
        assert anchor in [
            "",
            *(re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings),
        ]


def test_the_api_page_lists_every_public_name():
    page = (ROOT / "docs/reference/api.md").read_text("utf-8")
    assert {*gg.__all__, *gg.course.__all__} <= {*re.findall(r"`(?:gg\.)?(\w+)", page)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "name", "like"),
    [("README.md", "find_path", gg.shortest_path), ("docs/students.md", "distances", gg.bfs)],
)
def test_the_repair_that_a_page_gives_passes(page, name, like):
    code = next(block.code for block in blocks_of(ROOT / page) if f"def {name}" in block.code)
    assert gg.check(in_a_cell(code.replace("pop()", "pop(0)"))[0][name], like)
