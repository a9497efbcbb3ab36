"""Weights survive being typed, passed, read and edited."""

import gzip
import io
import json
import math
import sys
import warnings

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

import graphgames as gg
from graphgames.inputs import notation
from tests.support import MORE_SAMPLES, graphs, manifest, needs_more_samples, scene
from tests.test_editing import editor, pasted, places, press

TRIPLES = [("H", "K", 4), ("H", "M", 20), ("K", "M", 3)]
ROADS = nx.Graph((v, w, {"weight": x}) for v, w, x in TRIPLES)
MATRIX = nx.to_numpy_array(ROADS)
ATLAS = "H-K:4 H-M:20 K-M:3 H-N:7 K-N:8 M-N:9"


def weights(graph):
    return {frozenset((v, w)): x for v, w, x in graph.edges(data="weight")}


@pytest.fixture
def read(tmp_path):
    def read(content, name="roads.txt", reader=gg.read_graph, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return reader(tmp_path / name, **options)

    return read


def workbook(*rows):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(stream)
    return stream.getvalue()


TYPED = [
    "H-K:4 H-M:20 K-M:3",
    "H-K: 4, H-M: 20\nK-M: 3",
    "M-H:20-K:4-M:3",
    "H-K:4 H-M:20 K-M:9 M-K:3",
    "H-K(4) H-M(20) K-M(3)",
    "H-K=4 H-M=20 K-M=3",
    "H-K 4\nH-M 20\nK-M 3",
    "H - K (4)\nH - M (20)\nK - M (3)",
    "H K 4\nH M 20\nK M 3",
    "H: K 4, M 20\nK: M 3",
    "H: K:4 M:20\nK: M:3",
    "H: K(4), M(20)\nK: M(3)",
]


@pytest.mark.filterwarnings("ignore:The edge between")
@pytest.mark.parametrize(
    "source",
    [
        *TYPED,
        TRIPLES,
        list(ROADS.edges(data=True)),
        {"H": [("K", 4), ("M", 20)], "K": [("M", 3)], "M": []},
        {"H": [[4, "K"], [20, "M"]], "K": [[3, "M"]]},
        {"H": {"K": 4, "M": 20}, "K": {"M": 3}},
        {(v, w): x for v, w, x in TRIPLES},
        nx.to_dict_of_dicts(ROADS),
        nx.to_pandas_adjacency(ROADS),
        nx.to_pandas_edgelist(ROADS),
        pd.DataFrame(TRIPLES, columns=["a", "b", "km"]),
    ],
    ids=str,
)
def test_each_form_in_a_cell_gives_the_same_roads(source):
    assert weights(gg.graph(source)) == weights(ROADS)
    assert gg.dijkstra(source, "H").distance["M"] == 7


@pytest.mark.parametrize("matrix", [MATRIX, MATRIX.tolist(), scipy.sparse.csr_array(MATRIX)])
def test_a_matrix_numbers_its_nodes(matrix):
    assert weights(gg.graph(matrix)) == weights(nx.from_numpy_array(MATRIX))


@pytest.mark.filterwarnings("ignore:The edge between")
@pytest.mark.parametrize(
    "content",
    [
        *TYPED,
        "from,to,km\nH,K,4\nH,M,20\nK,M,3",
        "id;cost;from;to;year\n1;4,0;H;K;1990\n2;20,0;H;M;1991\n3;3,0;K;M;1992",
        "H,K,4 km\nH,M,20 km\nK,M,3 km",
        "H K,4 M,20\nK H,4 M,3\nM H,20 K,3",
        "H: (K, 4) (M, 20)\nK: (M, 3)",
        "H: [('K', 4), ('M', 20)]\nK: [('M', 3)]",
        "H K 4 M 20\nK M 3",
        "H -- K, 4\nH -- M, 20\nK -- M, 3",
        ",H,K,M\nH,-,4,20\nK,4,-,3\nM,20,3,-",
        "  H K M\nH - 4 20\nK 4 - 3\nM 20 3 -",
        ",H,K,M\nH,,4,20\nK,4,,3\nM,20,3,",
        "H,-,4,20\nK,4,-,3\nM,20,3,-",
        "H,,4,20\nK,4,,3\nM,20,3,",
        "\n".join(nx.generate_edgelist(ROADS)),
        "\n".join(nx.generate_gml(ROADS)),
        "\n".join(nx.generate_gml(ROADS)).replace("weight", "value"),
        "\n".join(nx.generate_graphml(ROADS)),
        "\n".join(nx.generate_gexf(ROADS)),
        "\n".join(nx.generate_pajek(ROADS)),
        json.dumps(nx.node_link_data(ROADS, edges="links")),
        json.dumps(nx.to_dict_of_dicts(ROADS)),
        '{"H": {"K": 4, "M": 20}, "K": {"M": 3}}',
        '{"H": [["K", 4], ["M", 20]], "K": [["M", 3]]}',
        'graph { H -- K [label=4]; H -- M [label="20"]; K -- M [label=3, weight=99] }',
        gzip.compress(b"H K 4\nH M 20\nK M 3"),
        workbook(["from", "to", "miles"], *TRIPLES),
        workbook([None, *"HKM"], ["H", None, 4, 20], ["K", 4, None, 3.0], ["M", 20, 3]),
    ],
    ids=lambda content: ascii(content)[:50] if isinstance(content, str) else "packed",
)
def test_each_format_gives_the_same_roads(read, content):
    graph = read(content)
    assert weights(graph) == weights(ROADS) and not graph.is_directed()


@pytest.mark.parametrize(
    "text",
    [
        ",H,K,M,N\nH,0,4,20,7\nK,,0,3,8\nM,,,0,9\nN,,,,0",
        ",H,K,M,N\nH,-\nK,4,-\nM,20,3,-\nN,7,8,9,-",
        "H 0\nK 4 0\nM 20 3 0\nN 7 8 9 0",
        "H\nK 4\nM 20 3\nN 7 8 9",
        "H K M N\n0 4 20 7\n0 3 8\n0 9\n0",
    ],
)
def test_one_triangle_of_a_table_is_an_undirected_graph(read, text):
    graph = read(text)
    assert weights(graph) == weights(gg.graph(ATLAS)) and not graph.is_directed()


def test_a_matrix_whose_weights_differ_each_way_is_directed(read):
    assert gg.dijkstra(read("0 1 9 9\n5 0 9 9\n9 9 0 9\n9 9 9 0"), 1).distance[0] == 5
    assert read("0 1 1 0\n0 0 1 1\n0 0 0 1\n0 0 0 0").is_directed()


@pytest.mark.parametrize("matrix", [MATRIX, np.triu(MATRIX), scipy.sparse.coo_array(MATRIX)])
def test_matrix_market_reads_back(read, matrix):
    scipy.io.mmwrite(stream := io.BytesIO(), matrix)
    expected = {frozenset((v + 1, w + 1)): x for v, w, x in nx.Graph(MATRIX).edges(data="weight")}
    assert weights(read(stream.getvalue(), "roads.mtx")) == expected


@pytest.mark.parametrize("is_sparse", [False, True])
@pytest.mark.parametrize("symmetry", ["general", "symmetric", "skew-symmetric", "hermitian"])
@pytest.mark.parametrize("field", ["real", "integer", "complex", "pattern"])
def test_each_kind_of_matrix_market_file_has_the_entries_that_scipy_reads(
    read, field, symmetry, is_sparse
):
    m = np.array([[1, 0, 4], [2, 0, 0], [7, 3, 5]]) * {"real": 0.5, "complex": 1 + 2j}.get(field, 1)
    m = m + {"general": 0, "symmetric": m.T, "skew-symmetric": -m.T}.get(symmetry, m.conj().T)
    is_sparse |= field == "pattern"  # an array has no such field
    source = scipy.sparse.coo_array(m) if is_sparse else m
    scipy.io.mmwrite(stream := io.BytesIO(), source, field=field, symmetry=symmetry)
    expected = scipy.io.mmread(io.BytesIO(stream.getvalue()))
    graph = read(stream.getvalue(), "a.mtx")
    found = [[graph[v].get(w, {"weight": 0}).get("weight", 1) for w in graph] for v in graph]
    assert found == (expected.toarray() if is_sparse else expected).tolist()
    assert graph.is_directed() == (symmetry != "symmetric")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("array real\n1 1\n1", "line 1: this is not a Matrix Market header"),
        ("array real general\n2 1\n1\n2", "line 2: the matrix is 2 by 1"),
        ("array real general\n2 2\n1\n2", "line 2: this size does not fit the 2 entries"),
        ("array complex general\n1 1\n1", 'line 3: "1" has no complex value'),
        ("coordinate real hermitian\n2 2 1\n3 1 5", "line 3: expected a row and a column"),
    ],
)
def test_a_fault_in_a_matrix_market_file_is_named(read, text, words):
    with pytest.raises(gg.InputError, match=words):
        read(f"%%MatrixMarket matrix {text}")


