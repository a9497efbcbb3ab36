"""Expectimax has one value. A search by chance is held only to games in which the best is plain."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import islice
from math import isclose
from typing import Any

from graphgames.checking.answers import is_number, part, require, unexpected
from graphgames.checking.canvas import Canvas
from graphgames.games.game_tree import GameTree, Path
from graphgames.games.sampling import sampled
from graphgames.games.sided import Sided
from graphgames.inputs.kinds import Case
from graphgames.inputs.small_games import nested_lists
from graphgames.story.views.sided_tree import SidedView
from graphgames.support.text import brief, is_hashable
from graphgames.topics.minimax.judge import move_worths, require_a_best_move

PLAYOUTS, GAMES = 120, 50


class ChanceTree(GameTree):
    """Max and chance take turns. It has the four members, and those that `expectimax` uses."""

    def turn(self, state: Path) -> str:
        return ("max", "chance")[len(state) % 2]

    def utility(self, state: Path) -> Any:
        return self._leaves.get(state)

    def chances(self, state: Path) -> dict[int, Fraction]:
        return dict.fromkeys(self.moves(state), Fraction(1, len(self.moves(state))))


def chance_trees() -> Iterator[Case]:
    return ({"game": ChanceTree(nested)} for nested in nested_lists((2, -1, 3), True))


def _mean(game: GameTree, state: Path) -> float:
    if state in game._leaves:
        return float(game._leaves[state])
    below = [_mean(game, (*state, move)) for move in game.moves(state)]
    return sum(below) / len(below) if len(state) % 2 else max(below)


def same_mean(case: Case, expected: Any, got: Any) -> None:
    """The value alone, or with a move that is worth it."""
    pair = got if isinstance(got, tuple | list) else (part(got, "move"), part(got, "rating"))
    ways = [pair, pair[::-1]] if len(pair) == 2 else []
    if is_number(got):
        ways = [(None, got)]
    ways = [(move, value) for move, value in ways if is_number(value)]
    if not ways:
        raise unexpected(got, "the value, or the move and the value")
    right = [move for move, value in ways if isclose(value, expected.rating, abs_tol=1e-9)]
    require(
        right,
        f"It gives {brief(ways[0][1])}, but should give {brief(expected.rating)}. Max takes the "
        "highest of its children, and chance takes their mean.",
    )
    game = case["game"]
    best = [m for m in game.moves(()) if isclose(_mean(game, (m,)), expected.rating, abs_tol=1e-9)]
    is_best = is_number(got) or any(move in best for move in right)
    require(is_best, f"It chooses the move {brief(right[0])}, which is not worth that.")


def draw_chance_tree(canvas: Canvas) -> None:
    if scene := SidedView(Sided(canvas.case["game"], None, None, "chance")).still(9, 200):
        canvas.add_last_step(scene)


@cache
def plain_games() -> list[Case]:
    """Each has a winning move and a losing one, and our own search is sure of it early."""
    games = (GameTree(nested) for nested in nested_lists((1, -1), False))

    def is_plain(game: GameTree) -> bool:
        worths = move_worths({"game": game})
        if len(set(worths.values())) < 2 or len(game._leaves) > 7:
            return False
        found = (sampled(game, None, PLAYOUTS // 2, seed) for seed in range(3))
        return all(
            worths[each.move] > 0 and each.visits[each.move] > PLAYOUTS / 3 for each in found
        )

    return [{"game": game, "playouts": PLAYOUTS} for game in islice(filter(is_plain, games), GAMES)]


def a_winning_move(case: Case, expected: Any, got: Any) -> None:
    move, worths = getattr(got, "move", got), move_worths({"game": case["game"]})
    if isinstance(move, tuple) and len(move) == 2 and not (is_hashable(move) and move in worths):
        move = move[0]
    require_a_best_move(worths, move)
