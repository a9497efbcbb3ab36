"""`# say:` and `# ask:` comments, and `topic`."""

import bisect
import re
from heapq import heappop, heappush

import networkx as nx
import pytest

import graphgames as gg
from graphgames.animation.widgets.controls import LiteralEditor
from graphgames.animation.widgets.graph_editor import GraphEditor
from tests.own_topics import CLRS, SORTED, TASKS, binary_search, kahn, prim
from tests.support import captions, edges_shown, last_function, random_problems, scene, shown


def test_only_the_commented_lines_are_steps():
    movie = gg.animate(binary_search, SORTED, 34)
    assert captions(movie)[1:-1] == ["Look at 13.", "13 < 34: go right.", "Look at 34."]
    assert movie.result == 6 and movie.panels == ["List"]


def test_prim_gives_the_published_weight_and_is_drawn_on_its_graph():
    movie = gg.animate(prim, CLRS, "a", predict=True)
    assert CLRS.edge_subgraph(movie.result).size("weight") == 37
    assert movie.panels == ["Graph", "Frontier"]
    [scene] = movie._scenes
    drawn = {frozenset(k[1:]) for k, v in scene.final_state().items() if v == "tree"}
    assert drawn == set(map(frozenset, movie.result))
    answers = [question.answer for question in scene.questions.values()]
    assert answers and answers == [w for _, w in movie.result if w in answers]
    assert all(question.clicks for question in scene.questions.values())


def test_kahns_indegrees_are_labels():
    [scene] = gg.animate(kahn, TASKS)._scenes
    labels = {key[1]: text for key, text in scene.state(0).items() if key[0] == "left"}
    assert labels == {v: str(degree) for v, degree in TASKS.in_degree}
    assert list(scene.readouts.values()) == ["order ="]


def test_the_code_panel_does_not_give_the_answers_away():
    from graphgames.animation.player.html import payload

    assert "# ask:" not in payload(gg.animate(kahn, TASKS, predict=True)._scenes)


def test_a_comment_that_cannot_be_evaluated_names_its_line():
    def slip(n):
        total = n + 1  # say: The total is {totl}.
        return total

    def unclosed(n):
        return n  # say: It is {n.

    def no_answer(n):
        return n  # ask: What is it?

    for function, cause in (slip, "totl"), (unclosed, "cannot be read"), (no_answer, "no answer"):
        line = function.__code__.co_firstlineno + 1
        for use in gg.animate, gg.topic:
            with pytest.raises(gg.InputError, match=f"line {line}.*{cause}"):
                use(function, 1)


def test_values_stay_text():
    def echo(text):
        return text  # say: It is {text}.

    movie = gg.animate(echo, "<img src=x onerror=alert(1)> {text}: b")
    assert "It is <img src=x onerror=alert(1)> {text}: b." in captions(movie)
    assert "<img src=x" not in movie[1]._repr_html_()


def test_a_recursive_topic_calls_its_plain_self():
    def gcd(a, b):
        if b == 0:  # say: Nothing is left: it is {a}.
            return a
        return gcd(b, a % b)

    gcd = gg.topic(gcd, 48, 18)
    assert gcd(1071, 462) == 21
    assert "Nothing is left: it is 21." in captions(gg.animate(gcd, 1071, 462))


def with_dijkstras_key(graph, start):
    tree, seen, frontier = [], set(), [(0, start, start)]
    while frontier:
        cost, v, w = heappop(frontier)
        if w not in seen:
            seen.add(w)
            tree += [(v, w)] if v != w else []
            for x in graph[w]:
                heappush(frontier, (cost + graph[w][x]["weight"], w, x))
    return tree


@pytest.mark.slow
def test_check_takes_any_lightest_tree_and_no_other():
    assert gg.check(lambda graph, start: list(nx.minimum_spanning_tree(graph).edges), prim)
    report = gg.check(with_dijkstras_key, like=prim)
    assert report.verdict == "failed" and len(report.args[0]) == 3
    assert report.animate().finished


@pytest.mark.slow
def test_check_against_kahn_and_binary_search():
    assert gg.check(lambda graph: list(nx.topological_sort(nx.DiGraph(graph))), kahn)
    assert gg.check(lambda graph: sorted(graph), kahn).verdict == "failed"

    def by_bisect(xs, x):
        at = bisect.bisect_left(xs, x)
        return at if xs[at : at + 1] == [x] else -1

    def misses_the_last(xs, x):
        return xs.index(x) if x in xs[:-1] else -1

    assert gg.check(by_bisect, binary_search)
    assert gg.check(misses_the_last, binary_search).verdict == "failed"


