"""The manual's examples run and give the results that they claim, and its links lead somewhere."""

import ast
import json
import re
import shlex
from pathlib import Path

import pytest

import graphgames as gg
from graphgames.teach import command as cli
from tests.support import in_a_cell

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "CHANGELOG.md"]
RELEASED = json.loads((ROOT / "tests/released/manual.json").read_text("utf-8"))
ROW = "." * 49 + "\n"
BLOCK = re.compile(r"(?:<!-- from (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
BLOCKS = {
    f"{page.stem}-{i}": block
    for page in PAGES
    for i, block in enumerate(BLOCK.findall(page.read_text("utf-8")))
}
# A comment that starts with a word and goes on is a remark. Any other states its line's result.
REMARK = re.compile(r"[A-Za-z]+[:,]? ")


def examples(language):
    """Return today's examples, and those of the release that have changed since, by name."""
    today = {
        name: code
        for name, (source, kind, code) in BLOCKS.items()
        if kind == language and not source and (kind != "sh" or "\ngraphgames " in f"\n{code}")
    }
    released = RELEASED[language].items()
    return today | {f"released-{n}": code for n, code in released if code not in today.values()}


def each(cases):
    return pytest.mark.parametrize("code", cases.values(), ids=cases)


def run_example(code):
    """Run it, and compare each result that a comment states with the value of that line."""

    def as_assertion(line):
        indent, expression, comment = line.groups()
        return line[0] if REMARK.match(comment) else f"{indent}claim(({expression}), {comment!r})"

    def claim(value, comment):
        try:
            assert value == ast.literal_eval(comment)
        except ValueError:  # it is no literal, so it is how the value prints
            assert repr(value) == comment

    checked = re.sub(r"^( *)(\S.*?)  # (.*)", as_assertion, code, flags=re.MULTILINE)
    in_a_cell(checked, {"gg": gg, "claim": claim})


@each(examples("python"))
def test_an_example_runs_and_gives_the_results_that_it_states(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_example(code)
    assert all((tmp_path / name).stat().st_size for name in re.findall(r'save\("(.*?)"', code))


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
        run_example(code)


def test_quoted_source_is_in_the_file_that_it_names():
    quoted = [(source, code) for source, _, code in BLOCKS.values() if source]
    assert quoted
    for source, code in quoted:
        assert " ".join(code.split()) in " ".join((ROOT / source).read_text("utf-8").split())


@each(examples("sh"))
def test_a_command_runs_or_if_it_is_slow_is_understood(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roads.csv").write_text("York,Leeds\nLeeds,Hull\n")
    (tmp_path / "estimates.csv").write_text("York,2\nLeeds,1\nHull,0\n")
    (tmp_path / "arena.map").write_text("type octile\nheight 49\nwidth 49\nmap\n" + ROW * 49)
    for line in re.findall("^graphgames (.*)", code, re.MULTILINE):
        words = shlex.split(line, comments=True)
        assert cli.main(words) == 0 if words[0] == "animate" else cli._parser().parse_args(words)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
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
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert {*gg.__all__, *gg.course.__all__} <= {*re.findall(r"`(?:gg\.)?(\w+)", page)}


@pytest.mark.slow
def test_the_readmes_report_is_what_check_says_and_its_repair_passes():
    page = PAGES[0].read_text("utf-8")
    code, report = (
        re.findall(f"```{kind}\n(.*?)\n```", page, re.DOTALL)[0] for kind in ("python", "text")
    )
    wrong, right = (in_a_cell(c)[0]["find_path"] for c in (code, code.replace("pop()", "pop(0)")))
    assert repr(gg.check(wrong, gg.shortest_path)) == report
    assert gg.check(right, gg.shortest_path)
