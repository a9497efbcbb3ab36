"""Exam problems on looking ahead in a game."""

from dataclasses import replace
from math import inf
from typing import Any

from graphgames.algorithms.minimax import alphabeta
from graphgames.drawing.scene import Scene
from graphgames.games.game_tree import GameTree
from graphgames.games.referee import Referee
from graphgames.inputs.kinds import Games
from graphgames.inputs.random_inputs import Dice
from graphgames.story import terms
from graphgames.story.game_stills import LARGEST_TREE, position_scene
from graphgames.story.step_log import StepLog
from graphgames.story.views.game import view_of
from graphgames.story.views.game_tree import GameTreeView
from graphgames.support.errors import InputError
from graphgames.support.text import sentence, signed
from graphgames.topics.game_graphs.problem import RULES, nim_in_words
from graphgames.topics.minimax import max_min_problem
from graphgames.topics.minimax.look_ahead import how_far
from graphgames.topics.minimax.max_min_story import MaxMin
from graphgames.worksheets.problem import Algorithm, Problem, Run, commas

_SIDES = (
    "Each leaf is the score for red, who starts and wants it high. Blue wants it low. "
    "So red is max, and blue is min."
)
_IN_ORDER = "Try the moves from left to right."
_TOLD = ("leaf", "rating", "cut-off")


def work_up_the_tree(minimax: Algorithm, dice: Dice) -> Problem | None:
    if (game := _tree(dice)) is None:
        return None
    return _restated(pose_minimax(Run(minimax, game, style="negamax")), minimax, game)


def pose_minimax(run: Run) -> Problem:
    if isinstance(run.story, MaxMin):
        return max_min_problem.pose(run)
    if not _is_a_whole_tree(run):
        return _of_any_game(run, "Minimax", "Work minimax up the game's tree.", "")
    game, worths = run.given["game"], dict(run.given["game"]._leaves)
    for state in reversed(game._branches):
        below = [worths[*state, move] for move in game.moves(state)]
        worths[state] = min(below) if game._turn(state) else max(below)
    inner = list(game._branches)[1:]
    return Problem(
        "Minimax",
        f"{_SIDES} Work minimax up the tree.",
        _IN_ORDER,
        _whole_tree(game),
        run.story.twin.scene,  # max and min, in which a leaf is as on the paper
        _choice(run),
        [game._name(state) for state in inner],
        {"worth to red": [signed(worths[state]) for state in inner]} if inner else {},
        room=0,
        moments=_TOLD,
        facts=_SIDES,
        typed=_typed_choice(run),
    )


def cut_offs_at_both_levels(algorithm: Algorithm, dice: Dice) -> Problem | None:
    if (game := _tree(dice)) is None:
        return None
    run = Run(algorithm, game, style="negamax")
    pruned = {len(state) for state, end in _ends(run).items() if end == "pruned"}
    return _restated(pose_alphabeta(run), algorithm, game) if pruned == {2, 3} else None


def pose_alphabeta(run: Run) -> Problem:
    if isinstance(run.story, MaxMin):
        return max_min_problem.pose(run)
    task = "Search with alpha-beta, and cross out each branch that is cut off."
    cut = "Cut off as soon as α ≥ β."
    if not _is_a_whole_tree(run):
        return _of_any_game(run, "Alpha-beta", task, cut)
    game, ends = run.given["game"], _ends(run)
    rated = [s for s in sorted(game._leaves) if ends.get(s) in ("done", "chosen")]
    leaves = {"The leaves that are rated, in order": commas(signed(game._leaves[s]) for s in rated)}
    return Problem(
        "Alpha-beta",
        f"{_SIDES} {task}",
        f"{_IN_ORDER} {cut}",
        _whole_tree(game),
        run.story.twin.scene,
        leaves | _choice(run),
        room=0,
        moments=_TOLD,
        facts=_SIDES,
        typed=leaves | _typed_choice(run),
    )


