"""What the engine's searches share: their clock, and what they report."""

from math import inf
from time import perf_counter
from typing import NamedTuple

from graphgames.algorithms.game_graphs import Move, State
from graphgames.games.values import Worth
from graphgames.support.progress import Reporter


class Round(NamedTuple):
    """One finished search from the start. `bounds` has the least and most worth of each move."""

    depth: int  # 0 for a search that set itself no horizon
    positions: int  # looked at in this round
    move: Move
    rating: float
    exact: bool
    bounds: dict[Move, tuple[float, float]]
    is_forced: bool = False  # who wins is certain, even if the score is not


def solved_round(exits: dict[Move, State], worth: dict[State, Worth], positions: int) -> Round:
    """Make the round that a search would report, from the known worth of every state."""
    worths = {move: worth[later].back() for move, later in exits.items()}
    move = max(worths, key=worths.__getitem__)
    bounds = {move: (score, score) for move, (score, _) in worths.items()}
    return Round(0, positions, move, worths[move].score, True, bounds)


class SearchTimeoutError(Exception):
    """The signal that unwinds a search when its time is up."""


class Clock:
    """A search's time limit. The search calls `check` often, and `allow` once it has a move."""

    def __init__(self, seconds: float | None) -> None:
        self.began = perf_counter()
        self.seconds = inf if seconds is None else seconds
        self.allowed = inf
        self.reporter = Reporter("best_move")

    def allow(self, share: float) -> None:
        """Stop the search once this share of the time has gone."""
        self.allowed = self.seconds * share if share < inf else inf

    def check(self, positions: int) -> None:
        spent = perf_counter() - self.began
        if spent > self.allowed:
            raise SearchTimeoutError
        if spent > self.reporter.due:
            self.reporter.show(spent, f"{positions:,} positions")
