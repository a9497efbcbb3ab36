"""Who the reader can play against. Each gives a move, and what lay behind it."""

import random
import warnings
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, NamedTuple

from graphgames.algorithms.game_graphs import Move, State
from graphgames.algorithms.minimax import alphabeta
from graphgames.games.analyst import Analyst
from graphgames.games.engine import Advice, sampled
from graphgames.games.referee import Referee
from graphgames.support.errors import RatingWarning
from graphgames.support.text import brief, count

PLAYOUTS = 2_000


class Grounds(NamedTuple):
    """Why an opponent chose a move: the engine's `advice`, a search to a `depth`, or `how`."""

    advice: Advice | None = None
    depth: int = 0
    how: str = ""
    doubt: str = ""


Opponent = Callable[[State], tuple[Move, Grounds]]


def opponents(
    analyst: Analyst, own: Callable[[Any, Any], Move] | None
) -> dict[str, Opponent | None]:
    """Return the opponents by name, with the default first. None stands for another person."""

    def best(seconds: float, state: State) -> tuple[Move, Grounds]:
        advice = analyst.advice(state, seconds)
        return advice.move, Grounds(advice)

    def looking(depth: int, state: State) -> tuple[Move, Grounds]:
        game = Referee(analyst.game, state)
        move, rating = alphabeta(game, state, depth, game.rating, (-inf, inf))
        if rating == -inf:
            move = game.moves(state)[0]
        return move, Grounds(depth=depth, doubt=game.doubt())

    def at_random(state: State) -> tuple[Move, Grounds]:
        return random.choice(list(analyst.exits(state))), Grounds(how="at random")

    def by_playouts(state: State) -> tuple[Move, Grounds]:
        found = sampled(analyst.game, state, PLAYOUTS, random.getrandbits(32))
        share = f"{found.visits[found.move]:,} of {PLAYOUTS:,} playouts"
        return found.move, Grounds(how=f"by Monte Carlo search, which gave it {share}")

    def yours(state: State) -> tuple[Move, Grounds]:
        """Call the student's function, and keep any warning, which would go to an unread log."""
        assert own
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", RatingWarning)
            move = own(analyst.game, state)
        doubts = (str(warning.message) for warning in caught if warning.category is RatingWarning)
        return move, Grounds(how="by your function", doubt=next(doubts, ""))

    found: dict[str, Opponent | None] = {}
    if own:
        found[getattr(own, "_opponent", f"Your function {brief(own)}")] = yours
    if analyst.graph:
        found["Perfect"] = partial(best, 0)
    else:
        found |= {f"Thinks for {count(s, 'second')}": partial(best, s) for s in (1, 5)}
    found |= {f"Looks {count(d, 'move')} ahead": partial(looking, d) for d in (1, 2, 3, 4)}
    return found | {"Monte Carlo": by_playouts, "Random": at_random, "Another person": None}