def _restated(problem: Problem, algorithm: Algorithm, game: GameTree) -> Problem:
    if not terms.current().has_max_and_min:
        return problem
    return replace(max_min_problem.pose(Run(algorithm, game)), chosen_as=problem)


def _ends(run: Run) -> dict[Any, str]:
    return dict(zip(run.story.positions, run.story.tree.resting, strict=True))


def _is_a_whole_tree(run: Run) -> bool:
    if run.result.move is None:
        raise InputError("There is no move to choose here. Give a game that is not over.")
    is_whole = run.case["depth"] == inf and not run.given.get("state")
    return isinstance(run.given["game"], GameTree) and is_whole


def _whole_tree(game: GameTree) -> Scene:
    view = view_of(game)
    if not (nodes := view.unfold(Referee(game), inf, LARGEST_TREE)):
        raise InputError(
            f"A paper has room for a tree of {LARGEST_TREE} nodes. Give a smaller one."
        )
    panel = GameTreeView(log := StepLog(), view, nodes).panel()
    log.add_step(f"The tree has {len(nodes)} nodes. Each leaf is the score for red, who starts.")
    return log.scene("game", [panel])


def _of_any_game(run: Run, title: str, task: str, rule: str) -> Problem:
    """The tree is for the student to draw."""
    game, depth, story = run.given["game"], run.case["depth"], run.story
    facts, given = nim_in_words(game), position_scene(story.view, story.game.start)
    if given:
        facts = f"{sentence(story.view.player(story.sides[0]))} is to move."
    unsaid = "" if facts else RULES
    if story.estimates:
        unsaid = "the rating at the depth limit"
    if run.given.get("state") is not None and not given:
        facts += f" Begin at {story.view.state_name(story.game.start)}."
    facts += f" Look {how_far(depth)}."
    asks = {
        "The first of the best moves": story.view.move_name(run.result.move),
        "Its worth to the player who makes it": signed(run.result.rating),
        "How many leaves are rated": str(run.result.leaves),
    }
    moves = commas(map(story.view.move_name, story.game.moves(story.game.start)))
    order = f"Try the moves in order, which at first is {moves}. {rule}".strip()
    scene, facts = story.twin.scene, facts.strip()
    worths = {} if rule else _worth_of_each_move(run)  # after a cut-off, those are not known
    return Problem(
        title,
        f"{facts} {task}",
        order,
        given,
        scene,
        asks,
        list(worths),
        {"worth": list(worths.values())} if worths else {},
        room=75,
        moments=_TOLD,
        facts=facts,
        unsaid=unsaid,
    )


def _worth_of_each_move(run: Run) -> dict[str, str]:
    game, depth, rules = run.given["game"], run.case["depth"], run.story.game
    left, rating = None if depth == inf else depth - 1, run.case["rating"]
    worths = {}
    for move in rules.moves(rules.start):
        after = rules.after(rules.start, move)
        reply = run.topic.function(game, left, state=after, rating=rating, style="negamax")
        worths[run.story.view.move_name(move)] = signed(-reply.rating or 0)
    return worths


def _tree(dice: Dice) -> GameTree | None:
    """The move towards its highest leaf loses, and alpha-beta rates seven or nine of twelve."""
    game = Games().random(dice, {})
    rules = Referee(game)
    move, _ = alphabeta(rules, rules.start, inf, rules.rating, (-inf, inf))
    greedy, *_ = max(game._leaves, key=game._leaves.__getitem__)
    return game if greedy != move and rules.leaves in (7, 9) else None


def _choice(run: Run) -> dict[str, str]:
    node, worth = _typed_choice(run).values()
    return {"The node that red moves to, and its worth to red": f"{node}, worth {worth}"}


def _typed_choice(run: Run) -> dict[str, str]:
    return {
        "The node that red moves to": run.given["game"]._name((run.result.move,)),
        "Its worth to red": signed(run.result.rating),
    }
