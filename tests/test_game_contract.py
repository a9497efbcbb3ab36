"""A game that breaks the contract is refused, and one that only looks as if it might is not."""

import copy
import random
from dataclasses import dataclass
from functools import cached_property

import pytest

import graphgames as gg

SEARCHES = [gg.solve, gg.state_graph, gg.minimax, gg.alphabeta, gg.best_move, gg.show, gg.play]


class Pile:
    def __init__(self, coins):
        self.coins = coins


@dataclass(unsafe_hash=True)
class EqualPile:
    coins: int


class Take:
    """Take 1 or 2 from 5, and the last coin wins. So taking 2 wins."""

    def __init__(self, pile=Pile):
        self.start = pile(5)

    def coins(self, state):
        return state.coins

    def moves(self, state):
        return [k for k in (1, 2) if k <= self.coins(state)]

    def after(self, state, move):
        return type(state)(state.coins - move)

    def score(self, state):
        return -1 if self.coins(state) <= 0 else None


class InPlace(Take):
    def after(self, state, move):
        state.coins -= move
        return state


class ReturnsNothing(Take):
    def after(self, state, move):
        state.coins -= move


class ShallowCopy(Take):
    def __init__(self):
        self.start = Pile([5])

    def coins(self, state):
        return state.coins[0]

    def after(self, state, move):
        later = copy.copy(state)
        later.coins[0] -= move
        return later


class OnNumbers(Take):
    def __init__(self):
        self.start = self.left = 5
        self.sign = -1

    def coins(self, state):
        return state

    def after(self, state, move):
        return state - move


class InTheGame(OnNumbers):
    def after(self, state, move):
        self.left -= move
        return self.left


class ByChance(OnNumbers):
    def after(self, state, move):
        return state - move - random.random()


class ScoreTriesAMove(Take):
    def score(self, state):
        state.coins -= 1
        return super().score(state)


BROKEN = {
    "in place": InPlace,
    "in place, with equality": lambda: InPlace(EqualPile),
    "returns nothing": ReturnsNothing,
    "a shallow copy": ShallowCopy,
    "kept in the game": InTheGame,
    "by chance": ByChance,
    "in score": ScoreTriesAMove,
}


@pytest.mark.parametrize("search", SEARCHES, ids=lambda search: search.__name__)
@pytest.mark.parametrize("game", BROKEN.values(), ids=BROKEN)
def test_a_game_whose_past_changes_is_refused_with_the_fix(game, search):
    with pytest.raises(gg.InputError, match="return a new state"):
        search(game())


def test_a_score_that_depends_on_the_way_there_is_refused():
    class TurnInTheGame(OnNumbers):
        def after(self, state, move):
            self.sign = -self.sign
            return state - move

        def score(self, state):
            return self.sign if state == 0 else None

    with pytest.raises(gg.InputError, match=r"score\(0\) gave"):
        gg.minimax(TurnInTheGame())


def test_a_state_may_keep_a_cache_and_a_game_may_count_its_calls():
    class Lazy(Pile):
        def __init__(self, coins):
            self.coins, self.known, self._memo = coins, None, {}

        @cached_property
        def left(self):
            self.known = self._memo["coins"] = self.coins
            return self.coins

    class Cached(Take):
        def coins(self, state):
            return state.left

    class Counting(OnNumbers):
        def __init__(self):
            super().__init__()
            self.calls = 0

        def after(self, state, move):
            self.calls += 1
            return state - move

    counting = Counting()
    for game in (Take(), Take(EqualPile), Cached(Lazy), counting):
        assert gg.minimax(game).move == 2
    assert counting.calls == 1 + 2 + 3 + 5 + 8  # the tree's edges: a Fibonacci number for each pile