@pytest.mark.slow
def test_a_sort_in_place_is_judged_by_what_it_leaves():
    def sort(a):
        a.sort()

    sort = gg.topic(sort, [5, 2, 4, 6, 1, 3])
    assert gg.check(lambda a: sorted(a), sort).as_dict()["notes"] == []
    assert not gg.check(lambda a: a, sort)
    assert "comes twice" in repr(gg.check(lambda a: sorted(set(a)), sort))


@pytest.mark.slow
def test_exam_problems_come_in_versions_with_right_answers():
    versions = gg.worksheet([prim, kahn, binary_search], seed=11, versions=3).problems
    assert len({repr([p.answers for p in version]) for version in versions}) == 3
    for tree, _, search in versions:
        about = tree._problem.figure["description"]
        graph = nx.Graph()
        for v, w, weight in re.findall(r"(\w)–(\w) of weight (\d+)", about):
            graph.add_edge(v, w, weight=int(weight))
        edges = re.findall(r"(\w)–(\w)", tree.answers["The result"])
        assert nx.utils.edges_equal(edges, nx.minimum_spanning_tree(graph).edges)
        *items, target = map(int, re.findall(r"\d+", search.task))
        assert int(search.answers["The result"]) == (items.index(target) if target in items else -1)


def test_a_task_names_the_start_of_its_own_problem():
    assert gg.problem(prim, CLRS, "e").task == "Run Prim's algorithm from e."


def test_explore_has_the_editors_for_the_examples_kinds():
    for explorer, editor in [
        (gg.explore(prim, CLRS, "a"), GraphEditor),
        (gg.explore(binary_search, SORTED, 21), LiteralEditor),
    ]:
        assert isinstance(next(iter(explorer._controls.values())), editor)


