"""Judging expectimax by its value, and Monte Carlo search on games whose best move is plain."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import islice
from math import isclose
from typing import Any

from graphgames.animation.story.judge import Answer, AnswerForm, Cases, Judge, Method, Requirement
from graphgames.animation.story.views.sided_tree import SidedView
from graphgames.games.engine import sampled
from graphgames.games.game_tree import GameTree, Path
from graphgames.games.sided import Sided
from graphgames.inputs.kinds import Case
from graphgames.inputs.small_games import nested_lists
from graphgames.student_code.checking.answers import Canvas, a_number, require
from graphgames.student_code.checking.board_fillers import tree_fillers
from graphgames.student_code.checking.forms import Filler, FillersOf
from graphgames.support.text import brief
from graphgames.topics.minimax.judge import MOVE, draw_move, move_worths, require_a_best_move
from graphgames.topics.minimax.ratings import Choice

PLAYOUTS, GAMES = 120, 50


class ChanceTree(GameTree):
    """A GameTree that also has the members which `expectimax` uses."""

    def __init__(self, tree: Any, *, levels: Any = "max chance") -> None:
        super().__init__(tree, levels=levels)

    def turn(self, state: Path) -> str:
        return self._player(state)

    def score(self, state: Path) -> Any:
        """Return a leaf's value for max, as any game that has `turn` does."""
        return self._leaves.get(state)

    utility = score

    def chances(self, state: Path) -> dict[int, Fraction]:
        even = Fraction(1, len(self.moves(state)))
        return {move: self._chances.get((*state, move), even) for move in self.moves(state)}


def chance_trees() -> Iterator[Case]:
    return ({"game": ChanceTree(nested)} for nested in nested_lists((2, -1, 3), True))


def _rare_trees(_examples: Sequence[Case]) -> Iterator[Case]:
    """Yield trees with unequal chances, and trees in which min has turns too."""
    rng = random.Random(0)
    for _ in range(20):
        a, b, c, d, e, f, g, h = rng.sample(range(-9, 10), 8)
        yield {"game": ChanceTree(f"A(B(0.9:{a}, 0.1:{b}), C(0.25:{c}, 0.75:{d}))")}
        yield {"game": ChanceTree([[[a, b], [c, d]], [[e, f], [g, h]]], levels="max chance min")}


def _fillers() -> Iterator[Filler]:
    def read(game: GameTree, _case: Case) -> ChanceTree:
        return ChanceTree(game._text(), levels=game._levels or "max chance")

    more: Any = {"read": read, "is_exact": False, "standing": "shown"}
    yield FillersOf("game").form("a game", lambda game: game, "game", -0.1, **more)
    yield from tree_fillers("game", ChanceTree)


def _value(game: ChanceTree, state: Path) -> Any:
    if state in game._leaves:
        return game._leaves[state]
    below = {move: _value(game, (*state, move)) for move in game.moves(state)}
    if game.turn(state) == "chance":
        return sum(chance * below[move] for move, chance in game.chances(state).items())
    return (max if game.turn(state) == "max" else min)(below.values())


def _answer(case: Case) -> Choice:
    game = case["game"]
    move = max(game.moves(()), key=lambda move: _value(game, (move,)))
    value = _value(game, (move,))
    return Choice(move, int(value) if value % 1 == 0 else float(value), len(game._leaves))


def _test_a_mean(_case: Case, expected: Any, value: Any) -> None:
    require(
        isclose(value, expected.rating, abs_tol=1e-9),
        f"It gives {brief(value)}, but should give {brief(expected.rating)}. Max takes the "
        "highest of its children, and chance takes their mean.",
    )


def _test_a_move(case: Case, _expected: Any, move: Any) -> None:
    game = case["game"]
    require_a_best_move({each: _value(game, (each,)) for each in game.moves(())}, move)


def draw_chance_tree(canvas: Canvas) -> None:
    if scene := SidedView(Sided(canvas.case["game"], None, None, "chance")).still(9, 200):
        canvas.add_last_step(scene)


@cache
def plain_games() -> list[Case]:
    """List games that have a winning move and a losing one, which our search soon tells apart."""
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


def _with_more_playouts() -> Iterator[list[Case]]:
    case = plain_games()[-1]
    yield [case, case | {"playouts": 3 * PLAYOUTS}]


EXPECTIMAX = Judge(
    [
        Requirement("Takes the best at max's nodes, and the mean at chance's"),
        Requirement(
            "Handles values below zero",
            0.15,
            lambda case, _: min(case["game"]._leaves.values()) < 0,
        ),
    ],
    Answer(
        [
            AnswerForm("rating", "the value", lambda _, best: best.rating, _test_a_mean, a_number),
            replace(MOVE, test=_test_a_move),
        ],
        draw_chance_tree,
        is_unique=False,
        reference=_answer,
    ),
    Cases(usual=chance_trees, rare=_rare_trees, fillers=_fillers),
)
_PLAYS_OUT = Method(
    _with_more_playouts,
    lambda few, many: many.lines - few.lines > PLAYOUTS,
    "Its moves are right, but it does no more work for more playouts, so it does not sample.",
)
MONTE_CARLO = Judge(
    [
        Requirement("Finds a plainly winning move"),
        Requirement("Plays games out", 0.4, method=_PLAYS_OUT),
    ],
    Answer([MOVE], draw_move, is_unique=False),
    Cases(usual=plain_games),
)
