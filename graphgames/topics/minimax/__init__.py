"""Looking ahead in a game: minimax and alpha-beta."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

from graphgames.algorithms import minimax as lookahead
from graphgames.animation.story.topic import declare
from graphgames.games.referee import Referee
from graphgames.inputs import kinds
from graphgames.inputs.kinds import Depth, Games, Kind, RatingOf, StateOf, Switch
from graphgames.topics.minimax import judge, problem, two_sided
from graphgames.topics.minimax.alpha_beta_story import AlphaBeta
from graphgames.topics.minimax.own_story import OwnLookAhead
from graphgames.topics.minimax.ratings import Choice, Rating
from graphgames.topics.minimax.story import Minimax
from graphgames.topics.minimax.two_sided import looked_ahead


def _look_ahead(
    plain: Callable[..., lookahead.Rated],
    *window: lookahead.Window,
    game: object,
    depth: float,
    state: Any,
    rating: Rating,
) -> Choice:
    rules = Referee(game, state, rating)
    return looked_ahead(plain, rules, depth, rules, rules.start, depth, rules.rating, *window)


LOOK_AHEAD_INPUTS = {
    "game": Games(),
    "depth": Depth(default=None),
    "state": StateOf("game", default=None, is_keyword=True),
    "rating": RatingOf("game", default=None, is_keyword=True),
}
_STYLE = kinds.Choice(("negamax", "max/min"), default=None, is_keyword=True)
_INPUTS = {**LOOK_AHEAD_INPUTS, "style": _STYLE}

minimax = declare(
    lookahead.minimax,
    example="gg.GameTree([[6, 8], [6, 1], [4, 9]]), (), 2, None",
    about="""The best move from `state`, looking `depth` moves ahead, or to the end.

    At the depth limit, `rating(state)` or else the game's own rating estimates a state's worth to
    the player to move. With `style="max/min"`, or a tree with levels, the result is for MAX.
    """,
    inputs=_INPUTS,
    run=partial(_look_ahead, lookahead.minimax),
    progress=None,
    story=Minimax,
    variants=[two_sided.MINIMAX],
    own_story=OwnLookAhead,
    judge=judge.MINIMAX,
    problem=problem.a_greedy_move_that_loses,
    pose=problem.pose,
)

alphabeta = declare(
    lookahead.alphabeta,
    example="gg.GameTree([[6, 8], [6, 1], [4, 9]]), (), 2, None, (-inf, inf)",
    about="The move and the rating that `minimax` gives, from fewer leaves.",
    inputs={**_INPUTS, "strict": Switch(default=False, is_keyword=True)},
    run=partial(_look_ahead, lookahead.alphabeta, (-inf, inf)),
    progress=None,
    story=AlphaBeta,
    variants=[two_sided.ALPHA_BETA],
    other_parameters={
        "window": Kind(default=(-inf, inf), is_keyword=True),
        "alpha": Kind(default=-inf, is_keyword=True, other_name="α"),
        "beta": Kind(default=inf, is_keyword=True, other_name="β"),
    },
    own_story=OwnLookAhead,
    judge=judge.ALPHABETA,
    problem=problem.cut_offs_at_both_levels,
    pose=problem.pose,
)
