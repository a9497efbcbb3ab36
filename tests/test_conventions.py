"""Other books' conventions, against their published answers and against brute force."""

import re
from fractions import Fraction
from functools import partial
from itertools import combinations
from statistics import mean

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphgames as gg
from tests.support import LECTURE, OnAGraph, captions, graphs, scene, shown

CLRS_22_4 = "u->v u->x v->y w->y w->z x->v y->x z->z"
AIMA_5_2 = "A(B(3,12,8),C(2,4,6),D(14,5,2))"
NEAPOLITAN = [(2, 40), (5, 30), (10, 50), (5, 10)]
TREES = st.recursive(st.integers(-4, 4), lambda s: st.lists(s, min_size=1, max_size=3))
LEVELS = st.lists(st.sampled_from(["max", "min", "chance"]), min_size=1, max_size=3)


def test_times_and_kinds_are_those_of_clrs_figure_22_4():
    found = gg.dfs(gg.graph(CLRS_22_4))
    times = {"u": (1, 8), "v": (2, 7), "y": (3, 6), "x": (4, 5), "w": (9, 12), "z": (10, 11)}
    assert found.times == times and found.postorder == list("xyvuzw")
    others = {"".join(edge): kind for edge, kind in found.kinds.items() if kind != "tree"}
    assert others == {"xv": "back", "zz": "back", "ux": "forward", "wy": "cross"}
    movie = gg.animate(gg.dfs, gg.graph(CLRS_22_4), terms="clrs")
    assert shown(movie, "left") == {v: f"{d}/{f}" for v, (d, f) in times.items()}


@given(graphs(directed=True))
def test_the_clock_ticks_as_networkx_enters_and_leaves(graph):
    events = [w for _, w, kind in nx.dfs_labeled_edges(graph) if kind != "nontree"]
    times = {v: tuple(i for i, w in enumerate(events, 1) if w == v) for v in graph}
    assert gg.dfs(graph).times == times
    assert gg.dfs(graph).postorder == list(nx.dfs_postorder_nodes(graph))


@pytest.mark.parametrize("terms", ["clrs", "sedgewick"])
@pytest.mark.parametrize("algorithm", [gg.dfs, gg.articulation_points, gg.bridges])
def test_another_books_run_has_none_of_our_words(algorithm, terms):
    ours, theirs = (gg.animate(algorithm, gg.graph(LECTURE), terms=t) for t in (None, terms))
    assert len(ours) == len(theirs) and ours.result == theirs.result
    words = " ".join([*captions(theirs), *(meaning.text for meaning in scene(theirs).legend)])
    words += str(gg.worksheet([algorithm], seed=0, terms=terms).problems[0][0].task)
    assert not re.search("prenum|highest|dashed", words)


def test_an_unknown_book_is_refused_with_the_known_ones():
    with pytest.raises(gg.InputError, match='"clrs", "sedgewick" or "aima"'):
        gg.animate(gg.dfs, gg.graph("A-B"), terms="knuth")


def test_aima_figure_5_2():
    tree = gg.GameTree(AIMA_5_2, levels="max min")
    assert (gg.minimax(tree).move, gg.minimax(tree).rating, gg.alphabeta(tree).leaves) == (0, 3, 7)
    assert "4, 6" in gg.problem(gg.alphabeta, tree).answers.values()
    assert gg.expectimax(gg.GameTree(AIMA_5_2, levels="max chance")).rating == 23 / 3


def value_of(tree, levels, depth=0):
    if not isinstance(tree, list):
        return Fraction(tree)
    pick = {"max": max, "min": min, "chance": mean}[levels[depth % len(levels)]]
    return pick([value_of(child, levels, depth + 1) for child in tree])


@pytest.mark.slow
@settings(max_examples=150)
@given(TREES, LEVELS, st.booleans())
def test_levels_in_any_order_give_the_value_by_definition(nested, levels, strict):
    tree, value = gg.GameTree(nested, levels=levels), float(value_of(nested, levels))
    assert gg.minimax(tree).rating == gg.expectimax(tree).rating == value
    assert gg.animate(gg.alphabeta, tree, strict=strict).result.rating == value


