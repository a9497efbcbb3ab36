"""Any move of the best rating will do, and so will that rating alone."""

import random
from collections.abc import Iterator
from math import inf, isclose
from typing import Any

from graphgames.algorithms.minimax import alphabeta, minimax
from graphgames.checking.answers import is_number, part, require, unexpected
from graphgames.checking.canvas import Canvas
from graphgames.drawing.scene import Meaning
from graphgames.games.game_tree import GameTree, Path
from graphgames.games.referee import Referee
from graphgames.inputs.kinds import Case
from graphgames.inputs.small_games import nested_lists
from graphgames.story.views.game import TreeView, view_of
from graphgames.story.views.game_tree import GameTreeView
from graphgames.support.text import brief, is_hashable, listed, name, signed

ENOUGH_TO_PRUNE = 14  # leaves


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
        """With no leaf scored yet."""
        fresh = object.__new__(RatedTree)
        vars(fresh).update(vars(self), scored=set())
        return fresh


def rated_trees() -> Iterator[Case]:
    for number, nested in enumerate(nested_lists((2, -1, 3), has_other_values=True)):
        yield {"game": RatedTree(nested)}
        yield {"game": RatedTree(nested), "depth": 1 + number % 3}
    dice = random.Random(0)
    for _ in range(60):  # three levels of two, which is all that some code can take
        a, b, c, d, e, f, g, h = dice.sample(range(-9, 10), 8)
        yield {"game": RatedTree([[[a, b], [c, d]], [[e, f], [g, h]]])}
    for far in (-5_000, 5_000):  # beyond a number that was meant to stand for infinity
        yield {"game": RatedTree([[far, far + 1], [far + 2]])}


def same_rating(case: Case, expected: Any, got: Any) -> None:
    move, rating = _move_and_rating(got, worths := move_worths(case))
    complaint = f"It gives the rating {brief(rating)}, but should give {brief(expected.rating)}."
    if rating == -expected.rating:
        complaint += " A rating is for the player to move, so each level changes its sign."
    if expected.rating % 1 != 0 and rating % 1 == 0:
        complaint += " Each level lowers the depth by one, and at 0 a state gets game.rating."
    require(isclose(rating, expected.rating), complaint)
    if not is_number(got):
        require_a_best_move(worths, move)


def same_rating_with_cut_offs(case: Case, expected: Any, got: Any) -> None:
    """It must prune, in a tree with so much to prune that any order of moves finds some."""
    game = case["game"]
    leaves, scored = len(game._leaves), len(game.scored)
    same_rating(case, expected, got)
    is_big_enough = leaves >= getattr(game, "enough_to_prune", ENOUGH_TO_PRUNE)
    if scored == leaves and is_big_enough and "depth" not in case:
        backwards = Referee(game)
        backwards.moves = lambda state: list(game.moves(state))[::-1]  # type: ignore[method-assign]
        alphabeta(backwards, game.start, inf, game.rating, (-inf, inf))
        has_ties = len(set(game._leaves.values())) < leaves
        require(
            has_ties or 4 * max(expected.leaves, backwards.leaves) > 3 * leaves,
            f"Its answer is right, but it rates all {leaves} leaves, where {expected.leaves} will "
            "do. It must cut off.",
        )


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
        worths[move] == worths[best],
        f"It chooses the move {name(move)}, which is worth {brief(worths[move])}. "
        f"The move {name(best)} is worth {brief(worths[best])}.",
    )


def draw_move(canvas: Canvas, may_be_bare: bool = False) -> None:
    """With `may_be_bare`, an answer that has no parts is the move itself."""
    rules, view = Referee(canvas.case["game"]), view_of(canvas.case["game"])
    depth = canvas.case.get("depth", 9 if isinstance(view, TreeView) else 1)
    tree = GameTreeView(canvas.log, view, view.unfold(rules, depth, 200) or [])
    for *_, state in tree.nodes:
        is_at_limit = "depth" in canvas.case and isinstance(state, tuple) and len(state) == depth
        if is_at_limit and rules.score(state) is None:
            tree.note(state).write(signed(rules.rating(state)))
    canvas.panels, canvas.legend = [tree.panel()], [Meaning("bud", "chosen", "the move")]
    if canvas.has_answer:
        answer = canvas.answer
        first = answer[0] if isinstance(answer, tuple) and answer else None
        chosen = getattr(answer, "move", first)
        if chosen is None and may_be_bare:
            chosen = answer
        for parent, move, state in tree.nodes:
            if parent == 0 and move == chosen:
                tree.node(state).mark("chosen")


def _move_and_rating(got: Any, worths: dict[Any, float]) -> tuple[Any, Any]:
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
