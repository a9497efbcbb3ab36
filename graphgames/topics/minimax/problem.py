"""Exam problems on looking ahead in a game. The paper and its key both speak of max and min."""

from math import inf
from typing import Any

from graphgames.algorithms import minimax as lookahead
from graphgames.animation.story.game_stills import LARGEST_TREE, position_scene
from graphgames.animation.story.views.sided_tree import exactly
from graphgames.games.game_tree import GameTree
from graphgames.games.referee import Referee
from graphgames.inputs.kinds import Games
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import InputError
from graphgames.support.text import sentence
from graphgames.topics.minimax.look_ahead import how_far
from graphgames.topics.minimax.max_min_story import MaxMin, MaxMinWithCuts
from graphgames.topics.problems import (
    RULES,
    Algorithm,
    Problem,
    Run,
    commas,
    nim_in_words,
    trace_of,
)

_SHAPES = {
    "max": "max takes the highest at a triangle that points up",
    "min": "min takes the lowest at a triangle that points down",
    "chance": "a circle is worth the mean of its children, weighted by their probabilities",
}


def a_greedy_move_that_loses(minimax: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a problem on a tree whose highest leaf is a trap."""
    game = _tree(rng)
    return None if game is None else pose(Run(minimax, game, style="max/min"))


def cut_offs_at_both_levels(algorithm: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a problem in which both a lone leaf and a whole subtree are cut off."""
    if (game := _tree(rng)) is None:
        return None
    run = Run(algorithm, game, style="max/min")
    rated = {at.state for at in run.story.rated}
    searched = {leaf[:-1] for leaf in rated}
    skips_a_leaf = {leaf[:-1] in searched for leaf in game._leaves if leaf not in rated}
    return pose(run) if skips_a_leaf == {True, False} else None


def _tree(rng: StableRandom) -> GameTree | None:
    """Draw a tree whose highest leaf is a trap, and of whose 12 leaves alpha-beta rates 7 or 9."""
    game = Games().random(rng, {})
    rules = Referee(game)
    move, _ = lookahead.alphabeta(rules, rules.start, inf, rules.rating, (-inf, inf))
    greedy, *_ = max(game._leaves, key=game._leaves.__getitem__)
    return game if greedy != move and rules.leaves in (7, 9) else None


def pose(run: Run) -> Problem:
    """Word a problem on a run. The paper and its key both speak of max and min."""
    if not isinstance(run.story, MaxMin):
        run = Run(run.topic.function, **{**run.given, "style": "max/min"})
    story: MaxMin = run.story
    game, depth, root = story.game, run.case["depth"], story.root
    if not root.player:
        raise InputError("There is no move to choose here. Give a game that is not over.")
    facts, unsaid = nim_in_words(game.rules.game), ""
    if game.tree:
        if not (given := story.sided.still(depth, LARGEST_TREE)):
            raise InputError(f"A paper has room for {LARGEST_TREE} nodes. Give a smaller tree.")
        shapes = "; ".join(_SHAPES[player] for player in dict.fromkeys(game.levels))
        facts = f"Each leaf is its value to max. {sentence(shapes)}."
        rule = "Work from left to right."
    else:
        given = position_scene(story.view, game.start.state)
        unsaid = "" if facts or given else RULES
        other = "the opponent moves at random" if "chance" in game.levels else "min is the opponent"
        who = "." if game.says_whose_turn else f", and {other}."
        if run.given.get("state") is not None and not given:
            facts += f" Begin at {story.view.state_name(game.start.state)}."
        moves = commas(map(story.view.move_name, game.moves(root.at)))
        rule = f"Try the moves in order, which at first is {moves}."
        facts = f"{facts} {sentence(root.player)} is to move{who} Look {how_far(depth)}."
        facts += " Give each value for max."
        if {game.rules.game.score(at.state) for at in story.rated} <= {1, 0, -1}:
            facts += " A win is worth 1, a draw 0 and a loss −1."
    asks = {"The value of the root": story.values[root.at]}
    if root.player != "chance":
        later = game.after(root.at, run.result.move).state
        chosen = (
            story.view.state_name(later) if game.tree else story.view.move_name(run.result.move)
        )
        asks[f"What {root.player} chooses, or the first if there is a tie"] = str(chosen)
    values = {story.view.move_name(move): exactly(low) for move, (low, _) in root.ranges.items()}
    if game.tree:
        inner = sorted(story.values.keys() - {root.at}, key=lambda at: (at.level, at.state))
        values = {at.title: story.values[at] for at in inner}
    trace = None
    title, task = "Minimax", "Find the value of each node."
    if isinstance(story, MaxMinWithCuts):
        title, task = "Alpha-beta", "Search with alpha-beta, and cross out what is cut off."
        task += " Show your work."
        rule += f" Cut off as soon as α {'>' if story.is_strict else '≥'} β."
        if game.tree and not story.estimates:
            is_named = game.tree._names.keys() & game.tree._leaves.keys()
            rule += f" Write a leaf as its {'name, or else its ' if is_named else ''}value."
        values, asks, trace = {}, _leaves(story) | asks, trace_of(run)
    elif "chance" in game.levels:
        title = "Expectimax"
    return Problem(
        title,
        f"{facts} {task}".strip(),
        rule,
        given,
        run,
        asks,
        list(values),
        {"value": list(values.values())} if values else {},
        trace,
        room=0 if game.tree else 75,
        moments=("leaf", "value", "cut-off"),
        facts=facts.strip(),
        unsaid="the rating at the depth limit" if story.estimates else unsaid,
    )


def _leaves(story: MaxMin) -> dict[str, str]:
    tree = story.game.tree
    if tree is None or story.estimates:
        return {"How many leaves are rated": str(len(story.rated))}
    rated: list[Any] = [at.state for at in story.rated]
    skipped = [leaf for leaf in sorted(tree._leaves) if leaf not in rated]
    prompts = "The leaves that are rated, in order", "The leaves that are not, from the left"
    return {
        prompt: commas(tree._names.get(leaf) or exactly(tree._leaves[leaf]) for leaf in leaves)
        for prompt, leaves in zip(prompts, (rated, skipped), strict=True)
    }
