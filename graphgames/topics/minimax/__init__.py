"""Looking ahead in a game: minimax and alpha-beta."""

from math import inf
from operator import ge, gt
from typing import Any

from graphgames.algorithms import max_min, max_min_cuts
from graphgames.algorithms import minimax as lookahead
from graphgames.animation.story.topic import Exam, StudentVersion, Variant, declare
from graphgames.games.referee import Referee
from graphgames.games.sided import Sided
from graphgames.inputs import kinds
from graphgames.inputs.kinds import Depth, Games, Kind, RatingOf, StateOf, Switch
from graphgames.topics.minimax import judge, problem
from graphgames.topics.minimax.max_min_story import MaxMin, MaxMinWithCuts
from graphgames.topics.minimax.own_story import StudentLookAhead
from graphgames.topics.minimax.ratings import Choice, Rating
from graphgames.topics.minimax.story import AlphaBeta, Minimax
from graphgames.topics.minimax.two_sided import is_two_sided, run_look_ahead

LOOK_AHEAD_INPUTS = {
    "game": Games(),
    "depth": Depth(default=None),
    "state": StateOf("game", default=None, is_keyword=True),
    "rating": RatingOf("game", default=None, is_keyword=True),
}
_STYLE = kinds.Choice(("negamax", "max/min"), default=None, is_keyword=True)
_INPUTS = {**LOOK_AHEAD_INPUTS, "style": _STYLE}


@declare(
    lookahead.minimax,
    inputs=_INPUTS,
    story=Minimax,
    judge=judge.MINIMAX,
    exam=Exam(problem.a_greedy_move_that_loses, problem.pose),
    student=StudentVersion(picture=StudentLookAhead),
    variants=[Variant(is_two_sided, max_min.value, MaxMin)],
    example="gg.GameTree([[6, 8], [6, 1], [4, 9]]), (), 2, None",
    progress=None,
)
def minimax(game: Any, depth: float, state: Any, rating: Rating, style: str | None) -> Choice:
    """Return the best move from `state`, looking `depth` moves ahead, or to the end.

    At the depth limit, `rating(state)` or else the game's own rating estimates a state's worth to
    the player to move. With `style="max/min"`, or a tree with levels, the result is for MAX.
    """
    if is_two_sided({"game": game, "style": style}):
        sided = Sided(game, state, rating)
        return run_look_ahead(max_min.value, sided.rules, depth, sided, sided.start, depth)
    rules = Referee(game, state, rating)
    return run_look_ahead(lookahead.minimax, rules, depth, rules, rules.start, depth, rules.rating)


@declare(
    lookahead.alphabeta,
    inputs={**_INPUTS, "strict": Switch(default=False, is_keyword=True)},
    story=AlphaBeta,
    judge=judge.ALPHABETA,
    exam=Exam(problem.cut_offs_at_both_levels, problem.pose),
    student=StudentVersion(
        parameters={
            "window": Kind(default=(-inf, inf), is_keyword=True),
            "alpha": Kind(default=-inf, is_keyword=True, other_name="α"),
            "beta": Kind(default=inf, is_keyword=True, other_name="β"),
        },
        picture=StudentLookAhead,
    ),
    variants=[Variant(is_two_sided, max_min_cuts.value, MaxMinWithCuts)],
    example="gg.GameTree([[6, 8], [6, 1], [4, 9]]), (), 2, None, (-inf, inf)",
    progress=None,
)
def alphabeta(
    game: Any, depth: float, state: Any, rating: Rating, style: str | None, strict: bool
) -> Choice:
    """Return the move and the rating that `minimax` gives, but look at fewer leaves."""
    if is_two_sided({"game": game, "style": style, "strict": strict}):
        sided = Sided(game, state, rating)
        two_sided = sided, sided.start, depth, -inf, inf, gt if strict else ge
        return run_look_ahead(max_min_cuts.value, sided.rules, depth, *two_sided)
    rules = Referee(game, state, rating)
    negamax = rules, rules.start, depth, rules.rating, (-inf, inf)
    return run_look_ahead(lookahead.alphabeta, rules, depth, *negamax)
