"""Judging a look-ahead, for which any move of the best rating will do, and so will that rating."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from math import inf, isclose
from typing import Any

from graphgames.algorithms.minimax import minimax
from graphgames.animation.drawing.scene import LegendEntry
from graphgames.animation.story.game_views import GameTreeView, TreeView, view_of
from graphgames.animation.story.judge import (
    Answer,
    AnswerForm,
    Cases,
    Judge,
    Method,
    Requirement,
    Work,
)
from graphgames.games.game_tree import GameTree, Path
from graphgames.games.referee import Referee
from graphgames.inputs.kinds import Case
from graphgames.inputs.kinds.games import nested_lists
from graphgames.student_code.checking.answers import Canvas, a_number, require
from graphgames.student_code.checking.board_fillers import for_min, tree_fillers
from graphgames.support.text import brief, is_hashable, listed, name, signed
from graphgames.topics.minimax import tic_tac_toe


class RatedTree(GameTree):
    """A GameTree with a rating for each inner state, which notes the leaves that are scored."""

    def __init__(self, tree: Any) -> None:
        super().__init__(tree)
        self.scored: set[Path] = set()

    def score(self, state: Path) -> Any:
        if state in self._leaves:
            self.scored.add(state)
        return super().score(state)

    def rating(self, state: Path) -> float:
        return ((sum(move * (i + 3) for i, move in enumerate(state)) + 2) % 7 - 3) / 10

    def __copy__(self) -> "RatedTree":
        """Make a copy in which no leaf has been scored yet."""
        fresh = object.__new__(RatedTree)
        vars(fresh).update(vars(self), scored=set())
        return fresh


def _rated_trees() -> Iterator[Case]:
    for number, nested in enumerate(nested_lists((2, -1, 3), has_other_values=True)):
        yield {"game": RatedTree(nested)}
        yield {"game": RatedTree(nested), "depth": 1 + number % 3}
    rng = random.Random(0)
    for _ in range(60):  # three levels of two, which is all that some code can take
        a, b, c, d, e, f, g, h = rng.sample(range(-9, 10), 8)
        yield {"game": RatedTree([[[a, b], [c, d]], [[e, f], [g, h]]])}


class Race:
    """A game in which the players take turns to move a counter on by one, two or three squares.

    Many lines of play lead to each square, which tests a table of the states seen so far.
    """

    start = 0

    def __init__(self, worths: list[int]) -> None:
        self.worths = worths  # of each square, to the player to move; the last three end the game

    def moves(self, state: int) -> list[int]:
        return [2, 1, 3] if self.score(state) is None else []

    def after(self, state: int, move: int) -> int:
        return state + move

    def score(self, state: int) -> int | None:
        return self.worths[state] if state >= len(self.worths) - 3 else None

    def rating(self, state: int) -> float:
        return self.worths[state] / 100

    def __repr__(self) -> str:
        return f"Race({self.worths})"


def _hard_games() -> Iterator[Case]:
    for far in (-5_000, 5_000):  # beyond a number that was meant to stand for infinity
        yield {"game": RatedTree([[far, far + 1], [far + 2]])}
    rng = random.Random(0)
    for number in range(120):
        worths = rng.sample(range(-20, 21), 8 + number % 7)
        if number < 40:
            yield {"game": Race(worths[:10])}
        else:
            yield {"game": Race(worths), "depth": 3 + number % 3}


def move_worths(case: Case) -> dict[Any, float]:
    game, depth = case["game"], case.get("depth", inf) - 1
    rating = getattr(game, "rating", lambda state: 0)
    return {
        move: -minimax(game, game.after(game.start, move), depth, rating)[1]
        for move in game.moves(game.start)
    }


def require_a_best_move(worths: dict[Any, float], move: Any) -> None:
    is_move = is_hashable(move) and move in worths
    require(is_move, f"{brief(move)} is not a move. They are {listed(worths)}.")
    best = max(worths, key=worths.__getitem__)
    require(
        isclose(worths[move], worths[best], abs_tol=1e-9),
        f"It chooses the move {name(move)}, which is worth {brief(worths[move])}. "
        f"The move {name(best)} is worth {brief(worths[best])}.",
    )


def _test_a_rating(_case: Case, expected: Any, rating: Any) -> None:
    complaint = f"It gives the rating {brief(rating)}, but should give {brief(expected.rating)}."
    if rating == -expected.rating:
        complaint += " A rating is for the player to move, so each level changes its sign."
    if expected.rating % 1 != 0 and rating % 1 == 0:
        complaint += " Each level lowers the depth by one, and at 0 a state gets game.rating."
    require(isclose(rating, expected.rating), complaint)


def a_move(got: Any, case: Case) -> Any:
    """Read something of the same sort as the game's moves, or None."""
    moves = case["game"].moves(case["game"].start)
    if got is not None and not any(type(got) is type(move) for move in moves):
        raise ValueError
    return got


