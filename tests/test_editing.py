"""Editing the input of `explore` on its picture, from examples and by upload."""

import html
import re
from datetime import UTC, datetime

import networkx as nx
import pytest

import graphgames as gg
from tests.support import points_by_removal, scene


def editor(explorer):
    return next(iter(explorer._controls.values()))


def places(explorer):
    return {v: sum(box.corners) / 2 for v, box in scene(explorer._shown).panels[0].nodes.items()}


def press(explorer, mode, *points, drag=0):
    editor(explorer).mode.value = mode
    for point in points:
        at = places(explorer).get(point, point)
        ends = {"from": at, "to": at + drag}
        explorer._screen._handle_custom_msg({k: [p.real, p.imag] for k, p in ends.items()}, [])


def upload(explorer, name, content):
    editor(explorer).upload.value = [
        {
            "name": name,
            "type": "",
            "size": 0,
            "content": memoryview(content),
            "last_modified": datetime.now(UTC),
        }
    ]


def pasted(explorer):
    names = {"gg": gg}
    exec(
        html.unescape(re.search("<pre.*?>(.*)</pre>", explorer._twin()["text/html"], re.DOTALL)[1]),
        names,
    )
    return names


def test_drawing_changes_the_result_and_no_other_node_moves():
    explorer = gg.explore(gg.articulation_points, gg.graph("A-B B-C"))
    before = places(explorer)
    press(explorer, "Draw", before["C"] + 90)
    press(explorer, "Draw", "C", "D")
    assert explorer.result == {"B", "C"}
    press(explorer, "Draw", "D", "B")
    assert explorer.result == {"B"} == points_by_removal(explorer.inputs["graph"])
    press(explorer, "Draw", "D", drag=40j)
    assert places(explorer) == pytest.approx(before | {"D": before["C"] + 90 + 40j})
    editor(explorer).text.value += " D-E"
    assert {v: places(explorer)[v] for v in before} == pytest.approx(before)
    assert nx.utils.edges_equal(pasted(explorer)["graph"].edges, ["AB", "BC", "BD", "CD", "DE"])


def test_erasing_and_undo():
    explorer = gg.explore(gg.dfs, gg.graph("1->2 2->3"))
    press(explorer, "Erase", (places(explorer)[1] + places(explorer)[2]) / 2)
    assert list(explorer.inputs["graph"].edges) == [(2, 3)]
    press(explorer, "Erase", 3, 1, 2)
    assert len(explorer.inputs["graph"]) == 0 and pasted(explorer)["graph"].is_directed()
    press(explorer, "Draw", 0j, 100j)
    press(explorer, "Draw", "B", "A")
    assert list(explorer.inputs["graph"].edges) == [("B", "A")]
    for _ in range(20):
        editor(explorer).undo.click()
    assert list(explorer.inputs["graph"].edges) == [(1, 2), (2, 3)] and explorer._kept == ""


def test_a_node_cannot_be_dropped_on_another():
    explorer = gg.explore(gg.dfs, gg.graph("A-B"))
    before = places(explorer)
    press(explorer, "Draw", "A", drag=before["B"] - before["A"])
    assert "no room for A" in explorer.children[1].value and places(explorer) == before


@pytest.mark.parametrize(
    ("algorithm", "given"),
    [(gg.bridges, "A-B"), (gg.strong_components, "A->B"), (gg.solve_maze, gg.maze("SG"))],
)
def test_every_example_plays_and_a_seed_fixes_the_random_one(algorithm, given):
    explorer = gg.explore(algorithm, given)
    box, texts = editor(explorer), []
    for name in box.examples.options[1:]:
        box.examples.value = name
        texts.append(box.text.value)
        assert "alert" not in explorer.children[1].value
    box.seed.value = 5
    assert len({*texts, box.text.value}) == len(texts) + 1
    box.seed.value = 0
    assert box.text.value == texts[-1]


def test_an_upload_replaces_the_input_and_a_bad_one_loses_nothing():
    explorer = gg.explore(gg.articulation_points, "A-B")
    upload(explorer, "<i>.csv", "from;to\nZoë;York\nYork;Hull".encode("utf-16"))
    assert explorer.result == {"York"} and "&lt;i&gt;.csv was read as" in explorer.children[1].value
    upload(explorer, "bad.csv", b"A,B\nC")
    assert "bad.csv, line 2" in explorer.children[1].value and explorer.result == {"York"}
    explorer = gg.explore(gg.solve_maze, gg.maze("SG"))
    upload(explorer, "m.lay", b"%%%%\n%P.%\n%  %\n%%%%")
    assert explorer.result == gg.solve_maze(pasted(explorer)["maze"]) == [(1, 1), (1, 2)]


def test_an_edited_table_and_tree_come_as_code_too():
    explorer = gg.explore(gg.assign, [[1, 2], [3, 4]])
    editor(explorer).widget.cells[0][0].value = "inf"
    assert pasted(explorer)["costs"] == [[float("inf"), 2], [3, 4]]
    explorer = gg.explore(gg.preorder, "A")
    editor(explorer).widget.value = "P(,Q)"
    assert pasted(explorer)["tree"].right.name == "Q"
