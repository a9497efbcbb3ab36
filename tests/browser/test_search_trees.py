"""Opening and closing a big search tree's subtrees, and reading a small tree, with no kernel."""

from types import SimpleNamespace

from playwright.sync_api import expect

import graphgames as gg
from tests.browser.looking import LAPTOP, LOOK


def node(player, label):
    tree = player.locator(".tree > g > g")
    return tree.filter(has=player.page.get_by_text(label, exact=True)).locator(".bud")


def labels(player):
    return set(player.locator(".tree .small").all_text_contents())


def subsets_at_the_end(play):
    player = play(gg.animate(gg.subsets, "abcdefg"))
    player.get_by_role("button", name="Last step").click()
    return player


def test_a_click_opens_or_closes_any_subtree_and_stays_at_the_step(play):
    player = subsets_at_the_end(play)
    before, caption = labels(player), player.locator(".caption").text_content()
    node(player, "??????").click()
    node(player, "b?????").click()
    node(player, "a?????").click()
    assert labels(player) - before == {"?????", "b?????", "b????", "bc????", "a????", "ac????"}
    assert not player.evaluate(LOOK, LAPTOP._asdict())
    node(player, "??????").click()
    node(player, "a??????").click()  # which is on the current path
    assert labels(player) == {"???????", "??????", "a??????"}
    expect(player.locator('.tree .fold[data-s="folded"]')).to_have_count(2)
    expect(player.locator(".caption")).to_have_text(caption)
    node(player, "a??????").click(modifiers=["Shift"])
    expect(player.locator(".caption")).to_contain_text("Now include “a” instead")


def test_the_keyboard_walks_the_tree(page, play):
    player = subsets_at_the_end(play)
    player.get_by_role("button", name="Walk the tree").focus()
    for key in ["ArrowUp"] * 6 + ["ArrowLeft", " "]:
        page.keyboard.press(key)
    expect(player.locator(".announcer")).to_have_text("−a: ??????, level 1, open")
    assert "b?????" in labels(player)
    for key in "ArrowDown", "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect(player.locator(".caption")).to_contain_text("Now include “b” instead, which makes “b”")


def test_a_step_shows_the_same_nodes_however_it_is_reached(page, play):
    player = play(gg.animate(gg.subsets, "abcdefg"))
    player.focus()
    for _ in range(30):
        page.keyboard.press("ArrowRight")
    stepped = labels(player)
    page.keyboard.press("End")
    player.get_by_label("Step", exact=True).fill("30")
    assert labels(player) == stepped and len(stepped) > 7


def test_a_small_tree_has_text_only_on_its_path_under_the_pointer_and_when_zoomed(page, play):
    player = play(gg.animate(gg.subsets, "abcde"))
    page.set_viewport_size({"width": 700, "height": 700})
    player.get_by_role("button", name="Last step").click()
    expect(player.locator(".tree .small:visible")).to_have_count(0)
    expect(player.locator(".tree .bud:visible")).to_have_count(63)
    assert "+e: abcde" in player.locator(".tag").all_text_contents()
    player.locator(".tree .bud").nth(1).hover()
    expect(player.locator(".tag").first).to_have_text("−a: ????")
    assert not player.evaluate(LOOK, LAPTOP._asdict())
    for _ in range(2):
        player.get_by_role("button", name="Zoom in").click()
    expect(player.locator(".tree .small:visible")).to_have_count(63)


class Hanoi:
    start = ((3, 2, 1), (), ())

    def moves(self, pegs):
        tops = [peg[-1] if peg else 9 for peg in pegs]
        return [(a, b) for a in range(3) for b in range(3) if tops[a] < tops[b]]

    def after(self, pegs, move):
        pegs = [list(peg) for peg in pegs]
        pegs[move[1]].append(pegs[move[0]].pop())
        return tuple(map(tuple, pegs))

    def is_goal(self, pegs):
        return len(pegs[2]) == 3


def test_a_puzzle_with_long_states_keeps_the_text_in_its_nodes(play):
    player = play(gg.animate(gg.astar, Hanoi()))
    player.get_by_role("button", name="Last step").click()
    expect(player.locator(".panel .view").get_by_text("7+0=7").first).to_be_visible()
    assert not player.locator(".small-tree").count() and not player.evaluate(LOOK, LAPTOP._asdict())


def test_a_deep_tree_keeps_the_text_in_its_nodes(play):
    graph = gg.graph("-".join("ABCDEFGHIJKL"))
    problem = SimpleNamespace(
        start="A", moves=graph.neighbors, after=lambda _, w: w, is_goal="L".__eq__
    )
    player = play(gg.animate(gg.search, problem))
    player.get_by_role("button", name="Last step").click()
    expect(player.locator(".panel .view").get_by_text("depth 11").first).to_be_visible()
    assert not player.locator(".small-tree").count()
