"""Graph files. networkx and Graphviz write them, or they are typed here as people save them."""

import contextlib
import csv
import io
import json
import math
import warnings
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphgames as gg
from graphgames.inputs import files
from graphgames.inputs.formats import FORMATS, parse_graph
from graphgames.support.errors import UnclearError
from tests.support import graphs, manifest, scene

ROADS = {("Hull", "York"), ("Leeds", "York"), ("Leeds", "Zoë Bay")}
pytestmark = pytest.mark.filterwarnings("ignore:.*is not Unicode")
SAYS_NOTHING = {"tinyDAG.txt", "jobs.txt", "Dataset1-Media-Example-EDGES.csv"}  # of its direction


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(content, name="roads.txt", **options):
        file = tmp_path_factory.getbasetemp() / name
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return gg.read_graph(file, **options)

    return read


def edges(graph):
    return {edge if graph.is_directed() else tuple(sorted(edge)) for edge in graph.edges()}


@pytest.mark.parametrize(("path", "expect"), manifest("graphs/"))
def test_a_sample_has_the_values_in_its_manifest(path, expect):
    graph = gg.read_graph(path, directed=True if path.name in SAYS_NOTHING else None)
    plain = gg.graph(graph, directed=False)
    found = {
        "directed": graph.is_directed(),
        "nodes": len(graph),
        "edges": graph.size(),
        "self_loops": nx.number_of_selfloops(graph),
        "components": nx.number_connected_components(plain),
        "articulation_points_count": len(gg.articulation_points(plain)),
        "bridges_count": len(gg.bridges(plain)),
        "is_dag": nx.is_directed_acyclic_graph(graph),
    }
    assert {key: found[key] for key in expect} == expect
    assert f"{path.name} was read as" in graph.graph["read"]


