import random
from functools import cache

import pytest
from hypothesis import given, settings

import graphgames as gg
from tests.support import edges_shown, graphs, scene, shown


class OnAGraph:
    """Move along an edge. Whoever cannot move loses."""

    start = 0

    def __init__(self, graph):
        self.graph = graph

    def moves(self, state):
        return list(self.graph[state])

    def after(self, state, move):
        return move

    def score(self, state):
        return None if self.graph[state] else -1


def caption(widget):
    return widget._shown.caption


def click(widget, key, version=None):
    """As the browser reports it."""
    message = {
        "action": scene(widget._shown).actions.index(key),
        "version": version or widget._version,
    }
    widget._screen._handle_custom_msg(message, [])


def take(widget, matches):
    click(widget, ("match", widget._contest.state[0] - matches))


def press(widget, text):
    next(b for b in widget.children[0].children if b.description == text).click()


@pytest.mark.parametrize(
    ("n", "tree", "nodes", "edges"),
    [(4, 14, 5, 8), (5, 27, 7, 14), (8, 172, 14, 40), (13, 3314, 31, 122), (20, 199_660, 67, 358)],
)
def test_the_sizes_of_nims_tree_and_graph(n, tree, nodes, edges):
    graph = gg.state_graph(gg.FibonacciNim(n))
    assert (len(graph), graph.size()) == (nodes, edges)
    still = gg.show(gg.FibonacciNim(n))
    assert f"The tree has {tree:,} nodes" in still.caption
    assert len(scene(still).panels) == (2 if tree <= 100 else 1)


def test_the_lectures_four_matches():
    solution = gg.solve(gg.FibonacciNim(4))
    assert dict(solution) == {
        (4, 3): "win",
        (2, 2): "win",
        (1, 1): "win",
        (3, 2): "lose",
        (0, 0): "lose",
    }
    assert (solution.good_moves((4, 3)), solution.good_moves((3, 2))) == ([1], [])


def test_a_state_wins_when_its_smallest_zeckendorf_term_may_be_taken():
    def smallest_term(n):
        a, b = 1, 2
        while b <= n:
            a, b = b, a + b
        return a if a == n else smallest_term(n - a)

    for (matches, most), label in gg.solve(gg.FibonacciNim(60)).items():
        assert (label == "win") == (matches > 0 and smallest_term(matches) <= most)


@settings(max_examples=60)
@given(graphs(directed=True, least=1))
def test_labels_and_distances_agree_with_a_look_ahead_even_where_play_can_repeat(graph):
    @cache
    def within(state, moves):
        """Who can force the end within this many moves."""
        later = [within(s, moves - 1) if moves else "draw" for s in graph[state]]
        return "win" if "lose" in later else "draw" if "draw" in later else "lose"

    solution = gg.solve(OnAGraph(graph))
    for state, label in solution.items():
        assert label == within(state, 20)
        assert solution.distance(state) == next(
            (d for d in range(20) if within(state, d) != "draw"), None
        )
    movie = gg.animate(gg.solve, OnAGraph(graph))
    assert shown(movie, "node") | shown(movie, "square") == dict(solution)
    winning = {frozenset((s, t)) for s in solution for t in graph[s] if within(t, 20) == "lose"}
    assert edges_shown(movie, "win") == winning


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"after": None}, "has no after"),
        ({"after": lambda state, move: [move]}, r"after gives \[1\].*hashable"),
        ({"score": lambda state: None}, "state 1 has no moves"),
        ({"score": lambda state: "over"}, "must give a number"),
        ({"moves": lambda state: range(10**9), "score": lambda state: None}, "too big to list"),
    ],
)
def test_a_broken_game_is_named(change, message):
    game = OnAGraph({0: [1], 1: []})
    vars(game).update(change)
    with pytest.raises(gg.InputError, match=message):
        gg.solve(game)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gg.FibonacciNim(0), "1 or more"),
        (lambda: gg.FibonacciNim(5).after((3, 2), 3), "Take from 1 to 2"),
        (lambda: gg.solve(gg.FibonacciNim), "is a class"),
        (lambda: gg.solve(gg.FibonacciNim(4)).good_moves((9, 9)), "never reaches"),
        (lambda: gg.show(gg.FibonacciNim(60)), "Try a smaller game"),
        (lambda: gg.play(gg.FibonacciNim(5), opponent="random"), "Give a function"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(gg.InputError, match=message):
        call()


@pytest.mark.parametrize("seed", range(8))
def test_nobody_beats_the_solver_from_a_fibonacci_number(seed):
    game, dice = gg.play(gg.FibonacciNim(8)), random.Random(seed)
    while actions := scene(game._shown).actions:
        click(game, dice.choice(actions))
    assert "You lose. You never had a winning move." in caption(game)


def test_a_loss_names_the_move_that_threw_the_win_away_and_undo_goes_back_to_it():
    game = gg.play(gg.FibonacciNim(4))
    assert not {key[0] for key in scene(game._shown).state(0)} & {"square"}
    take(game, 2)
    assert caption(game) == (
        "Your opponent took the last 2. You lose. At (4, 3) you took 2, "
        "which threw the win away. Taking 1 would have kept it."
    )
    press(game, "Undo")
    press(game, "Hint")
    assert "Taking 1 leaves your opponent the losing state (3, 2)" in caption(game)
    take(game, 1)
    take(game, game._contest.state[0])
    assert caption(game).endswith("You win!")


def test_undo_never_takes_back_the_opponents_opening_move():
    game = gg.play(gg.FibonacciNim(7), first=False)
    assert caption(game).startswith("Your opponent took 2. At (5, 4)")
    take(game, 1)
    press(game, "Undo")
    press(game, "Undo")
    assert game._contest.state == (5, 4)


def test_a_click_on_a_picture_that_has_gone_is_ignored():
    game = gg.play(gg.FibonacciNim(12))
    version = game._version
    take(game, 1)
    click(game, scene(game._shown).actions[0], version)
    assert len(game._contest.turns) == 2


def test_an_opponents_illegal_move_is_shown_and_changes_nothing():
    game = gg.play(gg.FibonacciNim(9), opponent=lambda game, state: 7)
    take(game, 1)
    assert "opponent chose 7" in game.children[1].value and game._contest.state == (9, 8)


def test_any_other_game_gets_a_card_for_each_move():
    game = gg.play(OnAGraph({0: [1, 2], 1: [2], 2: []}))
    click(game, ("card", 1))
    assert caption(game).endswith("You win!")


def test_the_board_tells_a_clash_a_dead_end_and_a_solution():
    board = gg.course.queens_board(4)
    for squares, said in (
        ([(0, 0), (1, 1)], "Two queens attack each other"),
        ([(1, 1), (1, 2), (3, 1)], "you must backtrack"),
        ([(0, 0), (1, 2), (3, 1), (0, 1), (1, 3), (2, 0), (3, 2)], "that is a solution"),
    ):
        for square in squares:
            click(board, ("square", *square))
        assert said in caption(board)
