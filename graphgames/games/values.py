"""The exact worth of every state of a listed game, with the size of the scores kept."""

from collections import deque
from itertools import groupby
from typing import NamedTuple

from graphgames.algorithms.game_graphs import Game, Moves, State, predecessors


class Worth(NamedTuple):
    """To the player to move. As tuples compare, a quick win and a slow loss come out better."""

    score: float
    haste: int = 0  # minus the moves until a win, or plus the moves until a loss

    def back(self) -> "Worth":
        """The worth to the other player of moving here."""
        return Worth(-self.score or 0, -self.haste + sign(self.score))


def sign(score: float) -> int:
    return int(score > 0) - int(score < 0)


def worths(game: Game, graph: Moves) -> dict[State, Worth]:
    """As `solve` spreads labels, but from the largest scores first. What is left is a draw."""
    before = predecessors(graph)
    hopes = {state: len(moves) for state, moves in graph.items()}
    ends = {state: game.score(state) or 0 for state in graph if not graph[state]}
    decisive = sorted((state for state in ends if ends[state]), key=lambda s: -abs(ends[s]))
    worth: dict[State, Worth] = {}
    for _, states in groupby(decisive, lambda state: abs(ends[state])):
        queue = deque(states)
        worth.update({state: Worth(ends[state]) for state in queue})
        while queue:
            state = queue.popleft()
            for earlier in before[state]:
                hopes[earlier] -= 1
                if earlier not in worth and (worth[state].score < 0 or hopes[earlier] == 0):
                    worth[earlier] = worth[state].back()
                    queue.append(earlier)
    return {state: worth.get(state, Worth(0)) for state in graph}
