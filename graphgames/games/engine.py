"""The tuned engine: ever deeper searches, until one is exact or the time is up."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from graphgames.algorithms.game_graphs import Move, State
from graphgames.algorithms.monte_carlo import Sampled, monte_carlo
from graphgames.games.general_search import GeneralSearch
from graphgames.games.referee import Referee, hook
from graphgames.games.search_clock import Clock, Round, SearchTimeoutError


@dataclass(frozen=True)
class Advice:
    """A move, and its worth to the player who makes it: an estimate, unless it is `exact`."""

    move: Move
    rating: float
    exact: bool
    _rounds: list[Round] = field(default_factory=list, repr=False, compare=False)


def best_move(game: Referee, seconds: float | None) -> Advice:
    """Search deeper and deeper. Each round tries first the moves that did best in the last."""
    if (score := game.score(game.start)) is not None:
        return Advice(None, score, True)
    clock = Clock(seconds)
    search = (hook(game.game, "_search") or GeneralSearch)(game, clock)
    rounds: list[Round] = []
    with clock.reporter, suppress(SearchTimeoutError):
        for latest in search.rounds():
            rounds.append(latest)
            if latest.exact:
                break
    return Advice(rounds[-1].move, rounds[-1].rating, rounds[-1].exact, rounds)


def sampled(game: Any, state: State, playouts: int, seed: int) -> Sampled:
    """Run Monte Carlo tree search, on a quicker form of the game if it has one."""
    rules = Referee(game, state)
    quick = hook(game, "_for_playouts")
    played = quick(rules.start) if quick else rules
    return monte_carlo(played, played.start, playouts, seed)
