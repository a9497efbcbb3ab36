import ipywidgets
import networkx as nx
import pytest

import graphgames as gg
from tests.support import LECTURE


def controls(explorer):
    return {widget.description: widget for widget in explorer.children[0].children}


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
    choose(start, "3")
    assert explorer.inputs["start"] == 3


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
