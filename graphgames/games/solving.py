"""Solving a game exactly: listing its states within limits, and finding what each is worth."""

import sys
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from graphgames.algorithms import game_graphs
from graphgames.algorithms.game_graphs import Game, Move, Moves, State, predecessors
from graphgames.games.referee import MOST_MOVES, Referee, TooBigError
from graphgames.support.errors import InputError
from graphgames.support.output import reported
from graphgames.support.text import brief, count, is_hashable

MOST_STATES, MOST_BYTES = 200_000, 200_000_000


class StateLister(Referee):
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
                    "Check that every line of play ends. Or try a smaller game, or find one good "
                    "move with gg.best_move(game)."
                )
        return moves


def moves_of(game: object) -> game_graphs.Moves:
    """List every state of a game with its moves, showing progress if that is slow."""
    with reported(game_graphs.state_graph, lambda v: count(len(v["graph"]), "state")):
        return game_graphs.state_graph(StateLister(game))


def axes_of(game: object) -> tuple[str, ...]:
    """Return what each part of a state means, if the game is one of the course's."""
    return tuple(getattr(game, "_axes", ()))


class Worth(NamedTuple):
    """A state's exact value to the player to move. A quick win or a slow loss ranks higher."""

    score: float
    haste: int = 0  # minus the moves until a win, or plus the moves until a loss

    def back(self) -> "Worth":
        """Return the worth to the other player of moving here."""
        return Worth(-self.score or 0, -self.haste + sign(self.score))


def sign(score: float) -> int:
    return int(score > 0) - int(score < 0)


def worths(game: Game, graph: Moves) -> dict[State, Worth]:
    """Work back from the final states as `solve` does, largest scores first. The rest draw."""
    before = predecessors(graph)
    undecided = {state: len(moves) for state, moves in graph.items()}
    ends = {state: game.score(state) or 0 for state in graph if not graph[state]}
    decisive = sorted((state for state in ends if ends[state]), key=lambda s: -abs(ends[s]))
    worth: dict[State, Worth] = {}
    for _, states in groupby(decisive, lambda state: abs(ends[state])):
        queue = deque(states)
        worth.update({state: Worth(ends[state]) for state in queue})
        while queue:
            state = queue.popleft()
            for earlier in before[state]:
                undecided[earlier] -= 1
                if earlier not in worth and (worth[state].score < 0 or undecided[earlier] == 0):
                    worth[earlier] = worth[state].back()
                    queue.append(earlier)
    return {state: worth.get(state, Worth(0)) for state in graph}


class Solution(Mapping[State, str]):
    """A map from each reachable state to "win", "lose" or "draw", for the player to move."""

    def __init__(
        self,
        graph: Moves,
        label: dict[State, str],
        distance: dict[State, int],
        axes: tuple[str, ...] = (),
    ) -> None:
        self._graph, self._label, self._distance, self._axes = graph, label, distance, axes

    def good_moves(self, state: State) -> list[Move]:
        """List the moves that keep a win a win, or a draw a draw. A losing state has none."""
        wanted = {"win": "lose", "draw": "draw"}.get(self[self._known(state)])
        return [move for move, later in self._graph[state].items() if self[later] == wanted]

    def distance(self, state: State) -> int | None:
        """Count the moves left if the winner hurries and the loser delays. A draw gives None."""
        return self._distance.get(self._known(state))

    def _known(self, state: State) -> State:
        if not is_hashable(state) or state not in self._graph:
            raise InputError(self._unreached(state))
        return state

    def _unreached(self, state: object) -> str:
        given, start = (
            repr(s) if isinstance(s, str) else brief(s) for s in (state, next(iter(self)))
        )
        return f"Play never reaches {given}. Give a state such as {start}."

    def __getitem__(self, state: State) -> str:
        if state not in self._graph:
            raise KeyError(self._unreached(state))
        return self._label.get(state, "draw")

    def __iter__(self) -> Iterator[State]:
        return iter(self._graph)

    def __len__(self) -> int:
        return len(self._graph)

    def __repr__(self) -> str:
        if len(self) <= 20:
            return repr(dict(self))
        tally = ", ".join(f"{n:,} {label}" for label, n in sorted(Counter(self.values()).items()))
        return f"<{count(len(self), 'state')}: {tally}>"