def first(items):
    return items[0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gg.topic(first), "does not fit"),
        (lambda: gg.topic(first, []), "does not finish.*IndexError"),
        (lambda: gg.topic(gg.dfs, CLRS), "a topic already"),
        (lambda: gg.topic(first, [1], judge=lambda got, items: False), "rejects"),
        (lambda: gg.topic(first, [1], judge=lambda got: True), "judge.got, items"),
        (lambda: gg.topic(first, [1], judge=lambda got, items: None), "gives None"),
        (lambda: gg.topic(first, [1], show={"queue": "q"}), "waiting, finished"),
        (lambda: gg.topic(kahn, TASKS, show={"waiting": "q"}), "no such variable"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(gg.InputError, match=message):
        call()


def bellman_ford(graph, start):
    distance = {start: 0}
    for _ in graph:
        for v, w, weight in graph.edges(data="weight"):
            if v in distance and distance[v] + weight < distance.get(w, float("inf")):
                distance[w] = distance[v] + weight  # say: {w} falls to {distance[w]}.
    return distance


@pytest.mark.slow
def test_an_example_with_a_negative_edge_gives_such_edges_but_no_such_cycle():
    made = gg.topic(bellman_ford, gg.graph("S->A:2 S->B:5 B->A:-4 A->C:3 C->B:9"), "S")

    def by_networkx(graph, start):
        return nx.single_source_bellman_ford_path_length(graph, start)

    assert gg.check(by_networkx, made).verdict == "passed"
    [problem] = random_problems(made, 3)
    assert re.search(r"[-−]\d", problem.given.panels[0].about)


def test_a_list_of_edges_is_drawn_as_the_tree_and_not_the_union_find_table():
    def kruskal(graph):
        parent, chosen = {v: v for v in graph}, []
        for v, w, _ in sorted(graph.edges(data="weight"), key=lambda edge: edge[2]):
            a, b = v, w
            while parent[a] != a or parent[b] != b:
                a, b = parent[a], parent[b]
            if a != b:
                parent[a] = b
                chosen.append((v, w))  # say: {v}-{w} joins.
        return chosen

    graph = gg.graph("A-B:1 A-C:2 B-C:3")
    lightest = {frozenset(edge) for edge in nx.minimum_spanning_tree(graph).edges}
    assert edges_shown(gg.animate(kruskal, graph), "tree") == lightest


def with_and_without_comments(code):
    """Return the last function in some code, and the same function with its comments removed."""
    return [last_function(text) for text in (code, re.sub(r"  # (say|ask):.*", "", code))]


SEARCH = """
from heapq import heappop, heappush
def search(graph, start):
    distance, done, waiting = {{start: 0}}, set(), [(0, start)]
    while waiting:
        d, v = {take}
        if v not in done:
            done.add(v)  # ask: Which is next? {{v}}  # say: {{v}} is at {{d}}.
            for w in graph[v]:
                if d + 1 < distance.get(w, 99):
                    distance[w] = d + 1
                    {put}
    return distance
"""
BY_QUEUE = SEARCH.format(take="waiting.pop(0)", put="waiting.append((d + 1, w))")
BY_HEAP = SEARCH.format(take="heappop(waiting)", put="heappush(waiting, (d + 1, w))")


@pytest.mark.parametrize(
    ("code", "panels"),
    [(BY_QUEUE, ["Graph", "Search tree"]), (BY_HEAP, ["Graph", "Waiting"])],
    ids=["queue", "heap"],
)
def test_a_search_has_the_same_panels_with_and_without_comments(code, panels):
    told, plain = (gg.animate(f, TASKS, "B") for f in with_and_without_comments(code))
    assert told.panels == plain.panels == panels
    assert scene(told).legend == scene(plain).legend
    for kind in "node", "edge", "left", "badge":
        assert shown(told, kind) == shown(plain, kind)


def test_a_node_that_a_comment_announces_is_being_visited_and_can_be_clicked():
    movie = gg.animate(last_function(BY_HEAP), nx.path_graph(4), 3, predict=True)
    for step, v in enumerate([3, 2, 1, 0], 1):
        assert shown(movie, "node", step)[v] == "active"
    questions = scene(movie).questions.values()
    assert questions and all(question.clicks for question in questions)


def spread(graph, start):
    hops, twice, via, near, far = {start: 0}, {start: 0}, {}, [start], set()
    while near:
        here = near[0]
        del near[0]
        for there in graph[here]:
            if there not in hops:
                hops[there], via[there] = hops[here] + 1, here
                twice[there] = 2 * hops[there]
                near.append(there)
        far.add(here)  # say: {here} is done.
    return hops


def test_show_settles_each_role_and_the_legend_names_its_variable():
    show = {"waiting": "near", "finished": "far", "current": "there", "labels": "twice"}
    movie = gg.animate(gg.topic(spread, TASKS, "B", show=show | {"tree": "via"}), TASKS, "B")
    assert movie.panels == ["Graph", "Near"]
    assert shown(movie, "node", 1) == {"B": "finished", "C": "waiting", "E": "active"}
    assert shown(movie, "left") == {"B": "0", "C": "2", "E": "2", "D": "4", "F": "6"}
    assert edges_shown(movie, "tree") == set(map(frozenset, nx.bfs_edges(TASKS, "B")))
    legend = {entry.text for entry in scene(movie).legend}
    assert legend >= {"in near", "in far", "there", "twice", "in via"}


@pytest.mark.parametrize(
    ("role", "look"),
    [
        ("waiting", ("node", "waiting")),
        ("finished", ("node", "finished")),
        ("current", ("node", "active")),
        ("labels", ("left", "0")),
        ("tree", ("edge", "tree")),
    ],
)
def test_show_leaves_out_a_role_that_is_none(role, look):
    for show in {}, {role: None}:
        steps = scene(gg.animate(gg.topic(spread, TASKS, "B", show=show), TASKS, "B")).steps
        looks = {(key[0], state) for step in steps for key, state in step.changes.items()}
        assert (look in looks) == (not show)


FLOYD = """
from math import inf
def floyd({parameters}):
    places = {places}
    dist = {table}
    for u, v, weight in {edges}:
        dist[u][v] = weight
    for k in places:
        for u in places:
            for v in places:
                if dist[u][k] + dist[k][v] < dist[u][v]:
                    dist[u][v] = dist[u][k] + dist[k][v]  # say: Go from {{u}} to {{v}} by {{k}}.
    return dist
"""
RING = [(0, 1, 2), (1, 2, 3), (2, 3, 1), (3, 0, 4)]
NUMBERED = "list(range(len(graph)))"
BY_ROW = "[(u, *edge) for u in places for edge in {}]"


@pytest.mark.parametrize(
    "table",
    [
        "{u: {v: 0 if u == v else inf for v in places} for u in places}",
        "[[0 if u == v else inf for v in places] for u in places]",
    ],
    ids=["dicts", "lists"],
)
@pytest.mark.parametrize(
    ("example", "parameters", "places", "edges"),
    [
        ((gg.graph(RING, directed=True),), "graph", "list(graph)", "graph.edges(data='weight')"),
        (({u: {v: x} for u, v, x in RING},), "graph", NUMBERED, BY_ROW.format("graph[u].items()")),
        (([[(v, x)] for _, v, x in RING],), "graph", NUMBERED, BY_ROW.format("graph[u]")),
        ((4, RING), "n, edges", "range(n)", "edges"),
        (
            ([[x * (v == w) for w in range(4)] for _, v, x in RING],),
            "graph",
            NUMBERED,
            BY_ROW.format("enumerate(graph[u]) if edge[1]"),
        ),
    ],
    ids=["networkx", "dict", "neighbour lists", "edges", "matrix"],
)
def test_floyd_warshall_shows_its_table_for_any_input(example, parameters, places, edges, table):
    code = FLOYD.format(parameters=parameters, places=places, table=table, edges=edges)
    lengths = nx.floyd_warshall(gg.graph(RING, directed=True))
    expected = {(u, v): f"{x:g}" for u in lengths for v, x in lengths[u].items()}
    for floyd in with_and_without_comments(code):
        movie = gg.animate(gg.topic(floyd, *example), *example)
        assert movie.panels == ["Grid: dist"]
        last = max(key[0] for key in shown(movie, "entry"))
        assert {k[1:]: x for k, x in shown(movie, "entry").items() if k[0] == last} == expected


def test_floyd_warshalls_legend_lists_just_the_colours_of_its_table():
    graph = {u: {v: weight} for u, v, weight in RING}
    table = "{u: {v: graph[u][v] if v in graph[u] else inf for v in places} for u in places}"
    code = FLOYD.format(parameters="graph", places="list(graph)", table=table, edges="[]")
    for floyd in with_and_without_comments(code):
        movie = gg.animate(gg.topic(floyd, graph), graph)
        colours = {x for step in range(len(movie)) for x in shown(movie, "cell", step).values()}
        assert {entry.state for entry in scene(movie).legend} == colours


BELLMAN = """
from math import inf
def bellman(n, edges, source):
    distance, parent = [inf] * n, [None] * n
    distance[source] = 0
    for _ in range(n - 1):
        for u, v, weight in edges:
            if distance[u] + weight < distance[v]:
                distance[v], parent[v] = distance[u] + weight, u  # say: Relax {u} to {v}.
    return distance
"""
KRUSKAL = """
def kruskal(nodes, edges):
    leader, tree = {v: v for v in nodes}, []
    for weight, u, v in sorted(edges):
        if (a := leader[u]) != (b := leader[v]):
            leader = {x: a if leader[x] == b else leader[x] for x in nodes}
            tree.append((u, v, weight))  # say: {u} and {v} are joined.
    return sum(weight for *_, weight in tree)
"""


def test_a_topics_edge_list_is_drawn_with_its_lone_nodes_and_its_distances():
    edges = [(0, 1, 4), (0, 2, 5), (2, 1, -3), (1, 3, 2)]
    for bellman in with_and_without_comments(BELLMAN):
        movie = gg.animate(gg.topic(bellman, 5, edges, 0), 5, edges, 0)
        assert movie.panels == ["Graph"] and "5 nodes and 4 directed edges" in movie[0].caption
        assert shown(movie, "left") == {0: "0", 1: "2", 2: "5", 3: "4", 4: "∞"}
        assert edges_shown(movie, "tree") == set(map(frozenset, [(0, 2), (2, 1), (1, 3)]))


def test_a_topics_edge_list_is_undirected_if_its_edges_go_both_ways():
    example = [0, 1, 2], [(2, 0, 1), (1, 1, 2), (5, 0, 2)]
    for kruskal in with_and_without_comments(KRUSKAL):
        movie = gg.animate(gg.topic(kruskal, *example), *example)
        assert "3 nodes and 3 edges" in movie[0].caption
        assert edges_shown(movie, "tree") == {frozenset([0, 1]), frozenset([1, 2])}


def test_an_edge_list_is_undirected_if_the_algorithm_that_it_is_like_needs_that():
    def leaves(edges):
        ends = [v for edge in edges for v in edge]
        return [edge for edge in edges if any(ends.count(v) == 1 for v in edge)]

    edges = [("A", "B"), ("B", "C")]
    assert "2 directed edges" in gg.animate(leaves, edges)[0].caption
    assert "2 edges" in gg.animate(leaves, edges, like=gg.bridges)[0].caption


@pytest.mark.parametrize(
    ("task", "printed"),
    [
        ("Search from a, and draw a tree.", "Search from Q, and draw a tree."),
        ("Starting at a, grow a spanning tree.", "Starting at Q, grow a spanning tree."),
        ("Go from a to a leaf, and back to a.", "Go from Q to a leaf, and back to Q."),
        ("Grow a spanning tree.", "Grow a spanning tree. Take start = Q."),
    ],
)
def test_a_paper_puts_its_start_in_place_of_the_examples_but_not_of_the_word_a(task, printed):
    def neighbours(graph, start):
        return sorted(graph[start])

    topic = gg.topic(neighbours, gg.graph("a-b b-c c-d"), "a", task=task)
    assert gg.problem(topic, gg.graph("P-Q Q-R"), "Q").task.startswith(printed)


def test_a_capital_a_within_a_sentence_is_always_the_start():
    def neighbours(graph, start):
        return sorted(graph[start])

    topic = gg.topic(neighbours, gg.graph("A-B B-C C-D"), "A", task="Search from A depth-first.")
    assert gg.problem(topic, gg.graph("P-Q Q-R"), "Q").task.startswith("Search from Q depth-first.")
