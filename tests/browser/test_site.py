"""The published course, under a sub-path, with every request but loopback blocked."""

import shutil
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from graphgames import InputError
from graphgames.classroom import lite_kit
from graphgames.cli import main
from tests.browser.lab import ROOT, serious_violations
from tests.support import needs


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def has_lite():
    with suppress(InputError):
        return bool(lite_kit.fetch(print))


@pytest.fixture(scope="module")
def address(browser, has_lite, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    notebooks = shutil.copytree(ROOT / "notebooks", folder / "notebooks")
    start = notebooks / "00_start.ipynb"
    start.write_text(start.read_text("utf-8").replace("D-E E-F", "D-E E-F F-Z"), "utf-8")
    options = ["--notebooks", str(notebooks), *["--lite"] * bool(has_lite)]
    assert main(["site", str(folder / "www/course"), *options]) == 0
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder / "www")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course/"
        server.shutdown()


@pytest.fixture
def visit(page, address):
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.context.route(
        lambda url: not url.startswith("http://127.0.0.1:"),
        lambda route: (problems.append(route.request.url), route.abort()),
    )
    yield lambda path: page.goto(address + path)
    assert not problems


def test_a_page_steps_predicts_and_leads_to_the_next(page, visit):
    visit("")
    player = page.locator(".player")
    expect(player.locator(".caption")).to_contain_text("7 nodes and 8 edges")  # the edited graph
    player.get_by_role("button", name="Step forward").click()
    page.keyboard.press("PageDown")
    expect(player.locator(".caption")).to_contain_text("prenum[B] = 2")
    player.get_by_role("button", name="Predict").click()
    player.get_by_role("button", name="First question").click()
    player.get_by_label("Your answer").fill("C")
    page.keyboard.press("Enter")
    expect(player.locator(".message")).to_contain_text("Right: C")
    page.get_by_role("main").get_by_role("link", name="02 Tree traversals").click()
    expect(page.locator("math[display=block]").first).to_be_visible()
    assert "$" not in page.get_by_role("main").inner_text()


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_every_page_plays_fits_a_phone_and_satisfies_axe_in_both_themes(page, visit, path):
    visit(f"{path.stem}.html")
    expect(page.locator(".gg-player > img:visible")).to_have_count(
        0
    )  # every still has become a player
    assert page.locator(".player").count() and "Run the cell to" not in page.content()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert not serious_violations(page)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_in_jupyterlite_a_student_plays_nim_moves_a_slider_and_is_checked(page, visit, has_lite):
    needs(has_lite, "to download JupyterLite and Pyodide")
    visit("01_nim_graph.html")
    page.get_by_role("link", name="open the live notebook").click()
    page.get_by_text("Python (Pyodide) | Idle").wait_for(timeout=180_000)
    page.get_by_role("menuitem", name="Run").click()
    page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
    cells = page.locator(".jp-Notebook .jp-Cell")
    expect(cells.locator(".jp-InputPrompt", has_text="[17]")).to_be_attached(timeout=180_000)

    def cell(code):
        found = cells.filter(has_text=code).filter(has=page.locator(".jp-OutputArea")).first
        found.evaluate("cell => cell.scrollIntoView({block: 'center'})")
        return found

    game = cell("gg.play(").locator(".player:visible")
    expect(game.locator(".caption")).to_contain_text("The state is (12, 11)")
    game.locator(".target").last.click()  # one match, which leaves 11 = 8 + 3, a losing state
    expect(game.locator(".caption")).to_contain_text("You took 1")
    sizes = cell("gg.explore(tree_and_graph")
    expect(sizes.locator(".caption:visible")).to_contain_text("The tree has 14 nodes")
    sizes.locator(".noUi-handle").press("ArrowRight")
    expect(sizes.locator(".caption:visible")).to_contain_text("The tree has 27 nodes")
    chart = cell("gg.course.nim_cost").locator(".legend:visible")
    expect(chart).to_contain_text("without a memory")
    expect(cell("def my_state_graph")).to_contain_text("Not started.")

    cell("gg.play(").locator(".cm-content").fill("my_own_work = 1")
    page.wait_for_timeout(2000)  # a widget at rest renews its saved picture
    page.keyboard.press("Control+s")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    page.reload()
    expect(cells.filter(has_text="my_own_work = 1")).to_have_count(1, timeout=120_000)
    visit("00_start.html")
    page.get_by_role("link", name="open the live notebook").click()
    page.get_by_text("Python (Pyodide) | Idle").wait_for(timeout=180_000)
    expect(page.locator(".jp-NotebookPanel")).to_have_count(1)
