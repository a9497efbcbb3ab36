"""The pictures that a reader's own function gets."""

import re
from collections import deque

import networkx as nx
import pytest

import graphgames as gg
from graphgames.topics.minimax.judge import RatedTree
from tests.solutions.right import RIGHT
from tests.support import COSTS, DAG, LECTURE, OBJECTS, captions, copy_of, scene, shown

TREE = gg.tree("A(B(D,E),C(,F))")
INPUTS = {
    "Search tree": dict.fromkeys(
        ("dfs", "bfs", "highest_labels", "articulation_points", "bridges"), (gg.graph(LECTURE),)
    ),
    "Graph": {
        "topological_sort": (gg.graph(DAG),),
        "strong_components": (gg.graph(DAG),),
        "shortest_path": (gg.graph(LECTURE), "A", "E"),
    },
    "Tree": dict.fromkeys(("preorder", "inorder", "postorder", "ancestor_test"), (TREE,)),
    "Board": {"queens": (4,), "all_queens": (4,)},
    "Sack": dict.fromkeys(("knapsack", "knapsack_with_bounds"), (OBJECTS, 7)),
    "Costs": {"assign": (COSTS,)},
    "Maze": {"solve_maze": (gg.random_maze(3, 4),)},
    "Values of so_far": {"subsets": ("abc",)},
    "State graph": dict.fromkeys(("solve", "state_graph"), (gg.Nim(5),)),
    "States, and what each call returned": dict.fromkeys(
        ("minimax", "alphabeta", "best_move"), (gg.GameTree([[6, 8], [6, 1]]),)
    ),
}
BY_NAME = {name: (title, args) for title, some in INPUTS.items() for name, args in some.items()}


def holders(movie, step):
    """For each badge, the nodes that wear it."""
    found = {}
    for name, v in shown(movie, "badge", step):
        found.setdefault(name, set()).add(v)
    return found


@pytest.mark.parametrize("name", [name for name in BY_NAME if name != "best_move"])
def test_a_pasted_copy_takes_the_courses_arguments_and_gets_its_picture(name):
    title, args = BY_NAME[name]
    movie = gg.animate(copy_of(name), *args, like=getattr(gg, name))
    assert movie.finished and title in [panel.title for panel in scene(movie).panels]
    assert "<img" in movie._repr_html_()


@pytest.mark.parametrize(("name", "function"), RIGHT, ids=lambda x: getattr(x, "__name__", x))
def test_any_right_solution_plays_under_like(name, function):
    args = (RatedTree([[6, 8], [6, 1]]),) if name == "alphabeta" else BY_NAME[name][1]
    if function.__name__ in ("bridges_by_removal", "order_by_graphlib"):
        args = (nx.to_dict_of_lists(args[0]),)
    movie = gg.animate(function, *args, like=getattr(gg, name), max_steps=3000)
    assert movie.error is None and "<img" in movie._repr_html_()


def test_an_edited_copy_is_drawn_as_it_ran_and_not_as_the_course_would():
    rooks = copy_of("all_queens", "in (0, rows_apart)", "== 0")
    movie = gg.animate(rooks, 3, like=gg.all_queens)
    assert len(shown(movie, "star")) == 6 and len(shown(movie, "bud")) == 1 + 3 + 6 + 6
    assert shown(movie, "queen") == {(i, i): "clash" for i in range(3)}
    assert not any(re.search("diagonal|refused|promising", text) for text in captions(movie))


def test_only_the_states_that_an_edited_search_visits_are_drawn():
    eager = copy_of("alphabeta", "if alpha >= beta:", "if True:")
    movie = gg.animate(eager, gg.GameTree([[6, 8], [9, 7]]), like=gg.alphabeta)
    assert shown(movie, "note") == {0: "0, 6", 1: "0, −6", 2: "–, 6"}


