import inspect
import re
import subprocess
import sys
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphgames as gg
from graphgames.animation.story.story import moments
from graphgames.animation.story.topic import course_topics
from tests.support import (
    LECTURE,
    MARKUP,
    SAMPLES,
    captions,
    edges_shown,
    needs_samples,
    points_by_removal,
    scene,
    searches,
    shown,
)

GRAPH_ALGORITHMS = [gg.dfs, gg.highest_labels, gg.articulation_points]


@pytest.mark.parametrize("topic", course_topics().values(), ids=lambda topic: topic.name)
def test_every_marked_line_has_a_caption(topic):
    marks = set(re.findall(r"  # (.*)", inspect.getsource(topic.plain)))
    assert marks <= set(moments(topic.story))


@settings(max_examples=40)
@given(st.booleans().flatmap(searches))
def test_the_dfs_picture_ends_on_the_tree_that_networkx_builds(search):
    graph, start = search
    graph = graph.subgraph(nx.descendants(graph, start) | {start}).copy()
    movie = gg.animate(gg.dfs, graph, start)
    assert edges_shown(movie, "tree") == set(map(frozenset, nx.dfs_edges(graph, start)))
    assert len(shown(movie, "edge")) == graph.number_of_edges()
    order = nx.dfs_preorder_nodes(graph, start)
    assert shown(movie, "left") == {v: str(i) for i, v in enumerate(order, 1)}


@settings(max_examples=40)
@given(searches())
def test_every_value_in_a_caption_is_the_one_in_the_picture(search):
    movie = gg.animate(gg.articulation_points, *search)
    assert set(shown(movie, "diamond")) == movie.result == points_by_removal(search[0])
    for step, caption in enumerate(captions(movie)):
        claims = re.findall(r"(prenum|highest)\[(\d)\] (?:=|becomes|stays|starts at) (\d)", caption)
        for label, v, value in claims:
            assert shown(movie, "left" if label == "prenum" else "right", step)[int(v)] == value
        for a, sign, b in re.findall(r"= (\d) ([<≥]) prenum\[\d\] = (\d)", caption):
            assert (a < b) == (sign == "<")


def test_the_verdict_on_d_is_a_key_moment_on_the_line_that_compares():
    movie = gg.animate(gg.articulation_points, gg.graph(LECTURE))
    step = next(step for step in scene(movie).steps if step.moment)
    assert step.caption == (
        "highest[G] = 6 ≥ prenum[D] = 6, so nothing from G down climbs above D: "
        "D is an articulation point."
    )
    assert "highest[w] >= prenum[v]" in scene(movie).sources[0].lines[step.place.line]
    stack = [(place.call, place.loops) for place in (step.place, step.place.below)]
    assert stack == [("visit(D, A)", "w = G"), ("visit(A, None)", "w = D")]


@pytest.mark.parametrize("algorithm", GRAPH_ALGORITHMS)
@pytest.mark.parametrize("text", ["", "A", "A-A", "A-B C-D E"])
def test_empty_graphs_single_nodes_loops_and_forests_play(algorithm, text):
    graph = gg.graph(text)
    movie = gg.animate(algorithm, graph)
    assert movie.finished
    assert movie.result == algorithm(graph)
    assert shown(movie, "node") == dict.fromkeys(graph, "finished")
    assert "<img" in movie._repr_html_()


def test_the_legend_lists_only_what_the_picture_uses():
    def legend(text):
        return {m.text for m in scene(gg.animate(gg.articulation_points, gg.graph(text))).legend}

    assert legend("A-B B-C") - legend("A-B B-C C-A") == {"articulation point"}
    assert legend("A-B B-C C-A") - legend("A-B B-C") == {"dashed edge"}


@pytest.mark.slow
def test_the_deepest_graph_allowed_plays_and_one_node_more_is_refused():
    assert len(gg.animate(gg.articulation_points, nx.path_graph(2000)).result) == 1998
    with pytest.raises(gg.InputError, match=r"2,001 nodes.*at most 2,000.*Call gg\.dfs"):
        gg.animate(gg.dfs, nx.path_graph(2001))
    with pytest.raises(gg.InputError, match="10,000 edges"):
        gg.show(nx.complete_graph(150))