SAME_ROADS = [
    'York Hull\nYork Leeds\nLeeds "Zoë Bay"',
    "York\tHull\t3,5\nYork\tLeeds\t2\nLeeds\tZoë Bay\t1",
    'York Hull 3,5\nYork Leeds 2,5\nLeeds "Zoë Bay" 1,5',
    "York;Hull;3,5;A1\nYork;Leeds;2;M1\nLeeds;Zoë Bay;1;A1",
    "York|Hull\nYork|Leeds\nLeeds|Zoë Bay",
    "York Hull {'weight': 3}\nYork Leeds {}\nLeeds “Zoë\u00a0Bay” {}",
    "sep=;\nRoads of the north;;\n;;\nMiles;TO;From\n3;York;Hull\n2;York;Leeds\n1;Leeds;Zoë Bay\n",
    "Roads, 2024\n\nSource Node,Target Node\n York , Hull ,\nYork,Leeds\nLeeds,Zoë Bay\n,\n",
    "Town A,Town B,Miles\nYork,Hull,3\nYork,Leeds,2\nLeeds,Zoë Bay,1",
    "from,to,miles\nYork,Hull,\nYork,Leeds,2\nLeeds,Zoë Bay,1\nHull,York,7",
    ",from,to\n0,York,Hull\n1,York,Leeds\n2,Leeds,Zoë Bay",
    'from,to\nYork,Hull\nfrom,to\nYork,Leeds\nLeeds,"Zoë\nBay"',
    "York: Hull, Leeds\nZoë Bay: Leeds\nHull:",
    'York: Hull Leeds\n"Zoë Bay": Leeds',
    "York/Hull/Leeds\nLeeds/Zoë Bay",
    "York,Hull,Leeds\nHull,York\nLeeds,York,Zoë Bay\nZoë Bay,Leeds",
    "York – Hull\nYork — Leeds\nLeeds − “Zoë Bay”",
    "Miles\n;York;HULL;Leeds;Zoë Bay\nYork;;3,5;2\nHull;3,5\nLeeds;2;;;1\nZoë Bay;0;0;1;0",
    'Hull Leeds York "Zoë Bay"\nHull 0 0 1 0\nLeeds 0 0 1 1\nYork 1 1 0 0\n"Zoë Bay" 0 1 0 0',
    "Hull,Leeds,York,Zoë Bay\n0,0,1,0\n0,0,1,1\n1,1,0,0\n0,1,0,0",
    "Hull,0,0,1,0\nLeeds,0,0,1,1\nYork,1,1,0,0\nZoë Bay,0,1,0,0",
    "York,Town,Hull,Leeds,Zoë Bay\n1,Hull,0,0,0\n1,Leeds,0,0,1\n0,York,1,1,0\n0,Zoë Bay,0,1,0",
    '% towns\n*Vertices 4\n1 York\n2 "Hull"\n3 Leeds\n4 "Zoë Bay"\n*Arcs\n*EDGESLIST\n1 2 3\n3 4',
    'Graph [ Node [ ID 1 Label "York" ] node [ id 2 label "Hull" ] node [ id 3 label "Leeds" ]\n'
    'node [ id 4 label "Zoë Bay" ] edge [ source 1 target 2 ] edge [ source 2 target 1 ]\n'
    "edge [ source 1 target 3 ] edge [ source 3 target 4 ] ]",
    '// roads\nGRAPH { York — {Hull Leeds}; z [label="Zoë Bay"]; Leeds -- z }',
    "York Hull {'miles': 3}\nYork Leeds {'miles': 2}\nLeeds \"Zoë Bay\" {'miles': 1}",
    "HULL,YORK,LEEDS,ZOË BAY\n0,1,0,0,Hull\n1,0,1,0,York\n0,1,0,1,Leeds\n0,0,1,0,Zoë Bay",
    "York - Hull\nLeeds - York\nZoë Bay - Leeds",
    "York -- Hull : 5\nYork -- Leeds : 3\nLeeds -- Zoë Bay : 1",
    "York: Hull(3), Leeds(4)\nLeeds: Zoë Bay(1)",
    "York: Hull 3, Leeds 4\nLeeds: Zoë Bay 1",
    '"from" "to"\n"1" "York" "Hull"\n"2" "York" "Leeds"\n"3" "Leeds" "Zoë Bay"',
    ",0,1\n0,York,Hull\n1,York,Leeds\n2,Leeds,Zoë Bay",
    "| From | To |\n|---|---|\n| York | Hull |\n| York | Leeds |\n| Leeds | Zoë Bay |",
    '{"York": {"Hull": 1, "Leeds": 2}, "Leeds": [["Zoë Bay", 1]]}',
    '{"edges": [["York", "Hull"], ["York", "Leeds"], ["Leeds", "Zoë Bay", 2]]}',
    '{"York": ["Hull", "Leeds"], "Leeds": ["Zoë Bay"]}',
    '{"nodes": [{"name": "York"}, {"name": "Hull"}, {"name": "Leeds"}, {"name": "Zoë Bay"}],'
    '"links": '
    '[{"source": 0, "target": 1}, {"source": 0, "target": 2}, {"source": "Leeds", "target": 3}]}',
]


@pytest.mark.parametrize("text", SAME_ROADS)
def test_the_same_roads_are_read_from_any_format_encoding_and_line_ending(read, text):
    saved = [text, f"\ufeff{text}\n\n".replace("\n", "\r\n"), text.replace("\n", "\r")]
    for content in (*saved, text.encode("utf-16"), text.replace("−", "-").encode("cp1252")):
        graph = read(content)
        assert edges(graph) == ROADS and len(graph) == 4 and not graph.is_directed()


