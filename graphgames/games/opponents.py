"""Who the reader can play against. Each gives a move, and what lay behind it."""

import random
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, NamedTuple

from graphgames.algorithms.game_graphs import Move, State
from graphgames.algorithms.minimax import alphabeta
from graphgames.games.analyst import Analyst
from graphgames.games.engine import Advice
from graphgames.games.referee import Referee
from graphgames.wording import brief, count


class Look(NamedTuple):
    """The move came from alpha-beta to this depth."""

    depth: int
    doubt: str


Grounds = Advice | Look | str
Opponent = Callable[[State], tuple[Move, Grounds]]


def opponents(
    analyst: Analyst, own: Callable[[Any, Any], Move] | None
) -> dict[str, Opponent | None]:
    """By name, the first being the default. None stands for another person."""

    def best(seconds: float, state: State) -> tuple[Move, Grounds]:
        advice = analyst.advice(state, seconds)
        return advice.move, advice

    def looking(depth: int, state: State) -> tuple[Move, Grounds]:
        game = Referee(analyst.game, state)
        move, rating = alphabeta(game, state, depth, game.rating, (-inf, inf))
        return game.moves(state)[0] if rating == -inf else move, Look(depth, game.doubt())

    def at_random(state: State) -> tuple[Move, Grounds]:
        return random.choice(list(analyst.exits(state))), "at random"

    found: dict[str, Opponent | None] = {}
    if own:
        found[f"Your function {brief(own)}"] = lambda s: (own(analyst.game, s), "by your function")
    if analyst.graph:
        found["Perfect"] = partial(best, 0)
    else:
        found |= {f"Thinks for {count(s, 'second')}": partial(best, s) for s in (1, 5)}
    found |= {f"Looks {count(d, 'move')} ahead": partial(looking, d) for d in (1, 2, 3, 4)}
    return found | {"Random": at_random, "Another person": None}
