"""Judging answers about games, as `judge_graphs` does for graphs."""

from collections.abc import Mapping
from math import inf, isclose
from typing import Any

import networkx as nx

from graphgames.algorithms import minimax as lookahead
from graphgames.checking.answers import (
    each_once,
    is_number,
    items,
    part,
    require,
    same_labels,
    unexpected,
)
from graphgames.checking.cases import Case
from graphgames.games.referee import Referee
from graphgames.support.text import brief, is_hashable, listed, name

ENOUGH_TO_PRUNE = 14  # leaves
_LABELS = {True: "win", False: "lose", "winning": "win", "losing": "lose", None: "draw"}


def _worths(case: Case) -> dict[Any, float]:
    game, depth = case["game"], case.get("depth", inf) - 1
    rating = getattr(game, "rating", lambda state: 0)
    return {
        move: -lookahead.minimax(game, game.after(game.start, move), depth, rating)[1]
        for move in game.moves(game.start)
    }


def _judge_move(worths: dict[Any, float], move: Any) -> None:
    require(
        is_hashable(move) and move in worths,
        f"{brief(move)} is not a move. They are {listed(worths)}.",
    )
    best = max(worths, key=worths.__getitem__)
    require(
        worths[move] == worths[best],
        f"It chooses the move {name(move)}, which is worth {brief(worths[move])}. "
        f"The move {name(best)} is worth {brief(worths[best])}.",
    )


def move_and_rating(got: Any, worths: dict[Any, float]) -> tuple[Any, Any]:
    """By name, as a pair either way round, or a rating alone."""
    if is_number(got):
        return None, got
    if part(got, "rating") is not None:
        return part(got, "move"), part(got, "rating")
    if not isinstance(got, tuple | list) or len(got) != 2 or not any(map(is_number, got)):
        raise unexpected(got, "the rating, or the move and the rating")
    best = max(worths.values())
    is_right = is_hashable(got[0]) and worths.get(got[0]) == got[1] == best
    is_turned = not is_number(got[1]) or (got[0] == best and not is_right)
    return (got[1], got[0]) if is_turned else (got[0], got[1])


def minimax(case: Case, expected: Any, got: Any) -> None:
    move, rating = move_and_rating(got, worths := _worths(case))
    sign = " A rating is for the player to move, so each level changes its sign." * (
        rating == -expected.rating
    )
    limit = " Each level lowers the depth by one, and at 0 a state gets game.rating." * (
        expected.rating % 1 != 0 == rating % 1
    )
    require(
        isclose(rating, expected.rating),
        f"It gives the rating {brief(rating)}, "
        f"but should give {brief(expected.rating)}.{sign}{limit}",
    )
    if not is_number(got):
        _judge_move(worths, move)


def alphabeta(case: Case, expected: Any, got: Any) -> None:
    """It must also prune, in a tree with so much to prune that any order of moves finds some."""
    game = case["game"]
    leaves, scored = len(game._leaves), len(game._scored)
    minimax(case, expected, got)
    if scored == leaves >= ENOUGH_TO_PRUNE and "depth" not in case:
        backwards = Referee(game)
        backwards.moves = lambda state: list(game.moves(state))[::-1]  # type: ignore[method-assign]
        lookahead.alphabeta(backwards, game.start, inf, game.rating, (-inf, inf))
        require(
            len(set(game._leaves.values())) < leaves
            or 4 * max(expected.leaves, backwards.leaves) > 3 * leaves,
            f"Its answer is right, but it rates all {leaves} leaves, "
            f"where {expected.leaves} will do. "
            "It must cut off.",
        )


def best_move(case: Case, expected: Any, got: Any) -> None:
    """None may stand for "no winning move"."""
    move, worths = getattr(got, "move", got), _worths(case)
    if isinstance(move, tuple) and len(move) == 2 and is_hashable(move) and move not in worths:
        move = move[0]
    if move is None:
        require(
            expected.rating <= 0, f"It finds no good move, but the move {name(expected.move)} wins."
        )
    else:
        _judge_move(worths, move)


def labels_of(got: Any, states: Any) -> dict[Any, Any]:
    """A state with no label is a draw, as one that the labels never reach is."""
    got = got[0] if isinstance(got, tuple) and got else got
    if not isinstance(got, Mapping):
        raise unexpected(got, 'a dict from each state to "win", "lose" or "draw"')
    given = {state: got.get(state) for state in states}
    return {
        s: _LABELS.get(x, x) if x is None or isinstance(x, bool | str) else x
        for s, x in given.items()
    }


def solve(case: Case, expected: Any, got: Any) -> None:
    labels, given = labels_of(got, expected), got[0] if isinstance(got, tuple) else got
    left_out = [state for state in expected if state not in given and expected[state] != "draw"]
    require(
        not left_out, f"It leaves out {listed(left_out, 4)}. Label every state that play can reach."
    )
    same_labels(labels, expected, "label")


def edges_of(got: Any) -> tuple[list[Any], list[Any]]:
    wanted = "a dict from each state to a list of the states after it"
    got = nx.to_dict_of_lists(got) if isinstance(got, nx.Graph) else got
    if not isinstance(got, Mapping):
        raise unexpected(got, wanted)
    rows = {
        s: row.values() if isinstance(row, Mapping) else items(row, wanted)
        for s, row in got.items()
    }
    edges = [(state, later) for state in rows for later in rows[state]]
    return list(got), edges


def state_graph(case: Case, expected: Any, got: Any) -> None:
    states, edges = edges_of(got)
    each_once(states, expected)
    mine, right = ({f"{name(a)}→{name(b)}": None for a, b in e} for e in (edges, expected.edges))
    each_once([*mine], right)