@pytest.mark.parametrize(
    ("text", "options", "lists"),
    [
        (
            "Calc 1 -> Calc 2\nCalc 2 => Art, Gym",
            {},
            {"Calc 1": ["Calc 2"], "Calc 2": ["Art", "Gym"]},
        ),
        ("graph TD\n A --> B --> C", {}, {"A": ["B"], "B": ["C"]}),
        ("0 -> 1 -> 2\n1 -> 0\n2 -> 0", {}, {0: [1, 2], 1: [0], 2: [0]}),
        ("source,target\n1.0,2\n2.0,3", {"directed": True}, {1: [2], 2: [3]}),
        ("3 3\n0 1 0\n0 0 1\n0 0 0", {}, {0: [1], 1: [2]}),
        ("010\n001\n000", {}, {0: [1], 1: [2]}),
        ("0 4 -1\n4 0 -1\n-1 -1 0", {}, {0: [1], 1: [0]}),
        ("%%MatrixMarket matrix coordinate pattern general\n3 3 1\n2 1", {}, {2: [1]}),
    ],
)
def test_layouts_that_could_be_taken_for_a_plain_edge_list_are_not(read, text, options, lists):
    found = nx.to_dict_of_lists(read(text, **options))
    assert {v: row for v, row in found.items() if row} == lists


def test_a_file_may_start_with_a_typed_edge_whose_name_is_in_quotes(read):
    assert edges(read('"New York"-Boston\nBoston-Salem')) == {
        ("Boston", "New York"),
        ("Boston", "Salem"),
    }


def test_a_node_may_stand_alone_far_down_a_file_of_lists(read):
    assert nx.to_dict_of_lists(read("A: B\n" * 200 + "C")) == {"A": ["B"], "B": ["A"], "C": []}


def test_lists_whose_last_rows_repeat_an_earlier_one_are_not_a_matrix_under_a_title(read):
    lists = {"A": "CEF", "B": "CD", "C": "ABD", "D": "BCEF", "E": "AD", "F": "AD"}
    graph = read("\n".join(",".join(v + row) for v, row in lists.items()))
    assert {v: "".join(graph[v]) for v in graph} == lists


def test_a_count_keeps_a_node_that_has_no_edge_and_a_missing_value_is_pointed_out(read):
    assert list(read("5 3\n1 2\n2 3\n3 4", header=True)) == list(read("5\n1 2")) == [1, 2, 3, 4, 5]
    with pytest.warns(UserWarning, match='"NA" was taken for a node'):
        read("from,to\nA,B\nC,NA")


def dimacs(graph):
    lines = (f"{'ea'[graph.is_directed()]} {v + 1} {w + 1}" for v, w in graph.edges)
    return "\n".join([f"p edge {len(graph)} {graph.size()}", *lines])


def matrix(graph):
    return "\n".join(
        ",".join(str(int(w in graph[v])) for w in sorted(graph)) for v in sorted(graph)
    )


WRITERS = {
    "gml": lambda graph: "\n".join(nx.generate_gml(graph)),
    "graphml": lambda graph: "\n".join(nx.generate_graphml(graph)),
    "pajek": lambda graph: "\n".join(nx.generate_pajek(graph)),
    "json": lambda graph: json.dumps(nx.node_link_data(graph)),
    "dot": lambda graph: nx.nx_agraph.to_agraph(graph).string(),
    "adjacency": lambda graph: "\n".join(nx.generate_adjlist(graph)),
    "edges": lambda graph: (
        f"{len(graph)}\n{graph.size()}\n" + "\n".join(nx.generate_edgelist(graph))
    ),
    "dimacs": dimacs,
    "matrix": matrix,
}


@pytest.mark.parametrize("format", WRITERS)
@settings(max_examples=12)
@given(graph=st.booleans().flatmap(lambda way: graphs(way, least=3)))
def test_what_is_written_reads_back_or_else_the_error_names_the_option(read, graph, format):
    text, options = WRITERS[format](graph), {"directed": graph.is_directed()}
    found = [read(text, format=format, **options)]
    try:
        if format != "adjacency":  # networkx's has no mark to tell it by
            found.append(read(text, **options))
    except gg.InputError as error:
        assert "format=" in str(error)
    for made in found:
        made = nx.relabel_nodes(made, lambda v: v - (format == "dimacs"))
        assert set(made) == set(graph) and edges(made) == edges(graph)


