"""Decimals add as they are written. The same problem in whole hundredths gives the answers."""

import math
from contextlib import nullcontext
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphgames as gg
from graphgames.inputs import weighted
from graphgames.inputs.kinds import heuristics
from graphgames.student_code.checking.answers import WrongError
from graphgames.topics.dijkstra import DIJKSTRA
from tests.support import captions

TIE = "S->A:0.1 A->B:0.2 S->C:0.15 C->B:0.15"
# Sums of these tie often, and floats get many of the ties wrong.
hundredths = st.sampled_from([0, 10, 14, 15, 20, 30, 60, 70, 80, 100, 114])
ends = st.integers(0, 4)


@pytest.mark.parametrize("form", ["networkx", "function", "big graph"])
@settings(max_examples=15)
@given(
    edges=st.dictionaries(st.tuples(ends, ends), hundredths, min_size=8),
    h=st.lists(hundredths, min_size=5, max_size=5),
)
def test_each_search_goes_as_it_does_in_whole_hundredths(form, edges, h):
    whole, graph = nx.empty_graph(5, nx.DiGraph), nx.empty_graph(5, nx.DiGraph)
    whole.add_weighted_edges_from((*edge, x) for edge, x in edges.items())
    graph.add_weighted_edges_from((*edge, x / 100) for edge, x in edges.items())
    source = graph.__getitem__ if form == "function" else graph
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(weighted, "BIG_GRAPH", 0 if form == "big graph" else 5)
        routes = gg.dijkstra(source, 0)
        lengths = nx.single_source_bellman_ford_path_length(whole, 0)
        assert routes.distance == {v: length / 100 for v, length in lengths.items()}
        assert replace(routes, distance={}) == replace(gg.dijkstra(whole, 0), distance={})
        assert {type(x) for x in routes.distance.values()} <= {int, float}
        for search, options in [
            (gg.astar, {}),
            (gg.search, {"order": "cheapest", "ties": "name"}),
            (gg.search, {"order": "astar", "ties": "name"}),
        ]:
            expected = search(whole, 0, 4, heuristic=h, **options)
            found = search(source, 0, 4, heuristic=lambda v: h[v] / 100, **options)
            assert found == replace(expected, cost=expected.cost / 100)
            assert type(found.cost) in (int, float)


@pytest.mark.parametrize("big_graph", [0, 9])
def test_a_path_of_tenths_costs_what_they_add_up_to(big_graph, tmp_path, monkeypatch):
    monkeypatch.setattr(weighted, "BIG_GRAPH", big_graph)
    (file := tmp_path / "a.csv").write_text("from;to;km\nS;A;0,1\nA;B;0,2")
    for graph in (gg.graph(TIE), gg.read_graph(file), {"S": {"A": 0.1}, "A": {"B": 0.2}}):
        assert repr(gg.dijkstra(graph, "S").distance["B"]) == "0.3"
        assert repr(gg.iterative_deepening(graph, "S", "B").cost) == "0.3"


@pytest.mark.parametrize("big_graph", [0, 9])
def test_computed_weights_add_as_floats_do(big_graph, monkeypatch):
    monkeypatch.setattr(weighted, "BIG_GRAPH", big_graph)
    graph = {"S": {"A": math.sqrt(2)}, "A": {"B": math.pi}}
    assert gg.dijkstra(graph, "S").distance["B"] == math.sqrt(2) + math.pi


def test_numpys_numbers_add_exactly_too():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", "A", np.float64(1)), ("A", "B", np.float64(0.14))])
    assert repr(gg.dijkstra(graph, "S").distance["B"]) == "1.14"


def test_the_biggest_graph_that_can_be_drawn_is_not_scaled():
    with pytest.raises(gg.InputError, match="picture"):
        gg.animate(gg.dijkstra, nx.path_graph(weighted.BIG_GRAPH + 1))


@pytest.mark.parametrize("as_given", [dict, lambda table: table.get])
def test_decimal_estimates_tie_over_whole_weights(as_given):
    graph, h = gg.graph("S->A:1 S->B:0 A->G:1 B->G:2"), {"S": 0, "A": 0.14, "B": 1.14, "G": 0}
    assert 1 + 0.14 > 1.14
    movie = gg.animate(gg.astar, graph, "S", "G", as_given(h))
    assert movie.result.expanded == list("SAB")
    assert any("A ties for the least f, 1.14" in caption for caption in captions(movie))


def test_a_key_lowers_no_label_for_a_tie_and_gives_each_distance_in_full():
    key = gg.problem(gg.dijkstra, gg.graph(f"{TIE} B->G:1234.567"), "S").answers
    labels = {row["B"] for label, row in key.items() if label.startswith("Row")}
    assert labels - {"∞", "–"} == {"0.3 (A)"}
    assert (key["parent"]["B"], key["distance"]["G"]) == ("A", "1234.867")


def test_the_octile_estimate_is_exactly_the_cost_across_an_open_maze():
    routes = gg.dijkstra(gg.maze("\n".join(["." * 9] * 9), diagonal=True))
    assert routes.distance == {v: heuristics.ON_A_GRID["octile"]((0, 0), v) for v in routes.order}


@settings(max_examples=25)
@given(
    st.lists(st.lists(hundredths | st.just(-70), min_size=3, max_size=3), min_size=2, max_size=4)
)
def test_assign_goes_as_it_does_in_whole_hundredths(costs):
    expected, best = gg.assign(costs), gg.assign([[x / 100 for x in row] for row in costs])
    assert best == replace(expected, cost=expected.cost / 100) and type(best.cost) is float


def test_chance_averages_decimal_scores_exactly():
    choice = gg.expectimax(gg.GameTree([[0.15, 0.15], [0.1, 0.2]], levels="max chance"))
    assert (choice.move, choice.rating) == (0, 0.15)


@pytest.mark.parametrize(("got", "is_right"), [(0.1 + 0.2, True), (0.3, True), (0.3001, False)])
def test_check_allows_a_students_distances_their_rounding_errors(got, is_right):
    case = {"graph": {"S": {"A": 0.1}, "A": {"B": 0.2}, "B": {}}, "start": "S"}
    with nullcontext() if is_right else pytest.raises(WrongError, match="distance of B"):
        DIJKSTRA.answer.forms[0].test(case, gg.dijkstra(**case), {"S": 0, "A": 0.1, "B": got})