def test_matrix_market_needs_no_scipy(read, monkeypatch):
    for module in [name for name in sys.modules if name.partition(".")[0] == "scipy"]:
        monkeypatch.setitem(sys.modules, module, None)
    graph = read("%%MatrixMarket matrix array integer symmetric\n2 2\n0\n4\n0")
    assert list(graph.edges(data="weight")) == [(1, 2, 4)]


@pytest.mark.parametrize(
    "text",
    [
        "from,to,time\nA,B,0:10\nB,C,1:30",
        "from,to,lanes,travelTime\nA,B,2,0:10\nB,C,1,1:30",
        "from,to,Dauer\nA,B,1h 30m\nB,C,2h 5m",
        "from,to,share\nA,B,1/2\nB,C,1/3",
        "from,to,cost\nA,B,low\nB,C,high",
        "A,B,0:10\nB,C,1:30",
        "A B 0:10:00\nB C 1:30:00",
        "A - B, 0:10\nB - C, 1:30",
        "*Vertices 3\n1 A\n2 B\n3 C\n*Edges\n1 2 0:10\n2 3 1:30",
        'graph { A -- B [label="0:10"]; B -- C [label="1:30"] }',
    ],
)
def test_weights_that_cannot_be_read_are_asked_about_and_not_dropped(read, text):
    graph = read(text)
    assert list(graph.edges) == [("A", "B"), ("B", "C")]
    with pytest.raises(gg.InputError, match="number"):
        gg.dijkstra(graph)
    nx.set_edge_attributes(graph, 5, "weight")
    assert gg.dijkstra(graph).distance["C"] == 10