@pytest.mark.parametrize("format", ["gml", "graphml", "pajek", "json", "dot"])
def test_direction_and_lone_nodes_are_kept(read, format):
    graph = read(WRITERS[format](nx.DiGraph({"b": ["a"], "c": []})))
    assert graph.is_directed() and nx.to_dict_of_lists(graph) == {"a": [], "b": ["a"], "c": []}


@pytest.mark.parametrize(
    "text",
    [
        "*Vertices 3\n1 a 0 0\n2 b 1 0\n3 c 0 1\n*Edges\n1 2\n1 3",
        'graph { a [pos="0,0!"]; b [pos="5,0"]; c [pos="0,-5"]; a -- {b c} }',
        'graph [ node [ id 1 label "a" graphics [ x 0 y 0 ] ] node [ id 2 label "b" graphics [ x '
        "2 y 0 ] ]"
        ' node [ id 3 label "c" graphics [ x 0 y 2 ] ] edge [ source 1 target 2 ] ]',
        '<graphml><key id="k" attr.name="x"/><graph><node id="a"><data key="k">0</data><data '
        'key="y">0</data></node>'
        '<node id="b"><data key="k">3</data><data key="y">0</data></node><node id="c"><data '
        'key="k">0</data>'
        '<data key="y">-3</data></node><edge source="a" target="b"/></graph></graphml>',
    ],
)
def test_a_files_positions_are_drawn(read, text):
    a, b, c = scene(gg.show(read(text))).panels[0].nodes.values()
    assert a.top == b.top < c.top and a.left == c.left < b.left


def test_labels_that_are_alike_stay_two_nodes(read):
    graph = read('digraph { a [label="Go"]; b [label="Go"]; a -> b }')
    assert list(graph.edges) == [("Go (a)", "Go (b)")]


def test_spellings_are_merged_aloud_but_single_letters_and_codes_are_not(read):
    with pytest.warns(UserWarning, match='"york" with "York"'):
        graph = read("York,Hull\nyork,Leeds\nYork,a\nA,aBc\nA,AbC")
    assert set(graph) == {"York", "Hull", "Leeds", "a", "A", "aBc", "AbC"}


def test_show_says_what_was_read_merged_and_skipped(read):
    graph = read("Roads\nfrom,to,miles\nA,B,3\nB,A,3\nB,C,4", "roads.csv")
    assert gg.show(graph).caption == (
        "A graph with 3 nodes and 2 edges. roads.csv was read as an edge list, undirected, "
        "since it "
        'does not say: pass directed=True if its edges go one way. The header "from,to,miles", '
        'under the title "Roads", was skipped. The weights are from "miles". '
        "1 repeat of an edge merged with it, whichever way round. The lightest counts."
    )


