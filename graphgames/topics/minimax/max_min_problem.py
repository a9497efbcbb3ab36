"""Exam problems in max and min, with or without chance."""

from typing import Any

from graphgames.story.game_stills import LARGEST_TREE, position_scene
from graphgames.story.views.sided_tree import exactly
from graphgames.support.errors import InputError
from graphgames.support.text import sentence
from graphgames.topics.game_graphs.problem import RULES, nim_in_words
from graphgames.topics.minimax.look_ahead import how_far
from graphgames.topics.minimax.max_min_story import MaxMin, MaxMinWithCuts
from graphgames.worksheets.problem import Problem, Run, commas

_SHAPES = {
    "max": "max takes the highest at a triangle that points up",
    "min": "min takes the lowest at a triangle that points down",
    "chance": "a circle is worth the mean of its children, weighted by their probabilities",
}


def pose(run: Run) -> Problem:
    story: MaxMin = run.story
    game, depth, root = story.game, run.case["depth"], story.root
    if not root.player:
        raise InputError("There is no move to choose here. Give a game that is not over.")
    facts, rule, unsaid = nim_in_words(game.rules.game), "Try the moves in order.", ""
    if game.tree:
        if not (given := story.sided.still(depth, LARGEST_TREE)):
            raise InputError(f"A paper has room for {LARGEST_TREE} nodes. Give a smaller tree.")
        shapes = "; ".join(_SHAPES[player] for player in dict.fromkeys(game.levels))
        facts = f"Each leaf is its value to max. {sentence(shapes)}."
        rule = "Work from left to right."
    else:
        given = position_scene(story.view, game.start.state)
        unsaid = "" if facts or given else RULES
        other = "moves at random" if "chance" in game.levels else "is the other player"
        who = "." if game.says_whose_turn else f", and the opponent {other}."
        facts = f"{facts} {sentence(root.player)} is to move{who} Look {how_far(depth)}."
    asks = {"The value of the root": story.values[root.at]}
    if root.player != "chance":
        later = game.after(root.at, run.result.move).state
        chosen = story.view.state_name(later) if game.tree else run.result.move
        asks[f"What {root.player} chooses, or the first if there is a tie"] = str(chosen)
    inner = sorted(
        (at for at in story.values if game.tree and at != root.at),
        key=lambda at: (at.level, at.state),
    )
    title, task = "Minimax", "Find the value of each node."
    if isinstance(story, MaxMinWithCuts):
        title, task = "Alpha-beta", "Search with alpha-beta, and cross out what is cut off."
        rule += f" Cut off as soon as α {'>' if story.is_strict else '≥'} β."
        inner, asks = [], _leaves(story) | asks
    elif "chance" in game.levels:
        title = "Expectimax"
    return Problem(
        title,
        f"{facts} {task}".strip(),
        rule,
        given,
        run.scene,
        asks,
        [at.title for at in inner],
        {"value": [story.values[at] for at in inner]} if inner else {},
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