def draw_move(canvas: Canvas) -> None:
    rules, view = Referee(canvas.case["game"]), view_of(canvas.case["game"])
    depth = canvas.case.get("depth", 9 if isinstance(view, TreeView) else 1)
    tree = GameTreeView(canvas.log, view, view.unfold(rules, depth, 200) or [])
    for *_, state in tree.nodes:
        is_at_limit = "depth" in canvas.case and isinstance(state, tuple) and len(state) == depth
        if is_at_limit and rules.score(state) is None:
            tree.note(state).write(signed(rules.rating(state)))
    canvas.panels, canvas.legend = [tree.panel()], [LegendEntry("bud", "chosen", "the move")]
    for parent, move, state in tree.nodes if "move" in canvas.parts else ():
        if parent == 0 and move == canvas.parts["move"]:
            tree.node(state).mark("chosen")


def _trees_to_prune() -> Iterator[list[Case]]:
    """Yield trees that can be pruned only at MIN's nodes, and trees that can be only at MAX's.

    Of each sort, the first can be pruned in almost any order of moves, the second only from the
    right, and the third only from the left. The last pair is for code that takes eight leaves.
    """
    trees = []
    for sign, order in product((1, -1), ((3, 1, 5, 2, 4), (1, 2, 3, 4, 5), (5, 4, 3, 2, 1))):
        tree = [[[[sign * (10 * group + leaf)]] for leaf in (2, 1, 3)] for group in order]
        trees.append(tree if sign > 0 else [tree])
    yield [{"game": RatedTree(tree)} for tree in trees]
    small = [[[7, 8], [5, 6]], [[1, 2], [3, 4]]], [[[1, 2], [3, 4]], [[7, 8], [5, 6]]]
    yield [{"game": RatedTree(tree)} for tree in small]


def _cuts_off(*works: Work) -> bool:
    """Return whether the code skips leaves. Plain lists cannot show that, so compare the work."""
    games = [work.case["game"] for work in (works[::3] if len(works) > 2 else works)]
    if all(game.scored for game in games):
        return all(len(game.scored) < len(game._leaves) for game in games)
    pairs = [sorted(work.lines for work in pair) for pair in (works[1:3], works[4:6])]
    return len(works) > 2 and all(less < 0.8 * more for less, more in pairs)


MOVE = AnswerForm(
    "move",
    "a best move",
    lambda _, expected: expected.move,
    lambda case, _, move: require_a_best_move(move_worths(case), move),
    a_move,
)
RATING = AnswerForm("rating", "the rating", lambda _, best: best.rating, _test_a_rating, a_number)
_REQUIREMENTS = [
    Requirement("Finds what the position is worth, with best play"),
    Requirement("Stops at the depth limit", 0.2, lambda case, _: "depth" in case),
    Requirement("Handles very large scores", 0.1, lambda _, best: abs(best.rating) > 999),
]
MINIMAX = Judge(
    _REQUIREMENTS,
    Answer([RATING, MOVE], draw_move, is_unique=False),
    Cases(
        usual=_rated_trees,
        hard=_hard_games,
        rare=lambda _: (
            {"game": for_min(case["game"])} for case in islice(_rated_trees(), 0, None, 6)
        ),
        fillers=lambda: tree_fillers("game", RatedTree),
    ),
    alternatives=[tic_tac_toe.ON_ITS_OWN_BOARD],
)
_PRUNES = Method(
    _trees_to_prune,
    _cuts_off,
    "Its answers are right, but it evaluates leaves that cannot matter. It must prune, both at "
    "MAX's nodes and at MIN's.",
)
ALPHABETA = replace(
    MINIMAX,
    requirements=[*_REQUIREMENTS, Requirement("Prunes", 0.35, method=_PRUNES)],
    alternatives=[tic_tac_toe.WITH_PRUNING],
)