@pytest.mark.parametrize(
    ("text", "option", "first", "second"),
    [
        ("Person,Friend\nAnn,Bob\nBob,Cyd", "header", (True, 2), (False, 3)),
        ("4 3\n1 2\n2 3\n2 4", "header", (True, 3), (False, 4)),
        ("0 1 5\n1 0 0\n2 0 0", "format", ("matrix", 3), ("edges", 2)),
        ("from,to\n0,1\n1,0", "format", ("matrix", 1), ("edges", 1)),
        ("1,,7,4\n2,7,,\n3,4,,", "format", ("matrix", 2), ("adjacency", 4)),
        ("A B C\nD E F", "format", ("adjacency", 4), ("edges", 2)),
        ("1 2 3\n2 3\n3 4 1", "format", ("adjacency", 4), ("edges", 3)),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(read, text, option, first, second):
    with pytest.raises(gg.InputError, match=f"could be .*{option}="):
        read(text)
    for value, size in (first, second):
        assert len(edges(read(text, **{option: value}).to_undirected())) in (
            size,
            size - (value == "matrix"),
        )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("York,Hull\n\nLeeds\n", r'roads.txt, line 3: expected two nodes but found one \("Leeds'),
        ("York Hull\nNew York Boston\nHull Leeds", "line 2.*double quotes"),
        ("Year,Winner,Loser\n2020,A,B\n2021,B,C\n2022,C,A", "which two columns|format="),
        ("Task,Days,After\nA,3,-\nB,4,A\nC,2,A", "which two columns"),
        ("H 4 K\nH 20 M\nK 3 M", 'line 1: .*which two columns of "H 4 K"'),
        ("H to K = 4\nH to M = 20\nK to M = 3", "which two columns"),
        ("(York, Hull)\n(York, Leeds)", "layout is not understood"),
        ("arc(H,K,4).\narc(H,M,3).", "layout is not understood"),
        ('arc("H","K").\narc("K","M").', "layout is not understood"),
        (",H,K,M\nK,4\nM,20,3\nN,7,8,9", 'the row "N" has no column'),
        (",A,B,Note\nA,0,1,a\nB,1,0,b", 'the column "Note" has no row'),
        ("H\n4 K\n20 3 M\n7 8 9 N", "could be a node and its neighbours, or an edge"),
        ("A\tB,4\tC,2\nB\tC\nC\tA", "If its neighbours have weights"),
        ("A: B\n" * 200 + "B C", "line 201: give each node's list a line"),
        ("My roads\nA: B\nB: C\nC: A", 'a node named "A:"'),
        ("A -> B C\nB -> D", "could be one node or several"),
        ("0,1\nA,B\nB,C", "could be a header"),
        ("(0, 0) (1, 0) {}\n(0, 0) (0, 1) {}", "layout is not understood"),
        (",Math,Art,Gym\nAnn,1,0,1\nBob,0,1,0\nCy,1,1,0", "must have the same names"),
        ("[('A', 'B')]", "looks like Python"),
        ("###\n#S#", "only comments"),
        ("from,to\n", "no edges under this header"),
        ("from,miles\nYork,3\nHull,4", 'column "from" has no partner'),
        ("3\n2\n0 1\n", "line 2: this line promises 2 edges but the file has 1"),
        ("3\n1\n0 3\n", 'line 3: line 1 promises 3 nodes.*"3" is not one'),
        ("99999999999\n0\n", "over the limit"),
        ("0 1 1\n1 0 0\n1 0 0\n1 1 0", "must be square"),
        (",A,B,C\nA,0,1,1\nB,1,0,0\nTotal,1,1,1", 'line 4: the row "Total" has no column'),
        (",A,B\nA,0,lots\nB,1,0", 'line 2: "lots" is not a number'),
        ("p edge 3 5\ne 1 2", "promises 5 edges but the file has 1"),
        ("p edge 3 1\ne 1 4", 'line 2: "4" is not one of the 3 nodes'),
        ("*Vertices 99999999", "over the limit"),
        ("graph {\na -- b\na -> c }", "line 3: this is not valid DOT"),
        ('graph { a -- "" }', "any empty name"),
        ("graph { a } graph { b }", "more than one graph"),
        ("graph { {" + "a1 " * 2000 + "} -- {" + "b " * 2000 + "} }", "groups into over"),
        ("graph [ node [ id 1 ] edge [ source 1 target 2 ] ]", "not valid GML.*undefined target"),
        ("graph [" + " a [" * 200, "nests over 100 deep"),
        ('{"nodes": ' + "[" * 200, "nests over 100 deep"),
        ("<graphml>" + "<a>" * 200, "nests over 100 deep"),
        ("<graphml>\n<graph></graphml>", "line 2: this is not valid XML"),
        ('<!DOCTYPE g [<!ENTITY x SYSTEM "other.txt">]><graphml>&x;</graphml>', "never expanded"),
        ('{"nodes": [1], "links": [{"source": 1, "target": 2}]}', 'not in "nodes"'),
        (b"\x89PNG\0\0", "not a text file"),
        (b"PK\3\4", "save it as .xlsx or CSV"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_named(read, text, message):
    with pytest.raises(gg.InputError, match=message):
        read(text)


def test_a_file_over_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 10)
    with pytest.raises(gg.InputError, match="over the limit"):
        read("A B\n" * 3)


def test_a_broken_dot_file_does_not_spoil_the_next(read):
    for broken in ('graph { a -- "b', "graph { a /* ", "graph { a -- <b", "graph { a } a -- b }"):
        with pytest.raises(gg.InputError):
            read(broken)
        assert edges(read("graph { x -- y }")) == {("x", "y")}


@st.composite
def damaged(draw):
    """A good file with a stretch of it replaced, or any text at all."""
    text = draw(st.sampled_from([*SAME_ROADS, *(w(nx.path_graph(3)) for w in WRITERS.values())]))
    at = draw(st.integers(0, len(text)))
    patch = draw(st.text('AB01 ,;:"\n\t-><[]{}#*/\\²') | st.text(max_size=4))
    return text[:at] + patch + text[at + draw(st.integers(0, 12) | st.just(999)) :]


@pytest.mark.slow
@settings(max_examples=600)
@given(damaged() | st.text(), st.none() | st.sampled_from(FORMATS), st.none() | st.booleans())
def test_any_text_gives_a_result_or_an_input_error(read, tmp_path_factory, text, format, header):
    with contextlib.suppress(gg.InputError), warnings.catch_warnings(action="ignore"):
        assert isinstance(read(text, "any.txt", format=format, header=header), nx.Graph)
    for reader in (gg.read_costs, gg.read_knapsack, gg.read_maze):
        with contextlib.suppress(gg.InputError):
            reader(tmp_path_factory.getbasetemp() / "any.txt")


@pytest.mark.parametrize(
    "text",
    [
        "1. A-B\n2. B-C\n",
        "1) A B\n2) B C",
        "- A-B\n- B-C\n",
        "• A, B\n\n• B, C\n",
        "A B\nB C\n-1 -1\n",
    ],
)
def test_list_markers_and_an_end_line_are_not_nodes(read, text):
    graph = read(text)
    assert sorted(graph.edges) == [("A", "B"), ("B", "C")] and len(graph) == 3


def test_what_only_looks_like_a_marker_is_kept(read):
    assert set(read("0 -1\n-1 -1\n")) == {0, -1}
    assert set(read("- 1\n1 -\n", format="matrix").edges) == {(0, 1)}
    assert read("1 2\n2 1\n#\n1 2\n").size() == 1


def test_tgf_is_known_by_its_text_and_a_matrix_of_999s_warns(read):
    with pytest.raises(gg.InputError, match="Trivial Graph Format"):
        read("1 Hull\n2 York\n#\n1 2\n")
    with pytest.warns(UserWarning, match="999 was taken for an edge"):
        read("0 1 999\n1 0 4\n999 4 0\n")


@pytest.mark.parametrize("sign", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        [("Hall", "Room #1"), ("Hall", "Room #2")],
        [("Main Room #1", "Hall"), ("Main Room #2", "Hall")],
        [("Room #A", "Hall"), ("Room #B", "Hall")],
    ],
)
def test_a_number_sign_in_a_cell_is_part_of_the_name(read, sign, rows):
    for top in ([], [("source", "target")]):
        text = "\n".join(sign.join(row) for row in top + rows)
        assert set(read(text, directed=True).edges) == set(rows)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text", ["A,B # note\nB,C", "A,B,3 #1 road\nB,C,4", "A B #1\nB C # x, y", "#A,C\nA,B\nB,C"]
)
def test_a_comment_stays_one(read, text):
    assert edges(read(text)) == {("A", "B"), ("B", "C")}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Hall;Room #A\nHall;Room #B", '"#A", on line 1, was taken for a comment'),
        ("Hall,Room # 1", "taken for a comment"),
        ("Hall: Room #1, Room #2", "taken for a comment"),
        ("#art,#music\nAnn,#art", "taken for a comment"),
        ("Hall,#1\n#1,Lab", "taken for a comment"),
        ("A: B and C", '"and" was taken for a node'),
        ("A: B\nB: none", '"none" was taken for a node'),
        ("A: B, C and D", '"C and D" was taken for one node'),
        ("A -> B or C", '"B or C" was taken for one node'),
    ],
)
def test_a_doubtful_name_is_pointed_out(read, text, said):
    with pytest.warns(UserWarning, match=said):
        assert said in read(text).graph["read"]


