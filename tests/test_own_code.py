"""Functions that the package has never seen."""

import contextlib
import functools
import heapq
import itertools
import sys
from collections import deque

import networkx as nx
import pytest
from hypothesis import given, settings

import graphgames as gg
from tests.support import LECTURE, captions, edges_shown, scene, searches, shown


def recursive(g, x, seen=None):
    seen = set() if seen is None else seen
    seen.add(x)
    for y in g[x]:
        if y not in seen:
            recursive(g, y, seen)


def with_a_helper(g, x):
    def around(node):
        return list(g.neighbors(node))

    def go(node):
        done.append(node)
        for other in around(node):
            if other not in done:
                go(other)

    done = []
    go(x)


def marking_on_pop(g, x):
    todo, seen = [x], set()
    while todo:
        here = todo.pop()
        if here not in seen:
            seen.add(here)
            todo.extend(reversed(list(g.adj[here])))


def with_pairs(g, x):
    parent, stack = {}, [(x, None)]
    while stack:
        v, above = stack.pop()
        if v not in parent:
            parent[v] = above
            for w in list(g[v])[::-1]:
                stack.append((w, v))


def weighing_up_neighbours(g, x, seen=None):
    seen = seen or {x}
    for y in sorted(g[x], key=lambda z: 0 * len(g[z])):
        if y not in seen:
            seen.add(y)
            weighing_up_neighbours(g, y, seen)


def as_a_generator(g, x, seen=None):
    seen = seen or {x}
    yield x
    for y in g[x]:
        if y not in seen:
            seen.add(y)
            yield from as_a_generator(g, y, seen)


def by_levels(g, x):
    level, waiting = {x: 0}, deque([x])
    while waiting:
        a = waiting.popleft()
        for b in g[a]:
            if b not in level:
                level[b] = level[a] + 1
                waiting.append(b)
    return level


def slide(graph, start):
    """Search depth-first, as the lecture's slide does."""
    parent, stack = {start: None}, [start]
    while stack:
        v = stack.pop()
        for w in graph[v]:
            if w not in parent:
                parent[w] = v
                stack.append(w)
    return parent


def with_a_heap(g, x):
    heap, cost = [(0, x)], {}
    while heap:
        d, v = heapq.heappop(heap)
        if v not in cost:
            cost[v] = d
            for w in g[v]:
                heapq.heappush(heap, (d + 1, w))
    return cost


@pytest.mark.parametrize(
    "style",
    [recursive, with_a_helper, marking_on_pop, with_pairs, weighing_up_neighbours, as_a_generator],
)
@settings(max_examples=30)
@given(searches())
def test_any_style_of_dfs_is_drawn_with_the_tree_that_networkx_builds(style, search):
    movie = gg.animate(style, *search, like=gg.dfs)
    assert edges_shown(movie, "tree") == set(map(frozenset, nx.dfs_edges(*search)))
    assert not edges_shown(movie, "across")
    assert shown(movie, "node") == dict.fromkeys(nx.dfs_preorder_nodes(*search), "finished")


@settings(max_examples=40)
@given(searches())
def test_a_queue_gives_the_breadth_first_tree_and_numbers_are_labels_not_parents(search):
    movie = gg.animate(by_levels, *search)
    assert edges_shown(movie, "tree") == set(map(frozenset, nx.bfs_edges(*search)))
    distances = nx.single_source_shortest_path_length(*search)
    if len(distances) > 1:
        assert shown(movie, "left") == {v: str(d) for v, d in distances.items()}


def test_a_heap_of_pairs_gives_a_tree_of_shortest_paths():
    graph = gg.graph(LECTURE)
    tree = nx.Graph(list(map(tuple, edges_shown(gg.animate(with_a_heap, graph, "E"), "tree"))))
    assert nx.shortest_path_length(tree, "E") == nx.shortest_path_length(graph, "E")


