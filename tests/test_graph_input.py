import contextlib

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphgames as gg
from graphgames.inputs import notation
from tests.support import MARKUP, graphs


def lists(graph):
    return {v: list(graph[v]) for v in graph}


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        file = tmp_path / "roads.txt"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return gg.read_graph(file, **options)

    return read


@pytest.mark.parametrize(
    "text",
    ["A-B B-C", "A-B-C", "B - A, C -- B", "A B\nB C", "B: A C", "A–B; B—C # a path", "A-B B-A C-B"],
)
def test_each_notation_gives_the_same_path(text):
    graph = gg.graph(text)
    assert not graph.is_directed()
    assert lists(graph) == {"A": ["B"], "B": ["A", "C"], "C": ["B"]}


@pytest.mark.parametrize("text", ["A->B B->C", "A → B → C", "C<-B<-A", "A-->B\nB C"])
def test_arrows_give_a_direction(text):
    assert lists(gg.graph(text)) == {"A": ["B"], "B": ["C"], "C": []}


def test_the_caller_has_the_last_word_on_direction():
    assert lists(gg.graph("B-A", directed=True)) == {"A": [], "B": ["A"]}
    for source in ("B->A", {"B": ["A"]}, nx.DiGraph(["BA"])):
        assert lists(gg.graph(source, directed=False)) == {"A": ["B"], "B": ["A"]}


def test_text_is_put_in_natural_order():
    assert list(gg.graph("10-2 1-10 1-2")[1]) == [2, 10]
    assert list(gg.graph("v10-v2 x-1")) == ["1", "v2", "v10", "x"]
    assert list(gg.graph("007-7")) == ["007", "7"]


def test_lone_nodes_loops_and_nothing_at_all():
    assert lists(gg.graph("A-A B")) == {"A": ["A"], "B": []}
    assert lists(gg.graph("A")) == {"A": []}
    assert lists(gg.graph("")) == lists(gg.graph({})) == lists(gg.graph([])) == {}


def test_a_dict_keeps_an_order_that_no_edge_list_could_give():
    source = {"A": ["B", "C"], "B": ["C", "A"], "C": ["A", "B"]}
    assert lists(gg.graph(source)) == lists(gg.graph(gg.graph(source))) == source


@settings(max_examples=40)
@given(st.booleans().flatmap(graphs))
def test_a_networkx_graph_is_copied_in_its_own_order(graph):
    made = gg.graph(graph)
    assert made is not graph
    assert (list(made), lists(made)) == (list(graph), lists(graph))


NAMES = st.sampled_from(MARKUP) | st.text('aZ -#>:<,"', min_size=1, max_size=4)


@settings(max_examples=40)
@given(st.lists(st.tuples(NAMES, NAMES), min_size=1), st.booleans())
def test_a_graph_written_for_the_editor_reads_back(pairs, directed):
    graph = gg.graph(pairs, directed=directed)
    assert nx.utils.graphs_equal(gg.graph(notation.write(graph)), graph)


@settings(max_examples=40)
@given(st.text('AB1 -><:,#"\n\t→') | st.text())
def test_any_text_gives_a_graph_or_an_input_error(tmp_path_factory, text):
    file = tmp_path_factory.getbasetemp() / "any.txt"
    file.write_text(text, "utf-8")
    for reader, source in ((gg.graph, text), (gg.read_graph, file)):
        with contextlib.suppress(gg.InputError):
            assert isinstance(reader(source), nx.Graph)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("A-B\nB-", 'Line 2: "B-" has no node after'),
        ("->B", "no node before"),
        ("A B C", "found 3 names"),
        ("A-B B->C", "has a direction but"),
        ('"New York-Boston', "quotation mark"),
        ("A: B-C", "colon"),
        ("A>B B>C", 'as "A->B"'),
        ("A-B B-C 5", "looks like a weight"),
        ("A-B:far", "a colon belongs before a number"),
        ("A-B:2,5", "has a comma"),
        ("A-B C:4", "ends no edge"),
        ("A -> B, C\nB -> D\nC -> D", 'Line 1: "C" is not joined to "A".*"A->B, A->C"'),
        ("0 -> 1, 2\n1 -> 2", '"0->1, 0->2"'),
        ("S -> A:2, B:6", '"S->A, S->B"'),
        ("A - B, C\nC - D", '"A-B, A-C"'),
        ("A: [B, C]\nB: [D]", "needs no brackets"),
        ("roads.txt", "read_graph"),
        ([("A", "B"), "BC"], "Edge 2 is BC"),
        ([(1, [2])], "cannot be a node"),
        (7, "Cannot make a graph from 7"),
    ],
)
def test_a_mistake_is_named(source, message):
    with pytest.raises(gg.InputError, match=message):
        gg.graph(source)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Boston - New York\nNew York - Chicago", "New York"),
        ("Arad-Sibiu, Sibiu-Rimnicu Vilcea, Rimnicu Vilcea-Pitesti", "Rimnicu Vilcea"),
        ("wake -> get dressed\nget dressed -> leave", "get dressed"),
        ("Boston-St. Louis:12\nSt. Louis-Denver:9", "St. Louis"),
        ("Gate A - Hall; Gate A - Shop", "Gate A"),
        ("Boston: New York, Chicago\nDenver: Boston, New York", "New York"),
    ],
)
def test_a_name_with_a_space_is_refused_with_advice_that_works(text, name):
    with pytest.raises(gg.InputError, match=f'write "{name}" in double quotes'):
        gg.graph(text)
    assert gg.graph(text.replace(name, f'"{name}"')).degree(name) == 2


