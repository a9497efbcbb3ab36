"""Chance in the game, and chance in the search."""

from typing import Any

from graphgames.algorithms import max_min
from graphgames.algorithms import monte_carlo as by_playouts
from graphgames.animation.story.topic import Exam, declare
from graphgames.games.engine import sampled
from graphgames.games.sided import Sided
from graphgames.inputs.kinds import Games, Number, StateOf
from graphgames.topics.chance import judge, problem
from graphgames.topics.chance.story import MonteCarlo
from graphgames.topics.minimax import LOOK_AHEAD_INPUTS
from graphgames.topics.minimax.max_min_story import Expectimax
from graphgames.topics.minimax.problem import pose
from graphgames.topics.minimax.two_sided import run_look_ahead

MAX_PLAYOUTS = 1_000_000  # each keeps a node


@declare(
    max_min.expectimax,
    inputs=LOOK_AHEAD_INPUTS,
    story=Expectimax,
    judge=judge.EXPECTIMAX,
    exam=Exam(problem.a_gamble_that_pays, pose),
    example="from graphgames.games.sided import Position, Sided\n"
    'Sided(gg.Nim(3), None, None, against="chance"), Position(3, level=0), 3',
    progress=None,
)
def expectimax(game: Any, depth: float, state: Any, rating: Any) -> Any:
    """Return the move with the best expected value, looking `depth` levels ahead, or to the end.

    A tree's levels, or a game's `turn(state)`, say where chance moves. In any other game, the
    opponent moves at random.

    >>> from graphgames import GameTree
    >>> expectimax(GameTree("A(B(0.5:0, 0.5:10), 4)", levels="max chance"))
    Choice(move=0, rating=5, leaves=3)
    """
    sided = Sided(game, state, rating, against="chance")
    return run_look_ahead(max_min.expectimax, sided.rules, depth, sided, sided.start, depth)


@declare(
    by_playouts.monte_carlo,
    inputs={
        "game": Games(),
        "state": StateOf("game", default=None, is_keyword=True),
        "playouts": Number(1, MAX_PLAYOUTS, is_deep=False, default=1000, is_keyword=True),
        "seed": Number(0, 2**64, is_deep=False, default=0, is_keyword=True),
    },
    story=MonteCarlo,
    judge=judge.MONTE_CARLO,
    exam=Exam(problem.the_bonus_decides, problem.pose_next_playout),
    example="gg.Nim(7), 7, 1000, 0",
    progress=lambda v: f"{v['root'].visits:,} of {v['playouts']:,} playouts",
)
def monte_carlo(game: Any, state: Any, playouts: int, seed: int) -> Any:
    """Choose a move by Monte Carlo tree search. The same seed gives the same result.

    >>> from graphgames import Nim
    >>> monte_carlo(Nim(7)).move
    2
    """
    return sampled(game, state, playouts, seed)
