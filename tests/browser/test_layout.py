"""Sharing out the room: on inputs that no notebook uses, and round a widget's controls."""

import random
import re

import networkx as nx
import pytest
from playwright.sync_api import expect

import graphgames as gg
from tests.browser.looking import (
    BIG_PROJECTOR,
    LAPTOP,
    OUTPUT_AREA,
    PROJECTOR,
    faults,
    faults_in_present,
)
from tests.support import COSTS, LECTURE, OBJECTS

DEEP = "1-2 2-3 3-4 4-5 5-6 6-7 7-8 8-9 9-10 10-11 11-12 1-4 4-8 9-12 2-5"
SUDOKU = "...1...2..9..7.8.525..89..7.15.6.3......9..8.7....85.4..67......47..6..3..2.....1"


def runs(seed):
    rng = random.Random(seed)
    size = rng.randint(10, 15)
    graph = nx.gnm_random_graph(size, rng.randint(size, 3 * size // 2), seed=seed)
    yield gg.articulation_points, graph
    yield gg.bfs, graph
    yield gg.dfs, nx.relabel_nodes(graph, {v: f"{'Wide' * rng.randint(1, 2)} {v}" for v in graph})
    yield gg.topological_sort, nx.DiGraph(list(graph.edges))
    yield gg.assign, [[rng.randint(1, 40) for _ in range(4)] for _ in range(4)]
    yield gg.knapsack, [(rng.randint(2, 6), rng.randint(1, 20)) for _ in range(3)], 11
    yield gg.alphabeta, gg.GameTree([rng.sample(range(-20, 20), 3) for _ in range(4)])
    yield gg.solve_maze, gg.random_maze(rng.randint(3, 20), rng.randint(3, 20), seed=seed)


def on_every_screen(page, player):
    page.set_viewport_size(OUTPUT_AREA)
    yield faults(player), player.locator(".zoomed").count()
    for screen, scheme in ((PROJECTOR, "dark"), (BIG_PROJECTOR, "light")):
        page.set_viewport_size(screen.viewport)
        page.emulate_media(color_scheme=scheme)
        player.get_by_role("button", name="Present").click()
        page.wait_for_function("document.fullscreenElement")
        yield faults(player, screen), player.locator(".zoomed").count()
        page.keyboard.press("Escape")
        page.wait_for_function("!document.fullscreenElement")


@pytest.mark.parametrize("seed", range(3))
def test_random_inputs_can_be_read_on_every_screen(page, play, seed):
    for run in runs(seed):
        for found, _ in on_every_screen(page, play(gg.animate(*run))):
            assert not found, run


@pytest.mark.parametrize(
    "graph", [gg.graph(DEEP), nx.path_graph(15), nx.cycle_graph(15), nx.balanced_tree(2, 3)]
)
def test_a_tree_of_fifteen_nodes_is_whole_however_deep_it_is(page, play, graph):
    player = play(gg.animate(gg.articulation_points, graph))
    assert list(on_every_screen(page, player)) == [([], 0)] * 3


def test_a_big_picture_is_followed_and_does_not_shrink(page, play):
    player = play(gg.animate(gg.articulation_points, nx.path_graph(80)))
    for found, followed in on_every_screen(page, player):
        assert followed and not found


def test_the_last_step_of_a_deep_tree_shows_its_root(page, play):
    page.set_viewport_size(OUTPUT_AREA)
    player = play(gg.animate(gg.knapsack, OBJECTS, 20))
    page.keyboard.press("End")
    view = player.locator(".panel .view").last
    root = view.locator("text:visible", has_text="{}").bounding_box()
    assert view.bounding_box()["y"] <= root["y"]


def test_a_key_changes_the_size_of_all_the_text(page, play):
    player = play(gg.animate(gg.articulation_points, gg.graph(DEEP)))
    for _ in range(3):
        page.keyboard.press("]")
    assert not faults(player, LAPTOP._replace(label=22, code=22, caption=32))
    for _ in range(3):
        page.keyboard.press("[")
    expect(player.locator(".caption")).to_have_css("font-size", "22px")


def test_a_step_is_there_at_once(play):
    movie = gg.animate(gg.dfs, gg.graph(LECTURE))
    caption, animations = play(movie).evaluate(
        """player => {
            for (const _ of "12") player.querySelector("[aria-label^='Step forward']").click();
            const caption = player.querySelector(".caption").textContent;
            return [caption.trim(), player.getAnimations({ subtree: true }).length];
        }"""
    )
    assert (caption, animations) == (movie[2].caption, 0)


def test_a_page_in_a_narrow_frame_shows_its_line_its_legend_and_present(page, tmp_path):
    gg.animate(gg.dfs, gg.graph(LECTURE)).save(tmp_path / "a.html")
    (tmp_path / "b.html").write_text('<iframe src="a.html#step=3" width="720" height="600">')
    page.goto((tmp_path / "b.html").as_uri())
    for part in (".line.current", ".legend", "[aria-label^=Present]"):
        expect(page.frame_locator("iframe").locator(part)).to_be_in_viewport(ratio=0.95)


def test_an_editor_its_sliders_and_its_picture_share_the_laptops_screen(lab):
    lab.new(
        f"gg.explore(gg.articulation_points, gg.graph({DEEP!r}))",
        f"gg.explore(gg.knapsack, {OBJECTS}, capacity=(0, 20), repeat=True)",
        f"gg.explore(gg.assign, {COSTS}, order=['best', 'depth'])",
        "gg.play(gg.ConnectFour())",
    )
    window = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    for index in range(1, 5):
        assert not faults(lab.player(index))
        top = lab.cell(index).locator(".gg-live").bounding_box()["y"]
        box = lab.player(index).bounding_box()
        assert box["y"] + box["height"] - top <= window
    expect(lab.cell(2).get_by_role("checkbox", name="repeat")).to_be_checked()


@pytest.mark.parametrize("order", ["best", "breadth"])
def test_a_sudoku_and_a_matrix_of_seven_are_whole_on_a_laptop_and_a_projector(lab, order):
    rng = random.Random(1)
    costs = [[rng.randint(10, 60) for _ in range(7)] for _ in range(7)]
    lab.new(
        f"gg.explore(gg.sudoku, {SUDOKU!r}, fewest_first=True)",
        f"gg.explore(gg.assign, {costs}, order=[{order!r}])",
    )
    window = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
    for index in (1, 2):
        player = lab.player(index)
        assert not faults(player) and not player.locator(".zoomed").count()
        box = player.bounding_box()
        top = lab.cell(index).locator(".gg-live").bounding_box()["y"]
        assert box["y"] + box["height"] - top <= window
    lab.page.set_viewport_size(PROJECTOR.viewport)
    for index in (1, 2):
        (player := lab.player(index)).get_by_role("button", name="Present").click()
        lab.page.wait_for_function("document.fullscreenElement")
        assert not faults(player, PROJECTOR) and not player.locator(".zoomed").count()
        lab.page.keyboard.press("Escape")
        lab.page.wait_for_function("!document.fullscreenElement")


def test_a_run_that_is_told_with_no_code_has_no_code_button(play):
    player = play(gg.animate(gg.alphabeta, gg.Nim(3)))
    expect(player.get_by_role("button", name="hide the code")).to_have_count(1)
    player.get_by_role("button", name="Max/min").click()
    expect(player.get_by_role("button", name="hide the code")).to_have_count(0)
    expect(player.get_by_role("button", name="hide the stack")).to_have_count(1)


def test_the_code_gives_way_to_a_picture_until_it_is_asked_for(page, play):
    player = play(gg.animate(gg.sudoku, SUDOKU))
    code, stack = (player.get_by_role("button", name=f"hide the {x}") for x in ("code", "stack"))

    def on_view_are(has_code, has_stack):
        for button, part, is_on in ((code, ".listing", has_code), (stack, ".calls", has_stack)):
            expect(button).to_have_attribute("aria-pressed", str(is_on).lower())
            expect(player.locator(part)).to_be_visible(visible=is_on)

    on_view_are(True, True)
    page.set_viewport_size({"width": 700, "height": 600})
    on_view_are(False, False)
    expect(player.locator(".zoomed")).to_have_count(0)
    code.click()
    on_view_are(True, False)
    stack.click()
    on_view_are(True, True)


def test_a_line_of_code_breaks_only_between_words_and_no_row_is_cut_through(page, play):
    player = play(gg.animate(gg.alphabeta, gg.GameTree([[6, 8], [6, 1]])))
    for width in range(760, 1100, 20):
        page.set_viewport_size({"width": width, "height": width - 300})
        assert not faults(player)
        assert not player.locator(".line .o", has_text="-").evaluate_all(
            """signs => signs
                .filter(sign => sign.nextElementSibling?.offsetTop > sign.offsetTop + 5)
                .map(sign => sign.closest(".line").textContent)"""
        )
        for rows in player.locator(".listing, .calls").evaluate_all(
            "all => all.map(e => e.clientHeight / parseFloat(getComputedStyle(e).lineHeight))"
        ):
            assert rows == pytest.approx(round(rows), abs=0.1)


def test_the_inputs_come_along_into_present(lab):
    lab.page.set_viewport_size(PROJECTOR.viewport)
    lab.new("gg.explore(gg.dfs, gg.graph('A-B'))", "gg.play(gg.TicTacToe())")
    assert not faults_in_present(lab.player(2), PROJECTOR)
    player, cell, keys = lab.player(), lab.cell(1), lab.page.keyboard
    player.get_by_role("button", name="Present").click()
    keys.press("i")
    cell.locator("textarea").click()
    keys.type(" B-C")
    expect(player.locator(".caption")).to_contain_text("3 nodes")
    keys.press("PageDown")  # a clicker works wherever the focus is
    expect(player.locator(".counter")).to_have_text(re.compile("^1 /"))
    expect(cell.locator("textarea")).to_be_hidden()
    for is_shown in (True, False):
        player.get_by_role("button", name="inputs").click()
        expect(cell.locator("textarea")).to_be_visible(visible=is_shown)
    keys.press("Escape")
    expect(cell.locator("textarea")).to_be_visible()


def test_a_digit_is_a_move_from_the_first_turn_and_after_a_hint(lab):
    lab.new("gg.play(gg.TicTacToe())")
    lab.player().hover()
    lab.page.keyboard.press("4")
    expect(lab.player().locator(".caption")).to_contain_text("You played square 4")
    lab.cell(1).get_by_role("button", name="Hint").click()
    expect(lab.player().locator(".caption")).to_contain_text("Hint:")
    lab.page.mouse.move(0, 0)
    lab.page.keyboard.press("8")
    expect(lab.player().locator(".caption")).to_contain_text("You played square 8")


def test_with_its_kernel_gone_a_widget_leaves_its_picture_and_one_line(lab):
    name = lab.new("gg.explore(gg.dfs, gg.graph('A-B'))")
    lab.player()

    def is_calm():
        cell = lab.cell(1)
        expect(cell.get_by_text("Run the cell to use its controls.")).to_be_visible()
        expect(cell.locator(".player:visible .caption")).to_contain_text("2 nodes")
        expect(cell.locator("textarea:visible, .jupyter-widgets:visible")).to_have_count(0)
        assert "model not found" not in cell.inner_text()

    lab.command("docmanager:save")
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    is_calm()
    lab.shut_kernel_down()
    lab.open(name)
    is_calm()
    lab.run_all()
    expect(lab.cell(1).locator("textarea")).to_be_visible()
    expect(lab.cell(1).locator(".player:visible")).to_have_count(1)
