"""The exact worth of every state of a listed game, with the size of the scores kept."""

from collections import deque
from itertools import groupby
from typing import NamedTuple

from graphgames.algorithms.game_graphs import Game, Moves, State, predecessors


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
