"""The questions of Predict, against what is known by other means."""

import re

import networkx as nx
import pytest
from hypothesis import given, settings

import graphgames as gg
from tests.support import COSTS, DAG, LECTURE, OBJECTS, scene, searches

RUNS = [
    *(
        (f, gg.graph(LECTURE))
        for f in (gg.dfs, gg.bfs, gg.highest_labels, gg.bridges, gg.is_bipartite)
    ),
    (gg.articulation_points, gg.graph(LECTURE)),
    (gg.shortest_path, lambda n: [2 * n, n // 3], 1, 13),
    *((f, gg.graph(DAG)) for f in (gg.dfs, gg.topological_sort, gg.strong_components)),
    *((f, gg.tree("A(B(D,E),C(,F))")) for f in (gg.preorder, gg.inorder, gg.postorder)),
    (gg.ancestor_test, gg.tree("A(B(D,E),C(,F))")),
    *((f, OBJECTS, 10) for f in (gg.knapsack, gg.knapsack_with_bounds)),
    (gg.all_queens, 8),
    (gg.assign, COSTS),
    (gg.solve_maze, gg.random_maze(7, 9)),
    (gg.subsets, "abcdefg"),
    *((f, gg.Nim(6)) for f in (gg.solve, gg.state_graph, gg.minimax, gg.alphabeta)),
    (gg.alphabeta, gg.ConnectFour(), 3),
]


def asked(movie, start=""):
    return {s: q for s, q in scene(movie).questions.items() if q.prompt.startswith(start)}


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run[0].__name__)
def test_every_topic_asks_a_few_questions_that_can_be_answered_in_turn(run):
    movie = gg.animate(*run, predict=True)
    questions, reached = asked(movie), 0
    assert 3 <= len(questions) <= 60 and "result" not in repr(movie)
    assert movie[0].caption in movie._repr_html_().replace("&#39;", "'").replace("&#34;", '"')
    for step, question in questions.items():
        assert reached <= question.shown < step < len(movie)
        assert question.answer in (
            question.choices or question.clicks.values() or [question.answer]
        )
        reached = step


@settings(max_examples=40)
@given(searches())
def test_the_next_node_is_the_one_that_networkx_visits(search):
    graph, start = search
    for algorithm, prompt, order in (
        (gg.dfs, "Which node", list(nx.dfs_preorder_nodes(graph, start))[1:]),
        (gg.bfs, "Whose", list(nx.bfs_tree(graph, start))),
    ):
        answers = [int(q.answer) for q in asked(gg.animate(algorithm, *search), prompt).values()]
        reachable = [v for v in answers if v in order]
        assert reachable == [v for v in order if v in answers]
        assert algorithm is gg.bfs or reachable == order


def test_taking_highest_along_a_dashed_edge_is_named_as_that_confusion():
    movie = gg.animate(gg.highest_labels, gg.graph("A-B A-C B-C C-D C-E D-E"))
    (question,) = asked(movie, "E looks at the dashed edge to C").values()
    assert question.answer == "3"
    assert question.notes["1"] == "1 is C's highest; a dashed edge gives its prenum."


def test_a_square_is_safe_exactly_when_no_queen_on_view_attacks_it():
    movie = gg.animate(gg.all_queens, 6)
    for question in asked(movie).values():
        row, column = map(int, re.findall(r"\d", question.prompt))
        queens = [
            k[1:] for k, on in scene(movie).state(question.shown).items() if k[0] == "queen" and on
        ]
        is_safe = all(abs(column - c) not in (0, row - r) for r, c in queens)
        assert len(queens) == row and question.answer == ("yes" if is_safe else "no")
    assert {question.answer for question in asked(movie).values()} == {"yes", "no"}


def test_ratings_are_asked_for_in_each_convention():
    first = scene(gg.animate(gg.minimax, gg.GameTree([[3, 5], [9, -6]])))
    assert [q.answer for q in first.questions.values()] == ["-3", "-3", "3", "-9", "6", "3"]
    assert [q.answer for q in first.other[1].questions.values()] == ["3", "-6", "3"]


def test_your_own_function_is_asked_about_too():
    def triangle(n):
        if n == 0:
            return 0
        return n + triangle(n - 1)

    answers = {q.prompt: q.answer for q in asked(gg.animate(triangle, 3), "What").values()}
    assert answers == {f"What does triangle({n}) return?": str(n * (n + 1) // 2) for n in (1, 2, 3)}
