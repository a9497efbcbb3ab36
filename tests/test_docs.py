"""The manual's examples run, and its links lead somewhere."""

import ast
import re
import shlex
from contextlib import suppress
from pathlib import Path

import pytest

import graphgames as gg
from graphgames import cli
from tests.support import in_a_cell

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
ROW = "." * 49 + "\n"
BLOCK = re.compile(r"(?:<!-- from (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)


def blocks(language):
    return [
        pytest.param(source, code, id=f"{page.stem}-{i}")
        for page in PAGES
        for i, (source, kind, code) in enumerate(BLOCK.findall(page.read_text("utf-8")))
        if kind == language and (kind != "sh" or "\ngraphgames " in f"\n{code}")
    ]


@pytest.mark.parametrize(("source", "code"), blocks("python"))
def test_an_example_runs_or_is_the_source_that_it_quotes(source, code, tmp_path, monkeypatch):
    if source:
        assert " ".join(code.split()) in " ".join((ROOT / source).read_text("utf-8").split())
        return
    monkeypatch.chdir(tmp_path)
    names, _ = in_a_cell(code)
    for call, comment in re.findall(r"^(gg\..*)  # (.*)", code, re.MULTILINE):
        with suppress(SyntaxError, ValueError):  # a comment that is a value must be the result
            expected = ast.literal_eval(comment)
            assert eval(call, names) == expected
    assert all((tmp_path / name).stat().st_size for name in re.findall(r'save\("(.*?)"', code))


@pytest.mark.parametrize(("source", "code"), blocks("sh"))
def test_a_command_runs_or_if_it_is_slow_is_understood(source, code, tmp_path, monkeypatch):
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


def test_the_readmes_report_is_what_check_says_and_its_repair_passes():
    page = PAGES[0].read_text("utf-8")
    code, report = (
        re.findall(f"```{kind}\n(.*?)\n```", page, re.DOTALL)[0] for kind in ("python", "text")
    )
    wrong, right = (in_a_cell(c)[0]["find_path"] for c in (code, code.replace("pop()", "pop(0)")))
    assert repr(gg.check(wrong, gg.shortest_path)) == report
    assert gg.check(right, gg.shortest_path)
