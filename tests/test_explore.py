import ipywidgets
import networkx as nx
import pytest

import graphgames as gg
from tests.support import COSTS, LECTURE, OBJECTS


def controls(explorer):
    return {
        getattr(c.source, "description", "") or "table": c.source
        for c in explorer._controls.values()
    }


def message(explorer):
    return explorer.children[1].value


def choose(dropdown, label):
    dropdown.label = label


def test_typing_a_graph_changes_the_result_and_the_nodes_on_offer():
    explorer = gg.explore(gg.articulation_points, gg.graph(LECTURE), start="C")
    assert (explorer.result, explorer.inputs["start"]) == ({"A", "D"}, "C")
    box, start = controls(explorer).values()
    box.value = "B-C C-X"
    assert (explorer.result, explorer.inputs["start"], start.label) == ({"C"}, "C", "C")
    box.value = "1-2 2-3"
    assert (explorer.result, explorer.inputs["start"]) == ({2}, 1)
    assert [label for label, _ in start.options] == ["1", "2", "3"]
    box.value = "A-C"
    assert explorer.inputs["start"] == "C"
    choose(start, "A")
    assert explorer.inputs["start"] == "A"


@pytest.mark.parametrize(("typed", "said"), [("A-B <i>-", "&lt;i&gt;-"), ("A->B", "undirected")])
def test_a_mistake_shows_its_message_and_keeps_the_last_good_picture(typed, said):
    explorer = gg.explore(gg.articulation_points, "A-B B-C")
    box, picture = controls(explorer)["graph"], explorer.children[2].content
    box.value = typed
    assert said in message(explorer)
    assert (explorer.result, box.value, explorer.children[2].content) == ({"B"}, typed, picture)
    box.value = ""
    assert (message(explorer), explorer.result) == ("", set())
    box.value = "X-Y Y-Z"
    assert (explorer.inputs["start"], explorer.result) == ("X", {"Y"})


def test_a_graph_that_text_cannot_express_is_used_as_given():
    explorer = gg.explore(gg.dfs, nx.grid_2d_graph(2, 2))
    choose(controls(explorer)["start"], "(1, 1)")
    assert explorer.result.order == list(nx.dfs_preorder_nodes(nx.grid_2d_graph(2, 2), (1, 1)))


def test_other_functions_are_called_with_controls_written_as_for_interact():
    def join(first, n=5, word="", loud=False, last=None):
        return first + word * n + "!" * loud + last

    explorer = gg.explore(
        join, "<", n=(1, 6), word=["a", "b"], loud=True, last=ipywidgets.fixed(">")
    )
    assert explorer.result == "<aaaaa!>"
    controls(explorer)["n"].value = 2
    assert explorer.inputs == {"first": "<", "n": 2, "word": "a", "loud": True, "last": ">"}
    assert "&lt;aa!&gt;" in explorer.children[2].content["html"]


def test_an_error_in_a_callback_is_shown():
    explorer = gg.explore(lambda n: 1 / n, n=(0, 2))
    controls(explorer)["n"].value = 0
    assert "ZeroDivisionError" in message(explorer)


@pytest.mark.parametrize(
    ("args", "given", "said"),
    [
        ((gg.dfs, "A-B"), {"start": "Z"}, "start node 'Z'"),
        ((gg.dfs, "A-B"), {"begin": "A"}, "begin"),
        ((gg.dfs,), {}, "graph"),
        ((abs(3),), {}, "takes a function"),
        ((lambda n: n,), {"n": (5, 1)}, "control from n="),
        ((lambda n: n,), {"n": None}, "control from n="),
    ],
)
def test_bad_arguments_are_refused_at_once(args, given, said):
    with pytest.raises(gg.InputError, match=said):
        gg.explore(*args, **given)


def press(table, text):
    next(button for button in table.children[1].children if button.description == text).click()


def test_items_are_edited_as_a_table():
    explorer = gg.explore(gg.knapsack, OBJECTS, capacity=(0, 20))
    table = controls(explorer)["table"]
    table.cells[1][0].value = "4.5"
    assert explorer.result.value == 22.5
    table.cells[0][1].value = "x"
    assert "weight of item 2 is &quot;x&quot;" in message(explorer)
    table.cells[0][1].value = "3"
    press(table, "+ item")
    table.cells[0][3].value = "4"
    assert explorer.inputs["items"] == [(2, 4.5), (3, 4), (5, 10), (4, 10)]
    for _ in range(5):
        press(table, "− item")
    assert (explorer.inputs["items"], message(explorer)) == ([(2, 4.5)], "")


def test_a_cost_table_never_has_more_workers_than_jobs():
    explorer = gg.explore(gg.assign, COSTS)
    table = controls(explorer)["table"]
    table.cells[0][0].value = "inf"
    assert explorer.result.jobs[0] != 0
    for text, shape in (("+ worker", (5, 5)), ("+ job", (5, 6)), ("− worker", (4, 6))):
        press(table, text)
        assert (len(explorer.inputs["costs"]), len(explorer.inputs["costs"][0])) == shape


def test_a_typed_tree_changes_the_nodes_on_offer():
    explorer = gg.explore(gg.course.is_ancestor, gg.tree("A(B,C)"))
    controls(explorer)["tree"].value = "X(Y(,Z))"
    assert explorer.result.caption.endswith("X is an ancestor of Z.")
    controls(explorer)["tree"].value = "X(Y"
    assert "never closed" in message(explorer)
