"""Drawing on the picture, in JupyterLab."""

import pytest
from playwright.sync_api import expect


def test_a_graph_is_edited_by_clicking_and_its_articulation_points_change(lab, tmp_path):
    lab.new('gg.explore(gg.articulation_points, gg.graph("A-B B-C"))')
    cell, player, mouse = lab.cell(1), lab.player(), lab.page.mouse
    caption, graph = player.locator(".caption"), player.locator(".panel").first

    def at(name):
        box = graph.get_by_text(name, exact=True).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    cell.get_by_role("button", name="Draw").click()
    expect(caption).to_contain_text("The articulation point is B.")
    before = at("A")
    mouse.click(at("C")[0] + 100, at("C")[1])
    expect(graph.get_by_text("D", exact=True)).to_be_visible()
    mouse.click(*at("C"))
    expect(cell.get_by_role("status")).to_contain_text("join C to")
    mouse.click(*at("D"))
    expect(caption).to_contain_text("The articulation points are B and C.")
    x, y = at("D")
    mouse.move(x, y)
    mouse.down()
    mouse.move(x, y - 60, steps=4)
    graph.evaluate("panel => panel.classList.add('old')")
    mouse.up()
    expect(player.locator(".old")).to_have_count(0)
    assert at("D") == pytest.approx((x, y - 60), abs=4) and at("A") == pytest.approx(before, abs=4)

    cell.get_by_role("button", name="Erase").click()
    expect(cell.get_by_role("status")).to_contain_text("to remove it")
    mouse.click(*at("A"))
    expect(caption).to_contain_text("The articulation point is C.")
    cell.get_by_role("button", name="Undo").click()
    expect(caption).to_contain_text("The articulation points are B and C.")
    expect(cell.locator("textarea")).to_have_value("A-B B-C C-D")

    cell.locator(".widget-html summary").click()
    expect(cell.locator(".widget-html pre")).to_have_text(
        "gg.explore(gg.articulation_points, gg.graph('A-B B-C C-D'), start='A')"
    )

    (tmp_path / "roads.csv").write_text("from,to\nYork,Leeds\nLeeds,Hull")
    with lab.page.expect_file_chooser() as chooser:
        cell.get_by_role("button", name="Upload").click()
    chooser.value.set_files(tmp_path / "roads.csv")
    expect(caption).to_contain_text("The articulation point is Leeds.")
