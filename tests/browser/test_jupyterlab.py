"""The player and its controls, in JupyterLab with a live kernel."""

from playwright.sync_api import expect

from tests.support import LECTURE

ANIMATE = f"gg.animate(gg.articulation_points, gg.graph({LECTURE!r}))"
EXPLORE = "gg.explore(gg.articulation_points, gg.graph('A-B B-C'))"


def test_the_keys_work_the_player_and_leave_the_notebook_alone(lab):
    lab.new(ANIMATE, "1 + 1")
    player, keys = lab.player(), lab.page.keyboard
    player.locator(".caption").click()
    top, counter = player.bounding_box()["y"], player.locator(".counter")
    presses = {
        "ArrowRight": 1,
        "End": 38,
        "ArrowLeft": 37,
        "Home": 0,
        "ArrowDown": 32,
        "ArrowUp": 0,
    }
    for key, step in presses.items():
        keys.press(key)
        expect(counter).to_have_text(f"{step} / 38")
    player.get_by_role("button", name="Step forward").click()
    keys.press("Space")
    expect(counter).to_have_text("3 / 38")
    keys.press("Space")
    expect(player.get_by_role("button", name="Play")).to_be_visible()
    keys.type("dd")
    expect(lab.page.locator(".jp-Notebook .jp-Cell")).to_have_count(3)
    assert player.bounding_box()["y"] == top
    lab.cell(2).locator(".cm-content").click()
    keys.press("End")
    keys.type(" + 2")
    expect(lab.cell(2).locator(".cm-content")).to_have_text("1 + 1 + 2")


def test_the_player_follows_the_theme_and_formulas_leave_names_alone(lab):
    lab.new("gg.animate(gg.dfs, gg.graph([('$x_1$', '</script>')]))")
    player = lab.player()
    expect(player).to_have_css("background-color", "rgb(255, 255, 255)")
    lab.theme("Dark")
    expect(player).to_have_css("background-color", "rgb(21, 25, 31)")
    lab.theme("Light")
    expect(player.locator(".caption")).to_contain_text("starts at $x_1$.")


def test_typing_redraws_and_a_mistake_keeps_the_last_good_picture(lab):
    lab.new(EXPLORE)
    cell, player = lab.cell(1), lab.player()
    expect(cell.locator("img:visible")).to_have_count(0)  # the twin is hidden
    player.get_by_role("button", name="Last step").click()
    box = cell.locator("textarea")
    box.click()
    box.press("End")
    box.press_sequentially(" C-D")
    expect(player.locator(".caption")).to_contain_text("points are B and C.")
    box.press_sequentially(" D-")
    expect(cell.get_by_role("alert")).to_contain_text('"D-" has no node after')
    expect(player.locator(".caption")).to_contain_text("points are B and C.")
    box.press("B")
    expect(player.locator(".caption")).to_contain_text("point is B.")
    expect(cell.get_by_role("alert")).to_have_count(0)
    cell.get_by_label("start").select_option("D")
    expect(player.locator(".panel").last.locator("text.name").first).to_have_text("D")


def test_a_dragged_slider_never_blanks_or_jumps_and_settles_on_its_last_value(lab):
    lab.new(
        "import networkx as nx",
        "gg.explore(lambda n=2: gg.animate(gg.dfs, nx.path_graph(n)), n=(2, 42))",
    )
    player, mouse = lab.player(2), lab.page.mouse
    player.evaluate(
        """player => {
            window.seen = new Set();
            (function look() {
                seen.add(`${player.offsetHeight} ${player.querySelector(".node") !== null}`);
                requestAnimationFrame(look);
            })();
        }"""
    )
    lab.cell(2).locator(".noUi-handle").hover()
    track = lab.cell(2).locator(".noUi-base").bounding_box()
    mouse.down()
    mouse.move(track["x"] + track["width"] + 5, track["y"], steps=40)
    mouse.up()
    expect(player.locator(".caption")).to_contain_text("42 nodes")
    [only_look] = lab.page.evaluate("[...seen]")
    assert only_look.endswith(" true")


def test_pictures_still_play_after_saving_stopping_the_kernel_and_reopening(lab):
    name = lab.new(ANIMATE, EXPLORE)
    lab.cell(2).locator("textarea").fill("P-Q Q-R R-S")
    expect(lab.cell(2).locator(".gg-twin img")).to_have_attribute(
        "alt", "Every node is finished. The articulation points are Q and R."
    )
    lab.command("docmanager:save")
    lab.shut_kernel_down()
    lab.open(name)
    for index, points in ((1, "A and D"), (2, "Q and R")):
        player = lab.player(index)
        player.get_by_role("button", name="Last step").click()
        expect(player.locator(".caption")).to_contain_text(points)

    # The same file with one more space in a cell is no longer the one that was signed.
    text = (lab.folder / name).read_text("utf-8")
    (lab.folder / "untrusted.ipynb").write_text(text.replace("as gg", "as gg "), "utf-8")
    lab.open("untrusted.ipynb")
    for index in (1, 2):
        expect(lab.cell(index).locator("img")).to_have_js_property("naturalWidth", 860)
        expect(lab.cell(index).locator("img")).to_be_visible()
    expect(lab.page.locator(".player")).to_have_count(0)


def test_pointing_at_a_state_lights_it_in_the_tree_and_in_the_graph(lab):
    lab.new("gg.show(gg.FibonacciNim(4))")
    tree, graph = lab.player().locator(".panel").all()
    graph.locator(".node").last.hover()
    expect(tree.locator(".lit .halo")).to_have_count(
        6
    )  # the ways to take four matches, by the rules
    expect(graph.locator(".lit .halo")).to_have_count(1)


def test_a_table_and_a_board_call_back_into_python(lab):
    lab.new("gg.explore(gg.assign, [[1, 2], [3, 9]])", "gg.course.queens_board(4)")
    player = lab.player()
    player.get_by_role("button", name="Last step").click()
    lab.type_in_cell(1, 3, "0\n")
    expect(player.locator(".caption")).to_contain_text("a→0 and b→1, at 1.")
    for more in ("+ job", "+ worker"):
        lab.cell(1).get_by_role("button", name=more).click()
    expect(player.locator(".typable .cell")).to_have_count(9)
    lab.player(2).locator(".target").nth(5).click()
    expect(lab.player(2).locator(".caption")).to_contain_text("1 of 4 queens placed")


def test_a_long_search_shows_progress_and_the_stop_button_ends_it(lab):
    lab.new("gg.all_queens(4)")
    lab.cell(1).locator(".cm-content").fill("gg.all_queens(14)")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.cell(1)).to_contain_text("Interrupt Python to stop")
    lab.command("kernelmenu:interrupt")
    expect(lab.cell(1)).to_contain_text("KeyboardInterrupt")
    expect(lab.cell(1)).not_to_contain_text("Interrupt Python to stop")


def test_bad_input_shows_the_cells_line_and_the_message_with_no_frame_of_ours(lab):
    lab.new('roads = gg.graph("A-B")\ngg.animate(gg.bfs, roads, "Z")')
    output = lab.cell(1).locator(".jp-OutputArea-output")
    expect(output).to_contain_text('Line 2: gg.animate(gg.bfs, roads, "Z")')
    expect(output).to_contain_text("InputError: The start node 'Z' is not in the graph.")
    expect(output).not_to_contain_text(".py")