@pytest.mark.parametrize(
    "triangle", [gg.graph("A-B-C-A"), {"A": ["B", "C"], "B": ["A", "C"], "C": ["A", "B"]}]
)
def test_the_slides_search_leaves_an_edge_across_branches(triangle):
    movie = gg.animate(slide, triangle, "A")
    assert edges_shown(movie, "across") == {frozenset("BC")}
    assert "1 edge goes across branches" in movie[-1].caption
    assert {"B is added to stack.", "With w = A, “w not in parent” is false."} <= set(
        captions(movie)
    )


def test_a_search_that_reads_a_whole_level_in_one_line_finishes_every_node():
    def by_frontiers(graph, start):
        seen, frontier = set(), {start}
        while frontier:
            seen |= frontier
            frontier = {w for v in frontier for w in graph[v]} - seen

    movie = gg.animate(by_frontiers, gg.graph(LECTURE), "A")
    assert shown(movie, "node") == dict.fromkeys("ABCDEFGH", "finished")


def test_a_cycle_of_parents_is_pointed_out():
    def forgets_the_root(graph, start):
        parent, queue = {}, [start]
        for v in queue:
            for w in graph[v]:
                if w not in parent:
                    parent[w] = v
                    queue.append(w)

    assert "parent has a cycle" in gg.animate(forgets_the_root, gg.graph("A-B"), "A")[-1].caption


def test_a_function_that_changes_its_graph_leaves_the_users_alone():
    def vandal(graph):
        graph["A"].clear()

    graph = {"A": ["B"], "B": ["A"]}
    assert gg.animate(vandal, graph).finished
    assert graph == {"A": ["B"], "B": ["A"]}


def test_an_exception_ends_the_movie_on_the_line_that_raised_it():
    def share(n):
        return 12 // n

    def count_down(n):
        while True:
            n -= 1
            share(n)

    movie = gg.animate(count_down, 3)
    assert isinstance(movie.error, ZeroDivisionError) and not movie.finished
    assert "ends in ZeroDivisionError" in movie[0].caption
    last = scene(movie).steps[-1]
    assert "ZeroDivisionError" in last.caption
    assert (last.place.call, last.place.line) == ("share(0)", share.__code__.co_firstlineno + 1)


def test_an_exception_that_is_caught_is_no_error():
    def careful(n):
        try:
            return 1 // n
        except ZeroDivisionError:
            return "none"

    assert gg.animate(careful, 0).result == "none"


def stubborn():
    n = 0
    while True:
        with contextlib.suppress(Exception):
            n += 1


def silent():
    return sum(1 for _ in itertools.count())


def bottomless(n=0):
    return any(bottomless(m) for m in [n + 1])


@pytest.mark.parametrize(
    ("endless", "why"),
    [(stubborn, "max_steps = 5,000"), (silent, "nothing to show"), (bottomless, "nested calls")],
)
def test_an_endless_run_stops_and_says_why(endless, why):
    limit = sys.getrecursionlimit()
    movie = gg.animate(endless, max_steps=5000)
    assert not movie.finished and 2 < len(movie) <= 5000
    assert why in movie[-1].caption
    assert sys.getrecursionlimit() == limit


def test_a_bare_except_is_refused_even_in_a_helper():
    def helper():
        while True:
            try:  # noqa: SIM105
                int("x")
            except:  # noqa: E722
                pass

    with pytest.raises(gg.InputError, match=r"helper, line \d+.*except Exception"):
        gg.animate(lambda: helper())


def test_the_previous_tracer_is_put_back():
    def tracer(*event):
        return None

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        gg.animate(stubborn, max_steps=9)
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(before)


def test_decorated_partial_bound_and_sourceless_functions_run():
    class Doubler:
        def double(self, n):
            return 2 * n

    names = {}
    exec("def lost(n):\n    m = 2 * n\n    return m", names)
    kinds = [functools.cache(names["lost"]), functools.partial(Doubler.double, None)]
    for function in [*kinds, Doubler().double, names["lost"]]:
        movie = gg.animate(function, 4)
        assert movie.result == 8
        assert any("returns 8" in caption for caption in captions(movie))
