"""A graph in any usual form means the same to `gg.graph`, `animate`, `check` and `gg.topic`."""

import heapq
import re
from itertools import product
from math import inf

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphgames as gg
from graphgames.animation.story.judge import NOTHING, Answer, AnswerForm, Judge
from graphgames.animation.story.story import Story
from graphgames.animation.story.topic import Exam, declare, topic_of
from graphgames.inputs import graph_forms as forms
from graphgames.inputs.kinds import Graphs, NodeOf
from graphgames.inputs.weighted import exact_graph
from graphgames.student_code.checking.answers import is_number, same_labels
from graphgames.student_code.checking.graph_answers import table_forms
from tests.support import random_problems, scene

EDGES = [(0, 1, 4), (0, 2, 1), (1, 3, 2), (2, 3, 7), (3, 4, 3)]
DISTANCES = {0: 0, 1: 4, 2: 1, 3: 6, 4: 9}
ROWS = [{1: 4, 2: 1}, {0: 4, 3: 2}, {0: 1, 3: 7}, {1: 2, 2: 7, 4: 3}, {3: 3}]


def matrix(no_edge):
    return [[0 if v == w else ROWS[v].get(w, no_edge) for w in range(5)] for v in range(5)]


# Each form of one graph, with the code that lists a node's (neighbour, weight) pairs in that form.
IN_A_MATRIX = "[(w, x) for w, x in enumerate(graph[v]) if x]"
FORMS = {
    "networkx": (
        nx.Graph([(v, w, {"weight": x}) for v, w, x in EDGES]),
        "[(w, graph[v][w]['weight']) for w in graph[v]]",
    ),
    "dict of dicts": (dict(enumerate(ROWS)), "graph[v].items()"),
    "dict of pairs": ({v: [*row.items()] for v, row in enumerate(ROWS)}, "graph[v]"),
    "list of pairs": ([[*row.items()] for row in ROWS], "graph[v]"),
    "list of dicts": (ROWS, "graph[v].items()"),
    "matrix": (matrix(0), IN_A_MATRIX),
    "matrix with inf": (matrix(inf), "[(w, x) for w, x in enumerate(graph[v]) if x < inf]"),
    "numpy matrix": (np.array(matrix(0)), IN_A_MATRIX),
    "edge list": (EDGES, "[(a + b - v, x) for a, b, x in graph if v in (a, b)]"),
    "edge dict": (
        {(v, w): x for v, w, x in EDGES},
        "[(a + b - v, x) for (a, b), x in graph.items() if v in (a, b)]",
    ),
}
SEARCH = """
import heapq
from math import inf

def distances(graph, start):
    distance, heap = {{}}, [(0, start)]
    while heap:
        d, v = heapq.heappop(heap)
        if v not in distance:
            distance[v] = d
            for w, weight in {}:
                heapq.heappush(heap, ({}, w))
    return distance
"""


@pytest.fixture(params=FORMS)
def form(request, tmp_path):
    """Give a graph, a search that takes it, and one with a bug."""
    graph, neighbours = FORMS[request.param]
    searches = []
    for name, total in ("right", "d + weight"), ("wrong", "max(d, weight)"):
        (path := tmp_path / f"{name}.py").write_text(SEARCH.format(neighbours, total))
        exec(compile(path.read_text(), str(path), "exec"), space := {"__name__": "__main__"})
        searches.append(space["distances"])
    return graph, *searches


def drawn_edges(picture):
    [panel] = [panel for panel in picture.panels if panel.shows == "graph"]
    return {frozenset(edge) for edge in panel.curves}


THE_EDGES = {frozenset(edge[:2]) for edge in EDGES}


def test_gg_graph_and_the_courses_algorithms_read_every_form(form):
    graph = form[0]
    made = gg.graph(graph)
    assert not made.is_directed() and sorted(made.edges(data="weight")) == EDGES
    assert gg.dijkstra(graph, 0).distance == DISTANCES
    assert gg.articulation_points(graph) == {3}
    assert drawn_edges(scene(gg.animate(gg.bfs, graph, 0))) == THE_EDGES


def test_animate_draws_a_students_graph_in_every_form(form):
    graph, search, _ = form
    movie = gg.animate(search, graph, 0)
    assert movie.result == DISTANCES and drawn_edges(scene(movie)) == THE_EDGES


@pytest.mark.slow
def test_check_takes_a_students_search_and_a_further_case_in_every_form(form):
    graph, search, wrong = form
    assert topic_of(gg.dijkstra).as_a_case(graph, 0) == {"graph": dict(enumerate(ROWS)), "start": 0}
    assert gg.check(search, gg.dijkstra, lenient=True, cases=[(graph, 0)])
    assert not gg.check(wrong, gg.dijkstra, lenient=True)


