"""Exam problems on a game tree in which the move towards the highest leaf loses."""

from math import inf
from typing import Any

from graphgames.algorithms.minimax import alphabeta
from graphgames.games.game_tree import GameTree
from graphgames.games.referee import Referee
from graphgames.inputs.kinds import Games
from graphgames.inputs.random_inputs import Dice
from graphgames.player.animate import told
from graphgames.story.game_stills import game_scene
from graphgames.support.text import signed
from graphgames.worksheets.problem import Algorithm, Problem, commas

_SIDES = (
    "Each leaf is the score for red, who starts and wants it high. Blue wants it low. "
    "So red is max, and blue is min."
)
_IN_ORDER = "Try the moves from left to right."
_TOLD = ("leaf", "rating", "cut-off")


def work_up_the_tree(minimax: Algorithm, dice: Dice) -> Problem | None:
    if (game := _tree(dice)) is None:
        return None
    story, leaf = told(minimax, game), game._leaves
    lower = {(i, j): max(leaf[i, j, 0], leaf[i, j, 1]) for i in range(3) for j in range(2)}
    worths = {(i,): min(lower[i, 0], lower[i, 1]) for i in range(3)} | lower
    return Problem(
        "Minimax",
        f"{_SIDES} Work minimax up the tree.",
        _IN_ORDER,
        game_scene(game),
        story.twin.scene,  # max and min, in which a leaf is as on the paper
        _choice(game, story.outcome.result),
        [game._name(state) for state in worths],
        {"worth to red": [signed(worth) for worth in worths.values()]},
        room=0,
        moments=_TOLD,
    )


def cut_offs_at_both_levels(algorithm: Algorithm, dice: Dice) -> Problem | None:
    if (game := _tree(dice)) is None:
        return None
    story = told(algorithm, game)
    ends = dict(zip(story.states, story.tree.resting, strict=True))
    if {len(state) for state in ends if ends[state] == "pruned"} != {2, 3}:
        return None
    rated = (signed(score) for state, score in game._leaves.items() if ends[state] == "done")
    return Problem(
        "Alpha-beta",
        f"{_SIDES} Search with alpha-beta, and cross out each branch that is cut off.",
        f"{_IN_ORDER} Cut off as soon as α ≥ β.",
        game_scene(game),
        story.twin.scene,
        {
            "The leaves that are rated, in order": commas(rated),
            **_choice(game, story.outcome.result),
        },
        room=0,
        moments=_TOLD,
    )


def _tree(dice: Dice) -> GameTree | None:
    """Of whose twelve leaves alpha-beta rates seven or nine."""
    game = Games().random(dice, {})
    rules = Referee(game)
    move, _ = alphabeta(rules, rules.start, inf, rules.rating, (-inf, inf))
    greedy, *_ = max(game._leaves, key=game._leaves.__getitem__)
    return game if greedy != move and rules.leaves in (7, 9) else None


def _choice(game: GameTree, choice: Any) -> dict[str, str]:
    chosen = f"{game._name((choice.move,))}, worth {signed(choice.rating)}"
    return {"The node that red moves to, and its worth to red": chosen}
