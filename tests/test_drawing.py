import sys
from itertools import combinations
from statistics import correlation

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphgames as gg
from graphgames.animation.drawing.graph_layout import lay_out, lay_out_by_stress
from graphgames.animation.drawing.graph_panel import Diagram
from graphgames.animation.drawing.layered import forest_diagram
from graphgames.animation.drawing.spacing import lay_out_forest
from tests.support import LECTURE, MARKUP, graphs


def diagrams(graph, start=None):
    edges, directed = list(graph.edges), graph.is_directed()
    labels = {(side, v): "8" for v in graph for side in ("left", "right")}
    yield Diagram.of_graph(list(graph), edges, directed, {})
    for width in (300, 700):
        yield forest_diagram(gg.dfs(graph, start).parent, edges, directed, labels, width)


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def assert_nothing_overlaps(diagram):
    boxes = [body.box for body in diagram.bodies.values()] + list(diagram.label_boxes.values())
    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]


def assert_readable(diagram):
    assert_nothing_overlaps(diagram)
    box = diagram.panel("").box
    for edge, curve in diagram.curves.items():
        for point in curve.points(60):
            assert box.left < point.real < box.right and box.top < point.imag < box.bottom
            assert all(body.gap(point) > 0 for v, body in diagram.bodies.items() if v not in edge)


@pytest.mark.parametrize("start", "ABCDEFGH")
def test_the_lectures_graph_is_readable_from_every_start(start):
    for diagram in diagrams(gg.graph(LECTURE), start):
        assert_readable(diagram)


@settings(max_examples=60)
@given(st.booleans().flatmap(graphs))
def test_in_a_small_graph_nothing_overlaps_and_no_edge_crosses_a_node(graph):
    for diagram in diagrams(graph):
        assert_readable(diagram)


@pytest.mark.parametrize(
    "graph",
    [
        nx.star_graph(120),
        nx.gnm_random_graph(300, 900, seed=1),
        nx.empty_graph(70),
        nx.wheel_graph([*MARKUP, "a rather long name for a node"]),
    ],
)
def test_nodes_never_overlap_and_graphviz_prints_nothing(graph, capfd):
    for diagram in diagrams(graph):
        assert_nothing_overlaps(diagram)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("text", ["u-v v-v", "A->B B->A", "A->B B->A A->A B->B"])
def test_loops_and_opposite_edges_can_be_told_apart(text):
    for diagram in diagrams(gg.graph(text)):
        middles = [curve.point(0.5) for curve in diagram.curves.values()]
        assert all(abs(a - b) > 12 for a, b in combinations(middles, 2))
        assert all(body.gap(m) > 8 for m in middles for body in diagram.bodies.values())


def test_graphs_are_laid_out_without_graphviz(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    lay_out.cache_clear()
    assert_readable(next(diagrams(gg.graph(LECTURE))))
    lay_out.cache_clear()


@given(st.lists(st.integers(0, 99), max_size=40))
def test_a_tree_keeps_its_children_in_order_on_every_level(choices):
    parent = {0: None} | {v: choice % v for v, choice in enumerate(choices, 1)}
    at = lay_out_forest(parent, lambda v: 10, 50)
    tree = nx.empty_graph(parent, nx.DiGraph)
    tree.add_edges_from((above, v) for v, above in parent.items() if v)
    for depth, level in enumerate(nx.bfs_layers(tree, 0)):
        assert {at[v].imag for v in level} == {50 * depth}
        assert all(at[w].real - at[v].real > 19.99 for v, w in combinations(level, 2))


def test_without_graphviz_a_big_grid_still_looks_like_one():
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(15, 20), label_attribute="cell")
    at = lay_out_by_stress(len(grid), list(grid.edges), 1)
    cells = [complex(*cell) for _, cell in grid.nodes(data="cell")]
    pairs = list(combinations(range(0, len(grid), 7), 2))
    drawn, true = ([abs(points[v] - points[w]) for v, w in pairs] for points in (at, cells))
    assert correlation(drawn, true) > 0.97