@pytest.mark.filterwarnings("error")
def test_a_small_word_that_is_plainly_a_name_is_no_cause_for_a_warning(read):
    assert len(read("in,AND\nAND,OR\nOR,out", header=False)) == 4
    assert len(read('Cuba: Haiti, "Trinidad and Tobago"')) == 3


@pytest.mark.parametrize("header", ["u,v", "x,y", "n1,n2", "V1,V2", "s,d", "id,nb", "c1,c2"])
@pytest.mark.parametrize("body", ["A,B\nB,C\nC,A", "a,b\nb,c", "Ann,Bob\nCyd,Dee"])
def test_a_short_header_is_asked_about_and_each_answer_settles_it(read, header, body):
    with pytest.raises(UnclearError) as asked:
        read(f"{header}\n{body}")
    assert asked.value.doubt.startswith("roads.txt, line 1") and "=" not in asked.value.doubt
    sizes = {k: read(f"{header}\n{body}", **v).size() for k, v in asked.value.answers.items()}
    assert sizes == {"a header": len(body.split()), "an edge": len(body.split()) + 1}


@pytest.mark.parametrize("text", ["u,v\nw,x\nx,y", "n1,n2\nn3,n4\nn4,n5", "A,B\nC,D\nD,E"])
def test_a_first_edge_like_the_others_is_not_asked_about(read, text):
    assert read(text).size() == 3


