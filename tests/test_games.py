from functools import cache, reduce
from operator import xor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.constants import golden

import graphgames as gg
from tests.support import OnAGraph, edges_shown, graphs, scene, shown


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
    for use in (gg.solve, gg.minimax, gg.alphabeta, gg.best_move, gg.show, gg.play):
        with pytest.raises(gg.InputError, match=message):
            use(game)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gg.FibonacciNim(0), "1 or more"),
        (lambda: gg.FibonacciNim(5).after((3, 2), 3), "Take from 1 to 2"),
        (lambda: gg.solve(gg.FibonacciNim), "is a class"),
        (lambda: gg.solve(gg.FibonacciNim(4)).good_moves((9, 9)), "never reaches"),
        (lambda: gg.show(gg.solve(gg.FibonacciNim(60))), "Try a smaller game"),
        (lambda: gg.Nim(-1), "coins must be a whole number"),
        (lambda: gg.Nim((3, 1.5)), "Each pile of coins"),
        (lambda: gg.Nim(5, take=(0, 1)), "Each number in take"),
        (lambda: gg.Nim(5, take=3), "List the numbers"),
        (lambda: gg.Nim(5).after(2, 3), "3 is not a move from 2. The moves are 1 and 2"),
        (lambda: gg.Nim((1, 2)).after((1, 2), 1), r"The moves are \(0, 1\)"),
        (lambda: gg.TicTacToe().after("X........", 0), "The free squares are 1, 2"),
        (lambda: gg.TicTacToe().after("XXXOO....", 8), "The game is over"),
        (lambda: gg.minimax(gg.TicTacToe(), state="XX......."), "X starts"),
        (lambda: gg.minimax(gg.TicTacToe(), state="xo"), "nine squares"),
        (lambda: gg.best_move(gg.TicTacToe(), state="XXXOOO..."), "after X had won"),
        (lambda: gg.ConnectFour("448"), "Move 3 of .*'8' is not a column"),
        (lambda: gg.ConnectFour("1111111"), "Move 7 of .*Column 1 is full"),
        (lambda: gg.ConnectFour("12121212"), "Move 8 of .*the game is over"),
        (lambda: gg.ConnectFour(4453), "Write the columns as text"),
        (lambda: gg.best_move(gg.ConnectFour(), state="4453"), "not a state of Connect Four"),
        (lambda: gg.best_move(gg.Nim(5), seconds=0), "above 0"),
        (lambda: gg.GameTree([[1], []]), r"tree\[1\] is \[\]"),
        (lambda: gg.GameTree([[1, "x"]]), r"tree\[0\]\[1\] is 'x'"),
        (lambda: gg.GameTree("[[1, 2]"), "never closed"),
        (lambda: gg.minimax(gg.GameTree([1]), state=(4,)), "not a state of this tree"),
        (lambda: gg.minimax(gg.Nim(5), -1), "depth must be a whole number"),
        (lambda: gg.minimax(gg.Nim(5), 1, rating=lambda state: None), "must return a number"),
        (lambda: gg.minimax(gg.Nim(5), 1, rating=lambda game, state: 0), "just a state"),
        (lambda: gg.alphabeta(OnAGraph({0: [1], 1: [0]})), "may repeat or never end"),
        pytest.param(
            lambda: gg.solve(gg.ConnectFour()),
            "over 800,000 moves.*best_move",
            marks=pytest.mark.slow,
        ),
        (lambda: gg.play(gg.FibonacciNim(5), opponent="random"), "Give a function"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(gg.InputError, match=message):
        call()


@pytest.mark.parametrize("last_loses", [False, True])
def test_several_piles_follow_boutons_xor_rule(last_loses):
    for piles, label in gg.solve(gg.Nim((3, 4, 5, 2), take=None, last_loses=last_loses)).items():
        wins = reduce(xor, piles) != 0
        assert (label == "win") == (wins != (last_loses and max(piles) <= 1))


def test_the_lectures_bad_positions_and_their_distance_from_the_end():
    solution = gg.solve(gg.Nim(23))
    assert sorted(coins for coins in solution if solution[coins] == "lose") == [1, 5, 9, 13, 17, 21]
    assert [solution.distance(4 * k + 1) for k in range(5)] == [1, 3, 5, 7, 9]
    assert gg.solve(gg.Nim(1, take=(2, 3)))[1] == "win"


class Wythoff:
    start = (20, 20)

    def moves(self, state):
        ways = ((k * a, k * b) for k in range(1, 21) for a, b in ((1, 0), (0, 1), (1, 1)))
        return [way for way in ways if min(self.after(state, way)) >= 0]

    def after(self, state, move):
        return state[0] - move[0], state[1] - move[1]

    def score(self, state):
        return None if any(state) else -1


def test_wythoffs_losing_states_follow_the_golden_ratio():
    pairs = {(int(k * golden), int(k * golden) + k) for k in range(9)}
    expected = {state for pair in pairs for state in (pair, pair[::-1]) if max(state) <= 20}
    assert {s for s, label in gg.solve(Wythoff()).items() if label == "lose"} == expected


@pytest.mark.slow
def test_tic_tac_toe_is_a_draw_of_the_published_size():
    game = gg.TicTacToe()
    solution = gg.solve(game)
    assert (len(solution), solution[game.start]) == (5_478, "draw")
    assert gg.minimax(game).leaves == 255_168
    assert "The tree has 549,946 nodes" in gg.show(game).caption


@given(st.lists(st.integers(0, 6), max_size=42))
def test_connect_four_ends_when_a_look_at_every_cell_finds_four(picks):
    game = gg.ConnectFour()
    state = game.start
    for pick in picks:
        if moves := game.moves(state):
            state = game.after(state, moves[pick % len(moves)])
    discs = {(c, h): disc for c, column in enumerate(state) for h, disc in enumerate(column)}
    winners = [
        disc
        for (c, h), disc in discs.items()
        for x, y in ((1, 0), (0, 1), (1, 1), (1, -1))
        if all(discs.get((c + i * x, h + i * y)) == disc for i in range(4))
    ]
    drawn = 0 if len(discs) == 42 else None
    assert game.score(state) == ([*discs.values()].count(winners[0]) - 22 if winners else drawn)
    assert -1 < game.rating(state) < 1 and len(game.lines(state)) == 69


def test_states_that_grow_are_refused_before_they_fill_the_memory():
    game = OnAGraph(None)
    game.start, game.moves, game.score = "", lambda state: [1], lambda state: None
    game.after = lambda state, move: state + "x" * 1000
    with pytest.raises(gg.InputError, match="200 MB of states"):
        gg.solve(game)
