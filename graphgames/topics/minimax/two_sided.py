"""Running a search in max and min."""

import warnings
from collections.abc import Callable
from fractions import Fraction
from math import inf
from typing import Any

from graphgames.animation.story import terms
from graphgames.games.referee import Referee
from graphgames.games.sided import Sided
from graphgames.inputs.kinds import Case
from graphgames.inputs.kinds.games import DEEPEST_LOOK
from graphgames.support.errors import InputError, RatingWarning
from graphgames.support.progress import reported
from graphgames.support.recursion import room_for
from graphgames.support.text import count
from graphgames.topics.minimax.ratings import Choice


def run_look_ahead(plain: Callable[..., Any], rules: Referee, depth: float, *args: Any) -> Choice:
    """Call a plain search of either style with these arguments, and return its Choice."""
    try:
        with (
            room_for(2 * DEEPEST_LOOK),
            reported(plain, lambda _: count(rules.leaves, "leaf", "leaves")),
        ):
            move, worth = plain(*args)
    except RecursionError:
        raise InputError(
            f"The search went over {DEEPEST_LOOK:,} moves deep in {rules.title}, so play may "
            "repeat or never end. Give a depth, or use gg.solve or gg.best_move."
        ) from None
    if move is None and abs(worth) == inf and depth and rules.game.score(rules.start) is None:
        move = rules.moves(rules.start)[0]  # all are as bad
    if doubt := rules.doubt():
        warnings.warn(doubt, RatingWarning, stacklevel=5)
    if isinstance(worth, Fraction) and isinstance(args[0], Sided):
        worth = int(worth) if worth.denominator == 1 else float(worth)
    return Choice(move, worth or 0, rules.leaves, doubt)


def is_two_sided(case: Case) -> bool:
    """Return whether this case is searched in max and min, and not by negamax."""
    if case["style"] == "negamax" and case.get("strict"):
        raise InputError('Strict cut-offs go with style="max/min". Pass that, or leave out strict.')
    has_levels = bool(getattr(case["game"], "_levels", ()))
    is_implied = has_levels or bool(case.get("strict")) or terms.current().has_max_and_min
    return case["style"] == "max/min" if case["style"] else is_implied