@pytest.mark.slow
def test_a_topic_takes_its_example_in_every_form(form):
    graph, search, wrong = form
    topic = gg.topic(search, graph, 0)
    kind = topic_of(topic).inputs["graph"]
    assert kind.has_weights and not kind.directed
    assert all(topic(other, 0) == DISTANCES for other, _ in FORMS.values())
    assert gg.check(search, topic) and gg.check(wrong, topic).verdict == "failed"
    [problem] = random_problems(topic)
    expected = nx.single_source_dijkstra_path_length(problem.run.given["graph"], 0)
    assert problem.run.result == expected and len(drawn_edges(problem.given)) == 13


@pytest.mark.parametrize(
    ("value", "edges"),
    [
        ([[1, 2], [0, 3], [0], [1]], [(0, 1), (0, 2), (1, 3)]),
        ([{1}, {0, 2}, {1}], [(0, 1), (1, 2)]),
        ([[1, 2, 3], [0, 2], [0, 1, 3], [0, 2]], [(0, 1), (0, 2), (0, 3), (1, 2), (2, 3)]),
        ([[(1, 4), (2, 1)], [(0, 4), (2, 2)], [(0, 1), (1, 2)]], [(0, 1), (0, 2), (1, 2)]),
        ([(4, "A", "B"), (2, "B", "C")], [("A", "B"), ("B", "C")]),
        # These fit neighbour lists too, but the manual says that pairs and triples are edges.
        ([[1, 3], [0, 2], [1, 3], [0, 2]], [(0, 2), (1, 3)]),
        ([[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]], [(0, 1), (0, 2), (1, 2)]),
        ([(1, 2), (0, 2, 1), (0, 1)], [(0, 1), (0, 2), (1, 2)]),
        ([[(0, 0), (0, 1)], [(0, 1), (1, 1)]], [((0, 0), (0, 1)), ((0, 1), (1, 1))]),
    ],
)
def test_rows_are_neighbour_lists_unless_they_are_pairs_or_triples(value, edges):
    assert sorted(tuple(sorted(edge)) for edge in gg.graph(value).edges) == edges


WRITTEN = [
    forms.Networkx(is_directed=True),
    forms.Matrix(),
    forms.Matrix(no_edge=None, diagonal=inf),
    forms.EdgeList(),
    forms.EdgeList(has_weight_first=True),
    forms.EdgeDict(),
    *(
        holder(style)
        for holder in (forms.NeighbourDict, forms.NeighbourLists)
        for style in (forms.WEIGHTS, forms.ATTRIBUTES, forms.PAIRS, forms.TURNED_PAIRS)
    ),
]


@given(st.sampled_from(WRITTEN), st.integers(2, 6), st.data())
def test_a_form_reads_what_it_writes(form, size, data):
    graph = {v: {(v + 1) % size: 2} for v in range(size)}
    for v, w in data.draw(st.lists(st.permutations(range(size)).map(lambda p: p[:2]))):
        graph[v][w] = data.draw(st.sampled_from([-3, 2, 2.5]))
    assert forms.plain_graph(form.read(form.write(graph)), True) == graph


def test_pairs_of_numbers_are_no_graph_to_a_topic_unless_they_are_called_edges():
    def longest(intervals):
        return max(end - start for start, end in intervals)

    assert not isinstance(topic_of(gg.topic(longest, [(1, 4), (3, 4)])).inputs["intervals"], Graphs)


def bellman(n, edges, source):
    distance = [inf] * n
    distance[source] = 0
    for _ in range(n - 1):
        for u, v, weight in edges:
            distance[v] = min(distance[v], distance[u] + weight)  # say: Relax {u} to {v}.
    return distance


def in_rounds(rounds):
    def attempt(n, edges, source):
        distance = [inf] * n
        distance[source] = 0
        for _ in range(rounds(n)):
            for u, v, weight in edges:
                distance[v] = min(distance[v], distance[u] + weight)
        return distance

    return attempt


def by_networkx(n, edges, source):
    graph = nx.empty_graph(n, nx.DiGraph)
    graph.add_weighted_edges_from(edges)
    found = nx.single_source_bellman_ford_path_length(graph, source)
    return [found.get(v, inf) for v in range(n)]


ROADS = [(0, 1, 4), (0, 2, 5), (2, 1, -3), (1, 3, 2), (3, 2, 6)]