def test_the_note_gives_no_advice_where_no_option_can_be_passed():
    said = parse_graph("A B", "a.txt", has_options=False).graph["read"]
    assert said == "a.txt was read as an edge list, undirected, since it does not say."


@pytest.mark.parametrize(
    "wrapper", ['{"graph": %s}', '{"graphs": [%s]}', '{"n": 1, "a": {"b": %s}}']
)
def test_node_link_json_is_found_inside_a_wrapper(read, wrapper):
    graph = nx.DiGraph({"b": ["a"], "a": [], "c": []})
    assert nx.to_dict_of_lists(read(wrapper % WRITERS["json"](graph))) == nx.to_dict_of_lists(graph)


@pytest.mark.parametrize(
    "text",
    [
        '{"graph": {"edges": [["A", "B"]]}}',
        '{"roads": {"A": ["B"], "B": []}}',
        '{"roads": {"A": {"B": 1}, "B": {}}}',
        '{"roads": [["A", "B"], ["B", "C"]]}',
        '{"roads": [[1, 2], [2, 3]]}',
        '{"V": [1, 2], "E": [[1, 2]]}',
        '{"source": ["A"], "target": ["B"]}',
        '{"A": {"neighbors": ["B"]}, "B": {"neighbors": []}}',
        '{"A": ["B"], "A": ["C"]}',
    ],
)
def test_json_in_another_layout_is_refused(read, text):
    with pytest.raises(gg.InputError, match=r"does not seem to be a node|twice"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        '{"A": {"x": 1, "y": 2}, "B": {"x": 3, "y": 4}}',
        '{"A": {"row": 1, "col": 2}, "B": {"row": 3, "col": 4}}',
        '{"A": {"lat": 1, "lon": 2}}',
        '{"A": {"colour": "red"}, "B": {"colour": "blue"}}',
        '{"A": [1, 2], "B": [3, 4]}',
        "id,x,y\n1,0,0\n2,3,4\n3,5,1",
        "A 1 2\nB 3 4",
        "York 1 2\nHull 3 4\nEly 5 6\nYork HULL 7\nHull Ely 8",
        "1 0.5 2.5\n2 3.5 4.5\n3 1.5 2\n4 1 1",
    ],
)
def test_facts_about_nodes_are_not_taken_for_edges(read, text):
    with pytest.raises(gg.InputError, match="coordinate"):
        read(text)


