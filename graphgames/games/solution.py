"""A solved game."""

from collections import Counter
from collections.abc import Iterator, Mapping

from graphgames.algorithms.game_graphs import Move, Moves, State
from graphgames.support.errors import InputError
from graphgames.support.text import brief, count, is_hashable


class Solution(Mapping[State, str]):
    """A map from each reachable state to "win", "lose" or "draw", for the player to move."""

    def __init__(self, graph: Moves, label: dict[State, str], distance: dict[State, int]) -> None:
        self._graph, self._label, self._distance = graph, label, distance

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