@pytest.mark.parametrize("column", ["date\nA,B,2020-01-31", "road\nA,B,M1", "note\nA,B,slow"])
def test_a_column_that_holds_no_amounts_is_only_skipped(read, column):
    assert gg.dijkstra(read(f"from,to,{column}")).distance["B"] == 1


@pytest.mark.parametrize("key", ["cost", "length", "Weight", "Kosten"])
def test_a_weight_under_another_name_is_asked_about_and_the_advice_works(key):
    rows = {"A": {"B": {key: 1}, "C": {key: 9}}, "B": {"C": {key: 1}}, "C": {}}
    g = nx.DiGraph(rows)
    partly = rows | {"B": {"C": {"weight": 1}}}
    for source in (rows, partly, rows.get, nx.MultiDiGraph(g), list(g.edges(data=True)), g):
        with pytest.raises(gg.InputError, match=f'only "{key}"') as asked:
            gg.astar(source, "A", "C")
    exec(str(asked.value).partition(", run ")[2].rstrip("."), {"nx": nx, "g": g})
    assert gg.astar(g, "A", "C").cost == 2


def test_attributes_that_are_no_weights_are_left_alone():
    assert gg.dijkstra([("A", "B", {"colour": "red", "id": 7, "label": 3})]).distance["B"] == 1
    assert gg.dijkstra(gg.state_graph(gg.Nim(3)), 3).distance[0] == 1