def test_edges_that_look_like_coordinates_read_once_the_errors_advice_is_taken(read):
    text = '{"A": {"x": 1, "y": 2}, "B": {"x": 3, "y": 4}, "x": []}'
    expected = {("A", "x"), ("A", "y"), ("B", "x"), ("B", "y")}
    assert edges(read(text)) == expected
    assert edges(read("A 1 2\nB 3 4", format="edges")) == {("1", "A"), ("3", "B")}


@pytest.mark.parametrize(
    ("between", "rows"),
    [
        (" ", [("Ash,_Kent", "Bree,_Kent", "5"), ("Ash,_Kent", "Cole", "7")]),
        (" ", [("Ash,Kent", "Bree,Kent", "5"), ("Ash,Kent", "Cole,Avon", "7")]),
        (" ", [("Ash,Kent", "Bree,Kent"), ("Bree,Kent", "Cole,Avon")]),
        (" ", [("a;b", "c;d", "5"), ("c;d", "e;f", "6")]),
        (" ", [("a/b", "c/d", "5"), ("c/d", "e/f", "6")]),
        (",", [("Room 1", "Room 2"), ("Room 2", "Room 3")]),
        (",", [("Ann", "Bob Lee", "5"), ("Cy", "Dee Lee", "6")]),
        (",", [("main", "_init"), ("main", "_run")]),
    ],
)
def test_a_sign_inside_a_name_does_not_split_it(read, between, rows):
    graph = read("\n".join(map(between.join, rows)), directed=True)
    assert set(graph.edges) == {row[:2] for row in rows}


def test_a_title_with_a_comma_does_not_split_the_spaced_names_below_it(read):
    text = "Kent, by road\nAsh,_Kent Bree,_Kent 5\nBree,_Kent Cole,_Avon 7"
    with contextlib.suppress(UnclearError):
        assert {"Ash,_Kent", "Bree,_Kent", "Cole,_Avon"} <= set(read(text))


def test_gml_may_hold_numbers_that_are_not_finite(read):
    graph = nx.path_graph(4)
    for edge, weight in zip(graph.edges, (math.inf, -math.inf, math.nan), strict=True):
        graph.edges[edge]["weight"] = weight
    text = WRITERS["gml"](graph)
    assert edges(read(text)) == edges(read(text.lower())) == edges(graph)


@pytest.mark.parametrize("sign", ",;\t")
@pytest.mark.parametrize(
    "cell", ["\n".join("abcdefg"), 'a - b\n# c\nd: e\n\n% f # g\n"h"\ni', "x, " * 70_000], ids=len
)
def test_a_quoted_cell_may_be_of_any_length(read, sign, cell):
    rows = [("from", "to", "note"), ("A", "B", cell), ("B", "C", "x")]
    csv.writer(file := io.StringIO(), delimiter=sign).writerows(rows)
    assert edges(read(file.getvalue())) == {("A", "B"), ("B", "C")}


@pytest.mark.parametrize(
    "label",
    ["M&uuml;n", r"\G \N", "x < 3", "a|b {c}", r"a\\nb", r"a\lb", "&#252; &amp;lt;", "R&D &copy x"],
)
def test_a_dot_label_is_as_graphviz_shows_it(read, label):
    import pygraphviz

    text = f'digraph Map {{ a [label="{label}"] }}'
    picture = ElementTree.fromstring(pygraphviz.AGraph(text).draw(format="svg", prog="dot"))
    assert list(read(text)) == [" ".join(line.text for line in picture.findall(".//{*}text"))]


def test_a_dot_record_or_html_label_is_no_name_and_a_charset_spoils_none(read):
    text = 'graph { charset=latin1; a [label=<<b>x</b>>]; b [shape=record label="p|q"]; Zoë }'
    assert list(read(text.encode("latin-1"))) == ["a", "b", "Zoë"]
