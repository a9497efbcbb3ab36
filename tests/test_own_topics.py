"""`# say:` and `# ask:` comments, and `topic`."""

import bisect
import re
from heapq import heappop, heappush

import networkx as nx
import pytest

import graphgames as gg
from graphgames.animation.widgets.graph_editor import GraphEditor
from graphgames.animation.widgets.text_editors import LiteralEditor
from tests.own_topics import CLRS, SORTED, TASKS, binary_search, kahn, prim
from tests.support import edges_shown, random_problems


def captions(movie):
    return [movie[i].caption for i in range(len(movie))]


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


def test_the_code_panel_does_not_give_the_answers_away():
    from graphgames.animation.player.payload import payload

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