def test_json_may_keep_a_weight_among_an_edges_attributes(read):
    text = '{"edges": [{"source": "a", "target": "b", "attributes": {"weight": 3}}]}'
    assert list(read(text).edges(data="weight")) == [("a", "b", 3)]


def test_dimacs_has_its_weights(read):
    assert gg.dijkstra(read("p sp 3 3\na 1 2 4\na 1 3 20\na 2 3 3")).distance[3] == 7


def test_several_columns_of_numbers_still_read_but_a_weighted_search_asks_which(read):
    text = "from,to,km,minutes\nH,K,4,50\nK,M,3,9"
    assert gg.bfs(read(text)).order == list("HKM")
    with pytest.raises(gg.InputError, match=r'"km" or "minutes".*weight="km"'):
        gg.dijkstra(read(text))
    assert gg.dijkstra(read(text, weight="Minutes")).distance["M"] == 59
    with pytest.raises(gg.InputError, match='Choose "km" or "minutes"'):
        read(text, weight="toll")


@pytest.mark.parametrize("cell", ["n/a", '"1,500"', "-3"])
def test_a_file_with_a_bad_weight_reads_and_the_search_names_the_edge(read, cell):
    graph = read(f"from,to,km\nH,K,4\nK,M,{cell}\nM,N,2")
    assert gg.articulation_points(graph) == {"K", "M"}
    with pytest.raises(gg.InputError, match="K-M"):
        gg.dijkstra(graph)


def test_names_that_look_like_weights_stay_names():
    with warnings.catch_warnings(action="error"):
        assert set(gg.graph("fib(3)-fib(2) fib(3)-fib(1)")) == {"fib(1)", "fib(2)", "fib(3)"}
    assert set(gg.graph({(0, 0): [(0, 1), (1, 0)]})) == {(0, 0), (0, 1), (1, 0)}
    assert set(gg.graph("1: 2 3\n2: 3 4")) == {1, 2, 3, 4}
    for text, nodes in (("1-2 5\n2-3 7", {1, 2, 3, 5, 7}), ("main-f(1)", {"main", "f(1)"})):
        with pytest.warns(UserWarning, match="A-B:4"):
            assert set(gg.graph(text)) == nodes


def test_what_ignores_a_weight_says_so(read):
    with pytest.warns(UserWarning, match="dijkstra"):
        assert gg.shortest_path(ROADS, "H", "M") == ["H", "M"]
    with pytest.warns(UserWarning, match='0 from P to Q.*"P,Q,0"'):
        assert not read(",P,Q,R\nP,0,0,inf\nQ,inf,0,2\nR,3,inf,0").has_edge("P", "Q")


def test_of_parallel_edges_the_lightest_counts():
    for source in (nx.MultiGraph(ROADS), nx.MultiDiGraph(ROADS)):
        source.add_edge("H", "M", weight=1)
        source.add_edge("H", "M", weight=30)
        assert gg.dijkstra(source, "H").distance["M"] == 1


def test_neighbours_can_stay_in_the_order_written(read):
    assert list(gg.graph("S-C S-A S-B", sort=False)["S"]) == list("CAB")
    assert list(read("B: C A\nA: C B\nC: B A", sort=False)["A"]) == list("CB")


@settings(max_examples=40)
@given(st.booleans().flatmap(graphs), st.data())
def test_written_weights_read_back(graph, data):
    for _, _, edge in graph.edges(data=True):
        edge["weight"] = data.draw(st.integers() | st.floats(allow_nan=False) | st.just('a "b"'))
    again = gg.graph(notation.write(graph), directed=graph.is_directed())
    assert all(again[v][w]["weight"] == x for v, w, x in graph.edges(data="weight"))


