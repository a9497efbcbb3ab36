"""Grundy values and Monte Carlo tree search."""

from functools import reduce
from operator import xor

import networkx as nx
import pytest

import graphgames as gg
from tests.support import OnAGraph, shown


def normal(coins, take=None):
    return gg.Nim(coins, take=take, last_loses=False)


def test_taking_1_3_or_4_has_the_published_period():
    values = gg.grundy(normal(27, (1, 3, 4)))
    assert all(value == [0, 1, 0, 1, 2, 3, 2][coins % 7] for coins, value in values.items())


@pytest.mark.parametrize("piles", [(2, 3), (3, 4, 5), (100, 200, 300)])
def test_nim_is_worth_the_xor_of_its_piles(piles):
    assert gg.grundy(normal(piles))[piles] == reduce(xor, piles)


def test_a_sum_is_lost_just_where_its_parts_are_equal():
    a, b = normal(6, (1, 2)), normal(7, (1, 3, 4))
    of_a, of_b = gg.grundy(a), gg.grundy(b)
    movie = gg.animate(gg.grundy, [a, b])
    assert movie.result == {(x, y): of_a[x] ^ of_b[y] for x in of_a for y in of_b}
    assert shown(movie, "value") == {state: str(value) for state, value in movie.result.items()}


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (gg.Nim(5), "misère"),
        (gg.Nim((40, 50, 60)), "misère"),
        (gg.TicTacToe(), "draw"),
        (OnAGraph(nx.cycle_graph(3, nx.DiGraph)), "always ends"),
    ],
)
def test_a_game_that_the_theory_does_not_cover_is_refused(game, cause):
    with pytest.raises(gg.InputError, match=cause):
        gg.grundy(game)


def test_a_seed_gives_one_result_and_the_visits_add_up():
    first, again, other = (gg.monte_carlo(gg.TicTacToe(), playouts=300, seed=s) for s in (1, 1, 2))
    assert first == again != other and sum(first.visits.values()) == 300


def test_playouts_on_bits_are_those_of_the_plain_rules():
    class Plain(gg.ConnectFour):
        pass

    assert gg.monte_carlo(Plain(), playouts=60) == gg.monte_carlo(gg.ConnectFour(), playouts=60)
    movie = gg.animate(gg.monte_carlo, gg.ConnectFour(), playouts=25)
    assert movie.result == gg.monte_carlo(Plain(), playouts=25)


@pytest.mark.parametrize("coins", [4, 5, 7, 8])
def test_monte_carlo_finds_the_one_winning_move(coins):
    assert gg.monte_carlo(normal(coins, (1, 2)), playouts=3000).move == coins % 3


class Pig:
    """Bank the total, or throw again: a 1 loses it all. There are at most two throws."""

    start = ("max", 0, 0)

    def turn(self, state):
        return state[0]

    def moves(self, state):
        return ["bank", "throw"] if state[0] == "max" else [1, 6]

    def chances(self, state):
        return {1: 0.25, 6: 0.75}

    def after(self, state, move):
        _, total, throws = state
        ends = {"bank": ("max", total, 2), "throw": ("chance", total, throws), 1: ("max", 0, 2)}
        return ends.get(move, ("max", total + 6, throws + 1))

    def score(self, state):
        return state[1] if state[2] == 2 else None


def test_a_game_may_say_whose_turn_it_is():
    found = gg.animate(gg.expectimax, Pig()).result
    assert (found.move, found.rating) == ("throw", 0.75 * max(6, 0.75 * 12))