def test_what_a_copy_returns_is_marked_even_if_it_is_wrong():
    mine = copy_of("articulation_points", "v != root and ", "")
    movie = gg.animate(mine, gg.graph("A-B B-C"), like=gg.articulation_points)
    assert set(shown(movie, "diamond")) == {"A", "B"}


def test_a_set_and_a_queue_are_badges_on_just_the_nodes_that_they_hold():
    history = []

    def flood(links, origin):
        wet, front = {origin}, deque([origin])
        while front:
            here = front.popleft()
            history.append({"wet": set(wet), "front": set(front)})
            for there in links[here]:
                if there not in wet:
                    wet.add(there)
                    front.append(there)

    movie = gg.animate(flood, gg.graph(LECTURE), "A")
    steps = [i for i, text in enumerate(captions(movie)) if "taken from front" in text]
    assert [{"front": set()} | holders(movie, step) for step in steps] == history
    assert {"in wet", "in front"} <= {meaning.text for meaning in scene(movie).legend}


def test_lists_indexed_by_node_are_labels_and_flags_and_not_lists_of_nodes():
    def depths(graph):
        seen, depth = [False] * len(graph), [0] * len(graph)

        def go(v):
            seen[v] = True
            for w in graph[v]:
                if not seen[w]:
                    depth[w] = depth[v] + 5
                    go(w)

        go(0)

    movie = gg.animate(depths, {0: [1], 1: [2], 2: [], 3: []})
    assert holders(movie, -1) == {"seen": {0, 1, 2}}
    assert shown(movie, "left") == {0: "0", 1: "5", 2: "10", 3: "0"}


def test_a_loop_over_a_tree_is_drawn_on_it_with_its_stack_and_labels():
    def levels(top):
        level, todo = {top.name: 0}, [top]
        while todo:
            at = todo.pop()
            for kid in filter(None, (at.left, at.right)):
                level[kid.name] = level[at.name] + 1
                todo.append(kid)

    movie = gg.animate(levels, TREE)  # in preorder its nodes are A B D E C F
    assert shown(movie, "left") == dict(enumerate("012212"))
    assert {"todo": {1, 4}} in (holders(movie, step) for step in range(len(movie)))


def test_a_search_has_its_tree_of_calls_behind_a_switch():
    label, calls = scene(gg.animate(copy_of("dfs"), gg.graph("A-B B-C"), like=gg.dfs)).other
    assert label == "Calls" and sum(key[0] == "bud" for key in calls.state(999)) == 4


def test_methods_closures_generators_comprehensions_and_prints_all_play(capsys):
    class Counter:
        def count(self, n):
            def below():
                yield from (k for k in range(n))

            print(n)
            return 1 + sum([self.count(k) for k in below()])

    movie = gg.animate(Counter().count, 3)
    assert movie.result == 8 and "4 of them repeated" in movie[-1].caption
    assert capsys.readouterr().out.split() == list("30102010")


def test_captions_claim_no_look_for_a_loop_over_all_nodes_and_no_neighbour_that_has_gone():
    def walk(graph):
        graph.remove_edge("A", "B")
        for _ in graph["A"]:
            pass
        for v in graph:
            for _ in graph[v]:
                pass

    told = " ".join(captions(gg.animate(walk, gg.graph("A-B A-C B-C"))))
    assert "neighbours of A are read: C." in told and "A looks at B" not in told


def test_a_caught_exception_is_told_and_its_call_is_not_shown_as_returning():
    def inverse(n):
        return 1 / n

    def safe(n):
        try:
            return inverse(n)
        except ZeroDivisionError:
            return -1

    movie = gg.animate(safe, 0)
    assert "ZeroDivisionError was raised" in captions(movie)[-3]
    assert shown(movie, "note") == {0: "-1", 1: "error"}


def test_an_attribute_of_self_is_followed_like_a_variable():
    class Search:
        def run(self, graph):
            self.seen = []
            self.seen.append("A")

    assert "A is added to self.seen." in captions(gg.animate(Search().run, gg.graph("A-B")))
