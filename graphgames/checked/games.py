"""The algorithms on games."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from numbers import Real
from typing import Any

import networkx as nx

from graphgames.algorithms import game_graphs
from graphgames.algorithms import minimax as lookahead
from graphgames.checked import runs
from graphgames.games import engine
from graphgames.games.enumerate_states import Lister
from graphgames.games.referee import Referee
from graphgames.games.solution import Solution
from graphgames.support.errors import InputError, RatingWarning, whole
from graphgames.support.progress import reported
from graphgames.support.recursion import room_for
from graphgames.support.text import count

DEEPEST_LOOK = 2_000
Rating = Callable[[Any], float] | None


@dataclass(frozen=True)
class Choice:
    """A move, its worth to the player who makes it, and how many leaves were rated to find it."""

    move: Any
    rating: float
    leaves: int
    _doubt: str = field(default="", repr=False, compare=False)


def moves_of(game: object) -> game_graphs.Moves:
    with reported(game_graphs.state_graph, lambda v: count(len(v["graph"]), "state")):
        return game_graphs.state_graph(Lister(game))


@runs(game_graphs.state_graph)
def state_graph(game: object) -> "nx.DiGraph[Any]":
    """The states that play can reach, and the moves between them. Each edge has its "move"."""
    moves = moves_of(game)
    graph: nx.DiGraph[Any] = nx.DiGraph()
    graph.add_nodes_from(moves)
    for state, exits in moves.items():
        graph.add_edges_from((state, later, {"move": move}) for move, later in exits.items())
    return graph


@runs(game_graphs.solve)
def solve(game: object) -> Solution:
    """Whether each reachable state is a "win", "lose" or "draw" for the player to move."""
    moves = moves_of(game)
    with reported(
        game_graphs.solve, lambda v: f"{len(v['label']):,} of {len(moves):,} states labelled"
    ):
        return Solution(moves, *game_graphs.solve(Referee(game), moves))


@runs(lookahead.minimax)
def minimax(
    game: object, depth: int | None = None, *, state: Any = None, rating: Rating = None
) -> Choice:
    """The best move from `state`, looking `depth` moves ahead, or to the end.

    At the depth limit, `rating(state)` or else the game's own rating estimates a state's worth to
    the player to move.
    """
    return _look_ahead(lookahead.minimax, Referee(game, state, rating), depth)


@runs(lookahead.alphabeta)
def alphabeta(
    game: object, depth: int | None = None, *, state: Any = None, rating: Rating = None
) -> Choice:
    """The move and the rating that `minimax` gives, from fewer leaves."""
    return _look_ahead(lookahead.alphabeta, Referee(game, state, rating), depth, (-inf, inf))


def depth_limit(depth: object) -> float:
    return inf if depth is None else whole(depth, "depth", 0, DEEPEST_LOOK)


def _look_ahead(
    plain: Callable[..., lookahead.Rated], game: Referee, depth: int | None, *window: Any
) -> Choice:
    limit = depth_limit(depth)
    try:
        with (
            room_for(DEEPEST_LOOK),
            reported(plain, lambda _: count(game.leaves, "leaf", "leaves")),
        ):
            move, rating = plain(game, game.start, limit, game.rating, *window)
    except RecursionError:
        raise InputError(
            f"{plain.__name__} went over {DEEPEST_LOOK:,} moves deep in {game.title}, so play may "
            "repeat or never end. Give a depth, or use gg.solve or gg.best_move."
        ) from None
    if rating == -inf and limit and game.game.score(game.start) is None:  # all are as bad
        move = game.moves(game.start)[0]
    if doubt := game.doubt():
        warnings.warn(doubt, RatingWarning, stacklevel=3)
    return Choice(move, rating or 0, game.leaves, doubt)


@runs(engine.best_move)
def best_move(game: object, *, state: Any = None, seconds: float | None = 1) -> engine.Advice:
    """The best move that can be found in the time. With `seconds=None` it runs until exact."""
    if seconds is not None and not (isinstance(seconds, Real) and float(seconds) > 0):
        raise InputError(f"seconds is {seconds!r}. Give a number above 0, or None for no limit.")
    referee = Referee(game, state)
    advice = engine.best_move(referee, seconds)
    if not advice.exact and (doubt := referee.doubt()):
        warnings.warn(doubt, RatingWarning, stacklevel=2)
    return advice
