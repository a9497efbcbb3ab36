"""Sums of games, and checking that the theory applies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from graphlib import CycleError, TopologicalSorter
from itertools import product
from math import prod
from operator import xor
from typing import Any

from graphgames.algorithms.game_graphs import Move, Moves, State
from graphgames.games.enumerate_states import moves_of
from graphgames.games.nim import Nim
from graphgames.games.referee import Referee
from graphgames.inputs.kinds import Argument, Games
from graphgames.support.errors import InputError
from graphgames.support.text import brief, chain, name


class Sum:
    """A sum of games. A move is (which game, a move in it), and whoever cannot move has lost."""

    def __init__(self, games: Sequence[Any]) -> None:
        self.games = [Referee(game).game for game in games]
        self.start = tuple(game.start for game in games)

    def moves(self, state: Any) -> list[Any]:
        open_games = ((i, g) for i, g in enumerate(self.games) if g.score(state[i]) is None)
        return [(i, move) for i, game in open_games for move in game.moves(state[i])]

    def after(self, state: Any, move: Any) -> State:
        i, own = move
        return (*state[:i], self.games[i].after(state[i], own), *state[i + 1 :])

    def score(self, state: Any) -> int | None:
        goes_on = any(game.score(own) is None for game, own in zip(self.games, state, strict=True))
        return None if goes_on else -1

    def __repr__(self) -> str:
        return repr(self.games)


@dataclass(frozen=True)
class GamesOrSums(Games):
    def coerce(self, value: Any, argument: Argument) -> Any:
        is_a_sum = isinstance(value, list | tuple) and value
        return Sum(value) if is_a_sum else super().coerce(value, argument)


def parts_of(game: Any) -> list[Any]:
    """Return the games that a sum is made of, or [] for any other game."""
    if type(game) is Nim and isinstance(game.start, tuple):
        return [Nim(pile, take=game._take, last_loses=game._last_loses) for pile in game.start]
    return game.games if isinstance(game, Sum) else []


class ListedGame:
    """A game with all its moves listed. Making one checks that Grundy values apply to it."""

    def __init__(self, game: Any) -> None:
        for part in parts_of(game):
            ListedGame(part)
        self.start, self.graph = game.start, moves_of(game)
        for state, moves in self.graph.items():
            if not moves and (score := game.score(state)) >= 0:
                raise InputError(_not_normal(game, state, score))
        _refuse_a_cycle(self.graph)

    def moves(self, state: State) -> list[Move]:
        return list(self.graph[state])

    def after(self, state: State, move: Move) -> State:
        return self.graph[state][move]

    def score(self, state: State) -> int | None:
        return None if self.graph[state] else -1

    def __repr__(self) -> str:
        return "game"


def _not_normal(game: Any, state: State, score: float) -> str:
    cause = "it is a draw" if score == 0 else "that player has won, which is misère play"
    fix = "Pass last_loses=False." if isinstance(game, Nim) else "Use gg.solve for this game."
    return (
        "Grundy values need the rule that whoever cannot move has lost: only then is a sum's value "
        f"the XOR of its parts'. But at {name(state)} {cause}. {fix}"
    )


def _refuse_a_cycle(graph: Moves) -> None:
    try:
        TopologicalSorter({state: moves.values() for state, moves in graph.items()}).prepare()
    except CycleError as error:
        raise InputError(
            f"Grundy values need a game that always ends, but play can go round "
            f"{chain(error.args[1][::-1])}. Use gg.solve for this game."
        ) from None


class ValuesByXor(Mapping[State, int]):
    """The values of a sum that is too big to list, from those of its parts."""

    def __init__(self, parts: list[Mapping[Any, int]]) -> None:
        self._parts = parts

    def __getitem__(self, state: Any) -> int:
        if not isinstance(state, tuple) or len(state) != len(self._parts):
            raise KeyError(state)
        return reduce(xor, (part[own] for part, own in zip(self._parts, state, strict=True)))

    def __iter__(self) -> Iterator[State]:
        return product(*self._parts)

    def __len__(self) -> int:
        return prod(map(len, self._parts))

    def __repr__(self) -> str:
        return f"<the Grundy values of {brief(prod(map(len, self._parts)))} states>"
