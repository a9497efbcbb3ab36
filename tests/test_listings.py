"""The code that `show` gives runs when it is pasted into a fresh kernel."""

import pytest

import graphgames as gg
from tests.support import ALGORITHMS, in_a_cell


def pasted(thing):
    """Return the names that the listing makes where there were none, and what it prints."""
    printed = []
    names, _ = in_a_cell(repr(gg.show(thing)), {"__name__": "__main__", "print": printed.append})
    return names, printed[0] if printed else None


@pytest.mark.parametrize("algorithm", ALGORITHMS, ids=lambda algorithm: algorithm.__name__)
def test_the_listing_of_an_algorithm_ends_with_a_call_that_runs(algorithm):
    if algorithm.__module__.startswith("graphgames.topics."):  # other tests declare topics too
        assert pasted(algorithm)[1]


def test_those_calls_give_the_answers_that_are_found_by_hand():
    assert pasted(gg.dfs)[1].order == ["A", "B", "C", "D"]
    assert pasted(gg.astar)[1][:2] == (["S", "A", "G"], 3)
    assert pasted(gg.alphabeta)[1] == pasted(gg.minimax)[1] == (0, 6)
    assert pasted(gg.solve)[1][0] == {0: "win", 1: "lose", 2: "win"}
    assert pasted(gg.expectimax)[1] == (2, 1)  # taking two leaves the opponent the last coin


@pytest.mark.parametrize(
    ("game", "args"),
    [
        (gg.FibonacciNim, (5,)),
        (gg.Nim, ((2, 3),)),
        (gg.TicTacToe, ()),
        (gg.ConnectFour, ("121212",)),
        (gg.GameTree, ("A(B(3,5),C(9,1))",)),
    ],
)
def test_a_pasted_game_has_the_same_rules_and_can_be_searched(game, args):
    copy, original = pasted(game)[0][game.__name__](*args), game(*args)
    assert gg.alphabeta(copy, 2, rating=lambda _: 0) == gg.alphabeta(
        original, 2, rating=lambda _: 0
    )
    with pytest.raises(gg.InputError):
        copy.after(copy.start, 99)
