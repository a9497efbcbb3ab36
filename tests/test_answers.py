"""A search's last step shows its whole answer, and compared runs keep pace."""

from itertools import combinations

import networkx as nx
from hypothesis import given, settings

import graphgames as gg
from tests.support import OBJECTS, captions, scene, searches


def test_the_last_caption_has_the_whole_order():
    names = "pnomlkjihgfedcbaqrstuvw"
    assert (
        ", ".join(names)
        in gg.animate(gg.topological_sort, nx.path_graph(names, nx.DiGraph))[-1].caption
    )
    assert ", ".join(names) in gg.animate(gg.bfs, nx.path_graph(names))[-1].caption
    assert (
        " → ".join(names)
        in gg.animate(gg.shortest_path, nx.path_graph(names), "p", "w")[-1].caption
    )
    assert (
        ", ".join(names) in scene(gg.animate(gg.dfs, nx.path_graph(names))).final_state().values()
    )


def test_an_answer_that_would_fill_the_screen_says_how_much_is_left_out():
    caption = gg.animate(gg.bfs, nx.path_graph(500))[-1].caption
    shown, _, rest = caption.partition(": ")[2].partition(", … ")
    assert len(shown.split(", ")) + int(rest.split()[0]) + 1 == 500 and rest.endswith("499.")


def test_the_last_caption_has_every_subset_and_the_whole_load():
    listed = gg.animate(gg.subsets, "abcde")[-1].caption.rpartition(": ")[2].removesuffix(".")
    expected = ["".join(part) or "{}" for size in range(6) for part in combinations("abcde", size)]
    assert sorted(listed.split(", ")) == sorted(expected)
    assert "{20 × 1}" in gg.animate(gg.knapsack, [(1, 2)], 20)[-1].caption


def test_the_way_to_the_best_load_is_marked_from_the_root():
    movie = gg.animate(gg.knapsack, OBJECTS, 10)
    marked = [key for key, state in scene(movie).final_state().items() if state == "chosen"]
    assert ("bud", 0) in marked and len(marked) == len(movie.result.items) + 1


def recursive(graph, v, seen=None):
    seen = [] if seen is None else seen
    seen.append(v)
    for w in graph[v]:
        if w not in seen:
            recursive(graph, w, seen)
    return seen


@settings(max_examples=25)
@given(searches())
def test_compared_searches_reach_their_nth_nodes_together(search):
    graph, start = search
    movies = [gg.animate(f, graph, start) for f in (gg.dfs, gg.bfs, recursive)]
    both, size = gg.compare(*movies), len(nx.node_connected_component(graph, start))
    for index in range(len(both)):
        states = (run.state(index) for run in both._scenes)
        reached = {min(size, sum(key[0] == "node" for key in state)) for state in states}
        assert len(reached) == 1
    for run, alone in zip(both._scenes, movies, strict=True):
        told = list(dict.fromkeys(step.caption for step in run.steps))
        _, *after_the_first = dict.fromkeys(captions(alone))
        assert alone[0].caption.startswith(told[0]) and told[1:] == after_the_first
        assert run.final_state() == scene(alone).final_state()


def test_a_click_on_a_compared_tree_still_opens_the_step_that_made_the_node():
    both = gg.compare(*(gg.animate(f, OBJECTS, 9) for f in (gg.knapsack, gg.knapsack_with_bounds)))
    run = both._scenes[0]
    state = run.final_state()
    for node in range(1, both.result[0].nodes):
        assert run.steps[int(state["step", node])].changes["bud", node] == "path"