@pytest.mark.slow
def test_a_topic_on_an_edge_list_has_long_paths_and_no_negative_cycle():
    topic = gg.topic(bellman, 4, ROADS, 0)
    assert topic(5, ROADS, 0) == [0, 2, 5, 4, inf]
    assert gg.check(by_networkx, topic)  # which would raise on a negative cycle
    assert gg.check(in_rounds(lambda n: 3), topic).verdict == "failed"
    assert gg.check(in_rounds(lambda n: n - 2), topic).verdict == "failed"
    [problem] = random_problems(topic)
    edges = problem.run.given["edges"].edges(data="weight")
    assert problem.run.result == by_networkx(9, edges, 0) and "n = 9" in problem.task


def test_a_topic_says_so_if_a_graph_is_not_numbered_as_its_function_needs():
    with pytest.raises(gg.InputError, match="numbered from 0, but this graph has A and B"):
        gg.topic(bellman, 4, ROADS, 0)(2, gg.graph("A->B:1"), "A")


@pytest.mark.slow
def test_edges_go_both_ways_if_turning_them_changes_no_answer():
    def kruskal(nodes, edges):
        leader, tree = {v: v for v in nodes}, []
        for weight, u, v in sorted(edges):
            if (a := leader[u]) != (b := leader[v]):
                leader = {x: a if leader[x] == b else leader[x] for x in nodes}
                tree.append((u, v, weight))  # ask: Which edge is next? {(u, v)}
        return tree

    topic = gg.topic(kruskal, [0, 1, 2], [(2, 0, 1), (1, 1, 2), (5, 0, 2)])
    [problem] = random_problems(topic)
    graph = problem.run.given["edges"]
    assert not graph.is_directed()
    lightest = nx.minimum_spanning_tree(graph).size("weight")
    assert sum(weight for *_, weight in problem.run.result) == lightest
    assert len(re.findall("–", problem.asks["Which edge is next? Each time, in order"])) == 8


def bellman_ford(graph, start):
    distance = dict.fromkeys(graph, inf) | {start: 0}
    for _ in graph:
        for v in graph:
            for w, edge in graph[v].items():
                distance[w] = min(distance[w], distance[v] + edge.get("weight", 1))
    return distance


class Silent(Story):
    def __init__(self, graph, start):
        super().__init__()

    def opening(self):
        self.say("It starts.")

    def ending(self, result):
        self.say("It ends.")


@pytest.mark.slow
def test_dijkstras_algorithm_fails_against_a_topic_that_takes_negative_edges():
    def dijkstra(graph, start):
        settled, heap = {}, [(0, start)]
        while heap:
            d, v = heapq.heappop(heap)
            if v not in settled:
                settled[v] = d
                for w, weight in graph[v].items():
                    heapq.heappush(heap, (d + weight, w))
        return dict.fromkeys(graph, inf) | settled

    def right(graph, start):
        found = nx.single_source_bellman_ford_path_length(gg.graph(graph, directed=True), start)
        return dict.fromkeys(graph, inf) | found

    inputs = {"graph": Graphs(True, "negative edges"), "start": NodeOf("graph", is_start=True)}
    topic = declare(bellman_ford, inputs=inputs, story=Silent)(bellman_ford)
    assert topic("A->B:2 A->C:3 C->B:-2", "A") == {"A": 0, "B": 1, "C": 3}
    assert gg.check(right, topic)
    report = gg.check(dijkstra, topic)
    assert report.verdict == "failed"
    assert any(weight < 0 for row in report.args[0].values() for weight in row.values())


def test_a_topic_that_works_on_a_matrix_in_place_is_judged_by_that_matrix():
    def close(graph):
        for k, v, w in product(range(len(graph)), repeat=3):
            graph[v][w] |= graph[v][k] & graph[k][w]

    def leave(graph):
        return None

    topic = gg.topic(close, [[0, 1, 0], [0, 0, 1], [0, 0, 0]])
    topic(rows := [[0, 1], [1, 0]])
    assert rows == [[1, 1], [1, 1]]
    assert gg.check(close, topic) and not gg.check(leave, topic)


def test_the_default_exam_names_an_optional_start_and_has_a_negative_edge():
    start = NodeOf("graph", is_start=True, default=None)
    inputs = {"graph": Graphs(weights="negative edges"), "start": start}
    exam = Exam(task="Find each distance from {start}.", title="Bellman-Ford")
    topic = declare(bellman_ford, inputs=inputs, story=Silent, exam=exam)(bellman_ford)
    [problem] = random_problems(topic)
    graph = problem.run.given["graph"]
    assert (problem.title, problem.task) == ("Bellman-Ford", "Find each distance from A.")
    assert nx.is_negatively_weighted(graph) and not nx.negative_edge_cycle(graph)


def test_an_algorithm_can_go_over_every_node_of_a_graph_whose_decimals_add_exactly():
    graph = topic_of(gg.dijkstra).coerce("A->B:0.1 B->C:0.2")["graph"]
    assert bellman_ford(exact_graph(graph), "A") == {"A": 0, "B": 0.1, "C": 0.3}