def test_a_click_changes_a_weight_and_every_edit_keeps_the_others():
    explorer = gg.explore(gg.dijkstra, gg.graph("H-K:4 H-M:20 K-M:3"))
    editor(explorer).mode.value = "Weigh"
    press(explorer, "Weigh", (places(explorer)["H"] + places(explorer)["M"]) / 2)
    assert editor(explorer).weight.value == 20
    editor(explorer).weight.value = 2.5
    assert explorer.result.distance["M"] == 2.5
    press(explorer, "Draw", places(explorer)["H"] + 300j, "A", "K")
    editor(explorer).weight.value = 6
    expected = weights(gg.graph("H-K:4 H-M:2.5 K-M:3 A-K:6"))
    assert weights(explorer.inputs["graph"]) == weights(pasted(explorer)["graph"]) == expected
    press(explorer, "Erase", "A")
    assert explorer.result.distance == {"H": 0, "M": 2.5, "K": 4}


@pytest.mark.slow
def test_a_stroke_paints_terrain_and_the_goal_can_be_moved():
    explorer = gg.explore(gg.astar, gg.maze("S...G\n....."))

    def stroke(brush, *cells):
        editor(explorer).brush.value = brush
        actions = [scene(explorer._shown).actions.index(("wall", cell)) for cell in cells]
        explorer._screen._handle_custom_msg({"stroke": actions, "version": explorer._version}, [])
        return explorer.result.cost

    assert stroke("Water", (0, 2), (1, 2)) == 12
    assert stroke("Mud", (1, 2)) == 8
    assert stroke("Wall", (1, 2)) == 12
    assert stroke("Goal", (1, 1)) == 2
    assert str(pasted(explorer)["graph"]) == "S.9..\n.G#.."


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("S01\n100\n11G", {}),
        ("0 0 1\n1 0 0\n1 1 0", {}),
        ("[[0, 0, 1],\n [1, 0, 0],\n [1, 1, 0]]", {}),
        ("1,1,0\n0,1,1\n0,0,1", {"wall": 0}),
        ("So#\n#oo\n##F", {}),
        ("S.*\n*..\n**G", {"wall": "*"}),
        ("type octile\nheight 3\nwidth 3\nmap\n.GT\n@.S\nWO.", {}),
        ("..#\n#..\n##.", {"start": (0, 0), "goal": [2, 2]}),
    ],
)
def test_each_way_of_writing_a_grid_gives_the_same_maze(text, options):
    assert str(gg.maze(text, **options)) == "S.#\n#..\n##G"


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("2 0 1\n1 0 0\n1 1 3", {}, "which digit is the wall"),
        ("S.*\n*.G", {}, r'wall="\*"'),
        ("S.#", {"goal": (0, 2)}, "is in a wall"),
        ("S.#", {"start": (5, 0)}, "row must be"),
    ],
)
def test_a_grid_in_doubt_is_refused(text, options, words):
    with pytest.raises(gg.InputError, match=words):
        gg.maze(text, **options)


def test_a_move_costs_the_cell_that_it_enters_and_cuts_no_corner():
    assert gg.dijkstra(gg.maze("S59G")).distance == {(0, 0): 0, (0, 1): 5, (0, 2): 14, (0, 3): 15}
    assert gg.astar(gg.maze("S.\n.G", diagonal=True), None, None).cost == pytest.approx(
        math.sqrt(2)
    )
    assert gg.astar(gg.maze("S#\n.G", diagonal=True), None, None).cost == 2


@settings(max_examples=40)
@given(
    st.integers(1, 3).flatmap(
        lambda n: st.lists(
            st.lists(st.integers(0, 9), min_size=n, max_size=n), min_size=4, max_size=5
        )
    )
)
def test_with_more_workers_than_jobs_the_best_ones_work(costs):
    best = gg.assign(costs)
    assert best.cost == np.array(costs)[linear_sum_assignment(costs)].sum()
    assert sorted(job for job in best.jobs if job is not None) == list(range(len(costs[0])))
    assert best.cost == sum(
        row[job] for row, job in zip(costs, best.jobs, strict=True) if job is not None
    )