@pytest.mark.slow
def test_an_infinite_search_stops_at_max_steps_and_keeps_its_steps():
    movie = gg.animate(gg.dfs, lambda n: [2 * n, n // 3], 1, goal=13, max_steps=41)
    assert (len(movie), movie.finished, movie.result, movie.error) == (41, False, None, None)
    assert "max_steps = 41" in movie[-1].caption
    assert list(shown(movie, "node"))[:4] == [1, 2, 4, 8]
    assert not gg.animate(gg.dfs, lambda n: [2 * n], 1).finished


def test_a_stopped_run_shows_nothing_that_no_caption_has_told():
    movie = gg.animate(gg.dfs, nx.path_graph(9), max_steps=3)
    assert shown(movie, "node", -1) == shown(movie, "node", -2) == {0: "active"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g: gg.animate(gg.dfs(g)), r"without calling it"),
        (lambda g: gg.animate(gg.dfs), "missing a required argument: 'graph'"),
        (lambda g: gg.animate(gg.dfs, g, "Z"), "start node 'Z'"),
        (lambda g: gg.animate(gg.dfs, g, goal="Z"), "goal node 'Z'"),
        (lambda g: gg.animate(gg.dfs, g, max_steps=0), "max_steps"),
        (lambda g: gg.animate(len, g), "not a function written in Python"),
        (lambda g: gg.animate(gg.articulation_points, g.to_directed()), "undirected"),
        (lambda g: gg.compare(gg.animate(gg.dfs, g)), "two movies"),
        (lambda g: gg.compare(gg.dfs, gg.dfs), "Argument 1.*not a movie"),
        (lambda g: gg.show("A-B"), r"gg\.graph"),
        (lambda g: gg.show(len), "no source"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(gg.InputError, match=message):
        call(gg.graph("A-B"))


def test_a_comparison_is_as_long_as_its_longest_movie():
    short, long = (gg.animate(gg.articulation_points, gg.graph(t)) for t in ("A-B", "A-B-C"))
    both = gg.compare(short, long)
    assert (len(both), both.result) == (len(long), (set(), {"B"}))
    assert both[-2].caption == f"{short[-1].caption}\n{long[-2].caption}"


@pytest.mark.slow
def test_a_movies_text_is_the_same_in_every_process_and_import_is_light(monkeypatch):
    code = (
        "import sys, graphgames as gg\n"
        "assert not {'matplotlib', 'pygraphviz'} & set(sys.modules)\n"
        "print(gg.animate(gg.dfs, {'s': {7, 'x', 'y', (0, 1)}}))"
    )
    texts = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        texts.add(subprocess.check_output([sys.executable, "-c", code]))
    assert len(texts) == 1


def test_markup_in_a_name_stays_text_in_a_saved_still(tmp_path):
    gg.animate(gg.dfs, nx.path_graph([*MARKUP, "\0"]))[-1].save(tmp_path / "still.svg")
    texts = {element.text for element in ElementTree.parse(tmp_path / "still.svg").iter()}
    assert texts >= {*MARKUP, r"\x00"}


def test_a_failed_save_spares_the_old_file(tmp_path, monkeypatch):
    movie, file = gg.animate(gg.dfs, gg.graph("A-B")), tmp_path / "old.html"
    file.write_text("old")
    with pytest.raises(gg.InputError, match=r"saved as \.html"):
        movie.save(tmp_path / "movie.doc")
    with pytest.raises(gg.InputError, match="folder does not exist"):
        movie.save(tmp_path / "nowhere" / "movie.html")

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(gg.InputError, match="No space left"):
        movie.save(file)
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [("old.html", "old")]


@needs_samples
def test_tiny_g_ends_with_0_and_9_and_both_labels_on_every_node():
    movie = gg.animate(gg.articulation_points, gg.read_graph(SAMPLES / "graphs/tinyG.txt"))
    assert movie.result == set(shown(movie, "diamond")) == {0, 9}
    assert set(shown(movie, "left")) == set(shown(movie, "right")) == set(range(13))


def test_a_caption_says_to_press_lines_only_where_there_is_that_button():
    def visit(graph, v, seen):
        seen.add(v)
        for w in graph[v]:
            if w not in seen:
                visit(graph, w, seen)

    graph = gg.graph(LECTURE)
    movie = gg.animate(visit, graph, "A", set())
    comparison = gg.compare(movie, gg.animate(gg.bfs, graph))
    for picture, has_button in (movie, True), (comparison, False), (movie[:3], False):
        first = picture._scenes[0]
        assert ("Lines" in first.others()) == has_button
        assert ("press Lines" in first.steps[0].caption) == has_button