def right_distances(case, expected):
    return NOTHING if expected is None else {v: expected.get(v, NOTHING) for v in case["graph"]}


def require_distances(case, expected, got):
    same_labels(got, expected, "distance")


DISTANCES_FORM = AnswerForm("distance", "each node's distance", right_distances, require_distances)
BELLMAN_FORD = Judge(
    answer=Answer([*table_forms(DISTANCES_FORM, lambda x, _: is_number(x))], sought="answer")
)


@pytest.mark.slow
def test_the_guides_judge_takes_infinity_for_a_node_out_of_reach_and_needs_a_test_for_cycles():
    def reached(graph, start):
        try:
            return nx.single_source_bellman_ford_path_length(gg.graph(graph, directed=True), start)
        except nx.NetworkXUnbounded:
            return None

    def right(n, edges, source):
        distance = in_rounds(lambda n: n - 1)(n, edges, source)
        return None if any(distance[u] + x < distance[v] for u, v, x in edges) else distance

    inputs = {"graph": Graphs(True, "negative cycles"), "start": NodeOf("graph", is_start=True)}
    topic = declare(reached, inputs=inputs, story=Silent, judge=BELLMAN_FORD)(reached)
    assert gg.check(right, topic) and not gg.check(in_rounds(lambda n: n - 1), topic)


def can_finish(num_courses, prerequisites):
    left = set(range(num_courses))
    while free := left - {later for later, earlier in prerequisites if earlier in left}:
        left -= free
    return not left


@pytest.mark.slow
@pytest.mark.parametrize("example", [(3, [[1, 0], [2, 1]]), (2, [[1, 0], [0, 1]])])
def test_a_topic_that_looks_for_cycles_is_tried_on_long_ones_whatever_its_example(example):
    def only_short_cycles(num_courses, prerequisites):
        return not any([b, a] in prerequisites for a, b in prerequisites)

    topic = gg.topic(can_finish, *example)
    assert gg.check(can_finish, topic) and not gg.check(only_short_cycles, topic)
    problem = gg.problem(topic, 2, [[1, 0]])._problem
    assert "An arrow from a to b is the edge (b, a) in prerequisites." in problem.rule


def components(n, edges):
    graph, seen, found = nx.Graph(edges), set(), 0
    graph.add_nodes_from(range(n))
    for v in range(n):
        if v not in seen:
            found += 1  # say: Component {found} starts.
            seen |= nx.node_connected_component(graph, v)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("edges", [[[0, 1], [1, 2]], [[0, 1]]])
def test_a_topic_that_counts_components_sets_exams_with_several_and_its_key_tells_each(edges):
    problems = random_problems(gg.topic(components, 3, edges), versions=2)
    assert len({problem.run.result for problem in problems}) == 2
    for problem in problems:
        assert problem.run.result == nx.number_connected_components(problem.run.given["edges"])
        assert sum("starts" in reason for reason, _ in problem.working) == problem.run.result


@pytest.mark.slow
def test_a_number_that_is_a_node_in_the_example_is_one_in_every_case():
    def delay(times, n, k):
        return max(bellman(n + 1, times, k)[1:])

    topic = topic_of(gg.topic(delay, [[2, 1, 1], [2, 3, 1], [3, 4, 1]], 4, 2))
    cases = list(topic.cases())
    assert len(cases) > 50 and all(case["k"] in case["times"] for case in cases)


@pytest.mark.slow
def test_the_start_of_a_directed_exam_reaches_most_of_its_nodes():
    for problem in random_problems(gg.topic(bellman, 4, ROADS, 2), versions=3):
        assert len(nx.descendants(problem.run.given["edges"], 2)) >= 6


def test_an_inputs_edges_are_no_badges_and_prims_rounds_do_not_start_it_again():
    def by_lists(n, edges):
        graph = {v: [b if a == v else a for a, b in edges if v in (a, b)] for v in range(n)}
        order = [0]
        for v in order:
            order += [w for w in graph[v] if w not in order]
        return order

    def prim(graph):
        inside, tree = {0}, []
        while len(inside) < len(graph):
            best = (inf,)
            for v in sorted(inside):
                best = min([best, *((x, v, w) for w, x in graph[v].items() if w not in inside)])
            tree.append((best[1], best[2]))
            inside.add(best[2])
        return tree

    legend = scene(gg.animate(by_lists, 3, [[0, 1], [1, 2]])).legend
    assert "in edges" not in [entry.text for entry in legend]
    movie = gg.animate(prim, dict(enumerate(ROWS)))
    assert not any("starts again" in step.caption for step in scene(movie).steps)