@needs_more_samples
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("path", "expect"), manifest("graphs", MORE_SAMPLES))
def test_real_weighted_graphs_read_as_their_manifest_says(path, expect):
    graph, way = gg.read_graph(path), expect["shortest_path"]
    assert (graph.is_directed(), len(graph), graph.size()) == (
        expect["directed"],
        expect["nodes"],
        expect["edges"],
    )
    assert gg.dijkstra(graph, way["source"]).distance[way["target"]] == pytest.approx(way["length"])
    if "mst_weight" in expect:
        assert nx.minimum_spanning_tree(graph).size("weight") == pytest.approx(expect["mst_weight"])


@needs_more_samples
@pytest.mark.parametrize(("path", "expect"), manifest("assignment", MORE_SAMPLES))
def test_real_costs_read_as_their_manifest_says(path, expect):
    costs = np.array(gg.read_costs(path))
    assert costs.shape == (expect["rows"], expect["columns"])
    assert costs[linear_sum_assignment(costs)].sum() == expect["minimum_cost"]


@needs_more_samples
def test_real_grids_read_as_their_manifest_says():
    maze = gg.read_maze(MORE_SAMPLES / "mazes" / "zero-one.csv")
    assert (maze.start, maze.goal, gg.astar(maze, None, None).cost) == ((12, 10), (22, 4), 96)
    maze = gg.read_maze(MORE_SAMPLES / "mazes" / "arena.map", start=(32, 4), goal=(19, 47))
    assert (len(maze.graph), gg.astar(maze, None, None).cost) == (2054, 56)


@pytest.mark.parametrize(
    "text",
    [
        "source,target\nH,K,4\nH,M,20\nK,M,3",
        "from km to\nH 4 K\nH 20 M\nK 3 M",
        "H K 4\nH M 20\nK M 3\nEND OF INPUT\n",
    ],
)
def test_roads_as_assignments_write_them(read, text):
    assert weights(read(text)) == weights(ROADS)


def test_numbered_neighbours_and_weights_may_take_turns(read):
    assert weights(read("1 2 5 3 7\n2 3 9\n3\n")) == weights(gg.graph("1-2:5 1-3:7 2-3:9"))


def test_a_line_that_is_unlike_the_rest_is_not_misread(read):
    with pytest.raises(gg.InputError, match="ine 4"):
        read("1\t2,5\t3,1\n2\t1,5\t3,2\n3\t1,1\t2,2\n4\t1,\n")
    with pytest.raises(gg.InputError, match="counts"):
        read("3 4 1\n1 2 5\n2 3 6\n1 3 2\n3 1 8\n")


@pytest.mark.parametrize("form", ["{}: {}", "{}, {}", "{} {}", "{} ({})", "{} = {}"])
@pytest.mark.parametrize("amounts", [("39 km", "97.5 km"), ("£39", "£97.50"), ("39,0", "97,5")])
def test_a_road_in_words_may_have_a_unit_or_a_decimal_comma(read, form, amounts):
    roads = map(form.format, ("York - Leeds", "Leeds - Hull"), amounts)
    found = weights(read("\n".join(roads)))
    assert found == {frozenset(("York", "Leeds")): 39, frozenset(("Leeds", "Hull")): 97.5}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("York - Leeds: 1:30\nLeeds - Hull: 0:45", "0:45"),
        ("York - Leeds: 1 h 30 min\nLeeds - Hull: 45 min", "1 h 30 min"),
        ("York - Leeds: 39\nLeeds - Hull", "not every edge has one"),
        ("York-Leeds: 39 km\nLeeds-Hull: 97 km", "looks like a unit"),
    ],
)
def test_an_amount_that_cannot_be_read_never_becomes_a_node(read, text, words):
    with pytest.raises(gg.InputError, match=words):
        gg.dijkstra(read(text), "York")