def test_a_tie_cuts_off_unless_cut_offs_are_strict():
    tree = gg.GameTree([[3, 5], [3, 9]], levels="max min")
    assert [gg.alphabeta(tree, strict=strict).leaves for strict in (False, True)] == [3, 4]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A(B(1,2),B(3,4))", "Two nodes are called B"),
        ("A(B(1,2),C(3,4)", "is missing"),
        ("A(B(0.5:1,0.2:2))", "add up to 0.7"),
        ("A(B(1,x))", "should be a score"),
    ],
)
def test_a_faulty_tree_is_refused_with_the_cause(text, cause):
    with pytest.raises(gg.InputError, match=cause):
        gg.GameTree(text, levels="max chance")


def test_a_tree_whose_positions_repeat_is_drawn():
    still = gg.show(OnAGraph(nx.DiGraph([(0, 1), (1, 0), (1, 2)])))
    assert "repeat" in still.caption


@pytest.mark.parametrize(("order", "nodes"), [("depth", 13), ("breadth", 17), ("best", 11)])
def test_the_include_or_exclude_tree_has_neapolitans_nodes(order, nodes):
    found = gg.animate(gg.knapsack_with_bounds, NEAPOLITAN, 16, repeat=False, order=order).result
    assert (found.value, found.nodes) == (90, nodes)


@given(st.lists(st.tuples(st.integers(1, 6), st.integers(0, 9)), max_size=6), st.integers(0, 15))
def test_every_order_and_the_table_find_the_best_subset(items, capacity):
    loads = (load for k in range(len(items) + 1) for load in combinations(items, k))
    best = max(sum(v for _, v in load) for load in loads if sum(w for w, _ in load) <= capacity)
    found = [
        gg.knapsack_table(items, capacity, repeat=False),
        gg.knapsack(items, capacity, repeat=False, order="breadth"),
        *(
            gg.knapsack_with_bounds(items, capacity, repeat=False, order=order)
            for order in ("depth", "breadth", "best")
        ),
    ]
    for each in found:
        assert each.value == sum(v for _, v in each.items) == best
        assert sum(w for w, _ in each.items) <= capacity
    assert gg.knapsack_table(items, capacity).value == gg.knapsack(items, capacity).value


def test_a_huge_table_is_refused_with_the_reason():
    with pytest.raises(gg.InputError, match="a column for each room"):
        gg.knapsack_table(NEAPOLITAN, 10**9)


def test_nodes_may_be_put_in_order_before_any_edge():
    assert list(gg.graph("C B D A-B-C", sort=False)) == list("CBDA")


def test_an_edit_keeps_the_nodes_in_the_order_written():
    explorer = gg.explore(gg.colour, gg.graph("C B D A-B-C", sort=False), 2)
    explorer._controls["graph"].text.value += " A-D"
    assert list(explorer.result.colours) == list("CBDA")


def test_a_search_without_loops_expands_each_simple_path_once():
    graph = gg.graph("S-A:3 S-B:5 A-B:4 A-D:3 B-C:4 C-E:6 G")
    found = gg.animate(gg.search, graph, "S", "G", order="depth", tree=True, loops=False).result
    assert found.expanded == ["S", *(p[-1] for p in nx.all_simple_paths(graph, "S", "ABCDE"))]


def test_a_keyword_that_is_fixed_makes_the_knapsack_one_of_each():
    def filling(way):
        def best(weights, values, capacity):
            table = [0] * (capacity + 1)
            for weight, value in zip(weights, values, strict=True):
                for room in range(weight, capacity + 1)[::way]:
                    table[room] = max(table[room], table[room - weight] + value)
            return table

        return best

    like = partial(gg.knapsack_table, repeat=False)
    assert [gg.check(filling(way), like).verdict for way in (-1, 1)] == ["passed", "failed"]


def test_a_function_that_takes_a_fixed_keyword_is_always_given_the_fixed_value():
    def best(items, capacity, repeat):
        assert repeat
        table = [0]
        for room in range(1, capacity + 1):
            table.append(max([0, *(value + table[room - w] for w, value in items if w <= room)]))
        return table[-1]

    assert gg.check(best, partial(gg.knapsack, repeat=True))
