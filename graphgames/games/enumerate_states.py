"""Listing every state of a game, within limits."""

import sys
from typing import Any

from graphgames.algorithms import game_graphs
from graphgames.games.referee import MOST_MOVES, Referee, TooBigError
from graphgames.support.progress import reported
from graphgames.support.text import count

MOST_STATES, MOST_BYTES = 200_000, 200_000_000


class Lister(Referee):
    """A referee for listing every state, which gives up if they are too many to hold."""

    def __init__(self, game: Any, state: Any = None, share: float = 1) -> None:
        """Use no more than this `share` of the limits."""
        super().__init__(game, state)
        self._share = share
        self._states = self._moves = self._bytes = 0

    def moves(self, state: Any) -> list[Any]:
        moves = super().moves(state)
        self._states, self._moves = self._states + 1, self._moves + len(moves)
        self._bytes += len(moves) * sys.getsizeof(state)
        for used, most, what in (
            (self._states, MOST_STATES, f"{MOST_STATES:,} states"),
            (self._moves, MOST_MOVES, f"{MOST_MOVES:,} moves between its states"),
            (self._bytes, MOST_BYTES, f"{MOST_BYTES // 10**6} MB of states"),
        ):
            if used > most * self._share:
                raise TooBigError(
                    f"{self.title} is too big to list: it has over {what}. "
                    "Try a smaller game, or find one good move with gg.best_move(game)."
                )
        return moves


def moves_of(game: object) -> game_graphs.Moves:
    """List every state of a game with its moves, showing progress if that is slow."""
    with reported(game_graphs.state_graph, lambda v: count(len(v["graph"]), "state")):
        return game_graphs.state_graph(Lister(game))
