"""By keyboard, by screen reader, by touch, and with reduced motion."""

import networkx as nx
import pytest
from playwright.sync_api import expect

import graphgames as gg
from tests.browser.lab import serious_violations
from tests.support import LECTURE


@pytest.fixture(scope="module")
def movie():
    return gg.animate(gg.dfs, gg.graph(LECTURE))


def test_tab_reaches_every_control_with_a_visible_focus_and_space_presses_it(page, play, movie):
    player = play(movie)
    for control in player.locator(":is(button, select, input, [tabindex]):visible").all():
        page.keyboard.press("Tab")
        expect(control).to_be_focused()
        expect(control).to_have_css("outline-style", "solid")
    page.keyboard.press("Space")
    expect(player.get_by_role("button", name="as SVG")).to_be_focused()
    page.keyboard.press("Escape")
    expect(player.get_by_role("button", name="Save")).to_be_focused()
    expect(player.locator(".counter")).to_contain_text("0 /")


def test_the_keys_do_what_pointing_and_dragging_do(page, play):
    player = play(gg.animate(gg.dfs, nx.grid_2d_graph(16, 16)))
    page.keyboard.press("ArrowRight")
    picture = player.locator(".view > svg").first
    before = picture.get_attribute("viewBox")
    page.keyboard.press("Shift+ArrowDown")
    expect(picture).not_to_have_attribute("viewBox", before)
    page.goto("about:blank")
    page.set_content(gg.show(gg.FibonacciNim(4))._repr_html_())
    player.focus()
    for _ in range(6):
        page.keyboard.press("ArrowDown")
    expect(player.locator(".announcer")).to_have_text("0,0")
    expect(player.locator(".panel").first.locator(".halo")).to_have_count(6)


def test_a_picture_is_described_as_it_stands_and_its_caption_is_announced(page, play, movie):
    player = play(movie)
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    graph, tree = (p.get_attribute("aria-label") for p in player.get_by_role("img").all())
    assert all(edge.replace("-", "–") in graph for edge in LECTURE.split())
    assert "on the stack: A, B." in tree and "prenum: A 1, B 2." in tree and "C" not in tree
    expect(player.locator("[aria-live=polite]").first).to_have_text(movie[2].caption)


def test_with_reduced_motion_fast_play_changes_the_picture_seldom(page, play):
    page.emulate_media(reduced_motion="reduce")
    page.clock.install(time=0)
    player = play(gg.animate(gg.all_queens, 5))
    page.clock.pause_at(3600)
    player.get_by_label("Speed").select_option("64")
    player.get_by_role("button", name="Play").click()
    seen = set()
    for _ in range(20):
        page.clock.run_for(50)
        seen.add(int(player.get_by_label("Step", exact=True).input_value()))
    assert len(seen) <= 3 and max(seen) > 30


def test_a_phone_steps_answers_and_presents_by_touch(browser, tmp_path):
    gg.animate(gg.dfs, gg.graph(LECTURE), predict=True).save(tmp_path / "a.html")
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    page.goto((tmp_path / "a.html").as_uri())
    page.get_by_role("button", name="First question").tap()
    page.locator(".view .node").nth(1).tap()
    expect(page.locator(".message")).to_contain_text("Right: B")
    for button in page.locator("button:visible").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 38 and box["x"] + box["width"] <= 360
    page.get_by_role("button", name="Present").tap()
    page.get_by_role("button", name="Exit").tap()
    expect(page.get_by_role("button", name="Present")).to_be_visible()
    page.context.close()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_accepts_a_saved_page_in_each_mood(page, play, scheme):
    page.emulate_media(color_scheme=scheme)
    player = play(gg.animate(gg.all_queens, 6, predict=True))
    for name in ("First question", "yes", "Next question", "no", "Save", "Present"):
        player.get_by_role("button", name=name, exact=name != "Present").click()
        assert not serious_violations(page)


def test_axe_notices_faint_text_and_a_nameless_button_inside_the_player(page, play, movie):
    player = play(movie)
    player.locator(".caption").evaluate("caption => caption.style.color = '#ddd'")
    player.evaluate("player => player.append(document.createElement('button'))")
    found = " ".join(serious_violations(page))
    assert "button-name" in found and "color-contrast: <span>The graph has" in found


def test_axe_accepts_the_widgets_in_jupyterlab_in_both_themes(lab):
    lab.new(
        "gg.explore(gg.dfs, gg.graph('A-B'))",
        "gg.explore(gg.knapsack, [(2, 3)], capacity=(1, 9))",
        "gg.explore(gg.solve_maze, gg.random_maze(2, 2))",
        "gg.play(gg.Nim(5))",
        "gg.check(lambda graph: set(), like=gg.articulation_points)",
    )
    found = []
    for theme in ("Dark", "Light"):
        lab.theme(theme)
        for index in range(1, 6):
            lab.player(index)
            found += serious_violations(lab.page, ".jp-OutputArea")
    assert not found, "\n".join(sorted(set(found)))