@pytest.mark.parametrize("text", ["New York-Boston", "Boston-New York", "Boston: New York, Ohio"])
def test_two_words_that_may_be_one_name_get_a_warning(text):
    with pytest.warns(UserWarning, match="New York was taken for two nodes") as caught:
        assert {"New", "York"} < set(gg.graph(text))
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [("A -> B, C", '"C" is not joined to "A"'), ("A-4-B B-2-C", '"4" was taken for a node')],
)
def test_a_node_that_may_not_have_been_meant_gets_a_warning(text, doubt):
    with pytest.warns(UserWarning, match=doubt):
        gg.graph(text)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "Ann-Bob Cat-Dan",
        "Ann-Bob, Cat",
        "Ann-Bob:4 Cat",
        "Ann-Bob 4",
        "Ann: Bob Cat\nDan: Bob Cat",
        "v1-v2 v3",
        notation.write(gg.graph("Ed->Ann Bob->Ed", sort=False)),
    ],
)
def test_names_that_are_plainly_separate_get_no_warning(text):
    assert not any(" " in v for v in gg.graph(text))


def test_a_comment_sign_inside_a_name_is_part_of_it(read):
    graph = read("# courses\nC C#\nC# F#  # later\nJava C#\n")
    assert (set(graph), graph.number_of_edges()) == ({"C", "C#", "F#", "Java"}, 3)


def test_count_lines_keep_the_nodes_that_have_no_edge(read):
    assert lists(read("3\n1\n2 0\n")) == {0: [2], 1: [], 2: [0]}


@pytest.mark.parametrize(
    "content",
    [
        "Zoë Baden-Baden\n",
        "\ufeffZoë\tBaden-Baden\r\n\r\n",
        "From,To\r Zoë , Baden-Baden",
        '"Zoë";"Baden-Baden"',
        "to,from\nZoe\u0308,Baden-Baden",
        'Zoë-"Baden-Baden"',
        "Zoë Baden-Baden".encode("utf-16"),
        "Zoë Baden-Baden".encode("cp1252"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, content):
    assert lists(read(content)) == {"Baden-Baden": ["Zoë"], "Zoë": ["Baden-Baden"]}


def test_a_header_says_which_way_edges_go(read):
    assert list(read("to,from\nA;1,B 2\n", directed=True).edges) == [("B 2", "A;1")]
    assert lists(read("A: B, C\n")) == {"A": ["B", "C"], "B": ["A"], "C": ["A"]}


def test_a_file_may_use_the_typed_notation(read):
    assert lists(read("A->B B->C\nD")) == {"A": ["B"], "B": ["C"], "C": [], "D": []}


def test_a_missing_file_and_a_folder_are_explained(tmp_path):
    with pytest.raises(gg.InputError, match="no such file"):
        gg.read_graph(tmp_path / "nowhere.txt")
    with pytest.raises(gg.InputError, match="it is a folder"):
        gg.read_graph(tmp_path)


def test_a_path_may_start_at_jupyterlabs_top_folder(tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "g.txt").write_text("top level")
    monkeypatch.chdir(tmp_path / "notebooks")
    monkeypatch.setenv("GRAPHGAMES_FOLDER", str(tmp_path))
    assert "top" in gg.read_graph("g.txt")
    (tmp_path / "notebooks" / "g.txt").write_text("beside it")
    assert "beside" in gg.read_graph("g.txt")


@pytest.mark.parametrize("pairs", [[(0, 1), (1, 2)], [("A", "B"), ("B", "C"), ("C", "A")]])
def test_an_array_or_a_table_of_pairs_has_plain_nodes(pairs):
    array = np.array(pairs)
    for source in (
        array,
        list(array),
        pd.DataFrame({"target": array[:, 1], "source": array[:, 0]}),
    ):
        graph = gg.graph(source, directed=True)
        assert list(graph.edges) == pairs and {*map(type, graph)} == {type(pairs[0][0])}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (np.ones((3, 4)), "must be square"),
        (pd.DataFrame({"from": ["A"]}), "has 1 column"),
        (np.array([[0, np.nan]]), "cannot be a node"),
    ],
)
def test_an_array_that_is_not_of_pairs_is_refused(source, message):
    with pytest.raises(gg.InputError, match=message):
        gg.graph(source)


@pytest.mark.parametrize("text", ["A: B and C", "A-B or B-C", "A: B\nB: None"])
def test_a_small_word_that_became_a_node_is_pointed_out(text):
    with pytest.warns(UserWarning, match="was taken for a node"):
        gg.graph(text)
