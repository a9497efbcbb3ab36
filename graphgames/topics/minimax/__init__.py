"""Looking ahead in a game: minimax, alpha-beta, and `play`, whose Why? shows an alpha-beta."""

import inspect
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import inf
from operator import ge, gt
from typing import TYPE_CHECKING, Any

from graphgames.algorithms import max_min, max_min_cuts
from graphgames.algorithms import minimax as lookahead
from graphgames.algorithms.game_graphs import Move, State
from graphgames.animation.drawing.scene import Scene
from graphgames.animation.story import terms
from graphgames.animation.story.game_stills import LARGEST_TREE, position_scene
from graphgames.animation.story.game_views import exactly
from graphgames.animation.story.topic import Exam, StudentVersion, Variant, declare, topic_of
from graphgames.games.game_tree import GameTree
from graphgames.games.match import Analyst
from graphgames.games.referee import Referee
from graphgames.games.sided import Sided
from graphgames.inputs import kinds
from graphgames.inputs.kinds import Case, Depth, Games, Kind, RatingOf, StateOf, Switch
from graphgames.inputs.kinds.games import DEEPEST_LOOK
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import InputError, RatingWarning, warn
from graphgames.support.limits import room_for
from graphgames.support.output import reported
from graphgames.support.text import count, sentence
from graphgames.topics.minimax import judge
from graphgames.topics.minimax.look_ahead import Choice, Rating, StudentLookAhead, how_far
from graphgames.topics.minimax.max_min_story import MaxMin, MaxMinWithCuts
from graphgames.topics.minimax.story import AlphaBeta, Minimax
from graphgames.topics.problems import (
    RULES,
    Algorithm,
    Problem,
    Run,
    commas,
    nim_in_words,
    trace_of,
)


def run_look_ahead(plain: Callable[..., Any], rules: Referee, depth: float, *args: Any) -> Choice:
    """Call a plain search of either style with these arguments, and return its Choice."""
    try:
        with (
            room_for(2 * DEEPEST_LOOK),
            reported(plain, lambda _: count(rules.leaves, "leaf", "leaves")),
        ):
            move, worth = plain(*args)
    except RecursionError:
        raise InputError(
            f"The search went over {DEEPEST_LOOK:,} moves deep in {rules.title}, so play may "
            "repeat or never end. Give a depth, or use gg.solve or gg.best_move."
        ) from None
    if move is None and abs(worth) == inf and depth and rules.game.score(rules.start) is None:
        move = rules.moves(rules.start)[0]  # all are as bad
    if doubt := rules.doubt():
        warn(doubt, RatingWarning)
    if isinstance(worth, Fraction) and isinstance(args[0], Sided):
        worth = int(worth) if worth.denominator == 1 else float(worth)
    return Choice(move, worth or 0, rules.leaves, doubt)


def is_two_sided(case: Case) -> bool:
    """Return whether this case is searched in max and min, and not by negamax."""
    if case["style"] == "negamax" and case.get("strict"):
        raise InputError(
            'Strict pruning goes with style="max/min". Pass that, or leave out strict.'
        )
    has_levels = bool(getattr(case["game"], "_levels", ()))
    is_implied = has_levels or bool(case.get("strict")) or terms.current().has_max_and_min
    return case["style"] == "max/min" if case["style"] else is_implied


_SHAPES = {
    "max": "MAX takes the highest at a triangle that points up",
    "min": "MIN takes the lowest at a triangle that points down",
    "chance": "a circle is a chance node, which takes the expected value of its children",
}


def choose_minimax(minimax: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a problem on a tree whose highest leaf is a trap."""
    game = _tree(rng)
    return None if game is None else pose_look_ahead(Run(minimax, game, style="max/min"))


def choose_alphabeta(algorithm: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a problem in which both a lone leaf and a whole subtree are pruned."""
    if (game := _tree(rng)) is None:
        return None
    run = Run(algorithm, game, style="max/min")
    rated = {at.state for at in run.story.rated}
    searched = {leaf[:-1] for leaf in rated}
    skips_a_leaf = {leaf[:-1] in searched for leaf in game._leaves if leaf not in rated}
    return pose_look_ahead(run) if skips_a_leaf == {True, False} else None


def _tree(rng: StableRandom) -> GameTree | None:
    """Draw a tree whose highest leaf is a trap, and of whose 12 leaves alpha-beta rates 7 or 9."""
    game = Games().random(rng, {})
    rules = Referee(game)
    move, _ = lookahead.alphabeta(rules, rules.start, inf, rules.rating, (-inf, inf))
    greedy, *_ = max(game._leaves, key=game._leaves.__getitem__)
    return game if greedy != move and rules.leaves in (7, 9) else None


def pose_look_ahead(run: Run) -> Problem:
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
        facts = f"Each leaf is its utility for MAX. {sentence(shapes)}."
        rule = "Work from left to right."
    else:
        given = position_scene(story.view, game.start.state)
        unsaid = "" if facts or given else RULES
        other = "the opponent moves at random" if "chance" in game.levels else "MIN is the opponent"
        who = "." if game.says_whose_turn else f", and {other}."
        if run.given.get("state") is not None and not given:
            facts += f" Begin at {story.view.state_name(game.start.state)}."
        moves = commas(map(story.view.move_name, game.moves(root.at)))
        rule = f"Try the moves in order, which at first is {moves}."
        facts = f"{facts} {sentence(root.who)} is to move{who} Look {how_far(depth)}."
        facts += " Give each value for MAX."
        if {game.rules.game.score(at.state) for at in story.rated} <= {1, 0, -1}:
            facts += " A win is worth 1, a draw 0 and a loss −1."
    asks = {"The value of the root": story.values[root.at]}
    if root.player != "chance":
        move = run.result.move
        later = game.after(root.at, move).state
        chosen = story.view.state_name(later) if game.tree else story.view.move_name(move)
        asks[f"What {root.who} chooses, or the first if there is a tie"] = str(chosen)
    values = {story.view.move_name(move): exactly(low) for move, (low, _) in root.ranges.items()}
    if game.tree:
        inner = sorted(story.values.keys() - {root.at}, key=lambda at: (at.level, at.state))
        values = {at.title: story.values[at] for at in inner}
    trace = None
    title, task = "Minimax", "Find the value of each node."
    if isinstance(story, MaxMinWithCuts):
        title, task = "Alpha-beta", "Search with alpha-beta, and cross out what is pruned."
        task += " Show your work."
        rule += f" Prune as soon as α {'>' if story.is_strict else '≥'} β."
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
        unsaid="the evaluation at the depth limit" if story.estimates else unsaid,
    )


def _leaves(story: MaxMin) -> dict[str, str]:
    tree = story.game.tree
    if tree is None or story.estimates:
        return {"How many leaves are evaluated": str(len(story.rated))}
    rated: list[Any] = [at.state for at in story.rated]
    skipped = [leaf for leaf in sorted(tree._leaves) if leaf not in rated]
    prompts = "The leaves that are evaluated, in order", "The leaves that are pruned, from the left"
    return {
        prompt: commas(tree._names.get(leaf) or exactly(tree._leaves[leaf]) for leaf in leaves)
        for prompt, leaves in zip(prompts, (rated, skipped), strict=True)
    }


LOOK_AHEAD_INPUTS = {
    "game": Games(),
    "depth": Depth(default=None),
    "state": StateOf("game", default=None, is_keyword=True),
    "rating": RatingOf("game", default=None, is_keyword=True),
}
_STYLE = kinds.OneOf(("negamax", "max/min"), default=None, is_keyword=True)
_INPUTS = {**LOOK_AHEAD_INPUTS, "style": _STYLE}


@declare(
    lookahead.minimax,
    inputs=_INPUTS,
    story=Minimax,
    judge=judge.MINIMAX,
    exam=Exam(choose_minimax, pose_look_ahead),
    student=StudentVersion(picture=StudentLookAhead),
    variants=[Variant(is_two_sided, max_min.value, MaxMin)],
    example="gg.GameTree([[6, 8], [6, 1], [4, 9]]), (), 2, None",
    progress=None,
)
def minimax(game: Any, depth: float, state: Any, rating: Rating, style: str | None) -> Choice:
    """Return the best move from `state`, looking `depth` moves ahead, or to the end.

    At the depth limit, `rating(state)` or else the game's own rating estimates a state's worth to
    the player to move. With `style="max/min"`, or a tree with levels, the result is for MAX.
    """
    if is_two_sided({"game": game, "style": style}):
        sided = Sided(game, state, rating)
        return run_look_ahead(max_min.value, sided.rules, depth, sided, sided.start, depth)
    rules = Referee(game, state, rating)
    return run_look_ahead(lookahead.minimax, rules, depth, rules, rules.start, depth, rules.rating)


@declare(
    lookahead.alphabeta,
    inputs={**_INPUTS, "strict": Switch(default=False, is_keyword=True)},
    story=AlphaBeta,
    judge=judge.ALPHABETA,
    exam=Exam(choose_alphabeta, pose_look_ahead),
    student=StudentVersion(
        parameters={
            "window": Kind(default=(-inf, inf), is_keyword=True),
            "alpha": Kind(default=-inf, is_keyword=True, other_name="α"),
            "beta": Kind(default=inf, is_keyword=True, other_name="β"),
        },
        picture=StudentLookAhead,
    ),
    variants=[Variant(is_two_sided, max_min_cuts.value, MaxMinWithCuts)],
    example="gg.GameTree([[6, 8], [6, 1], [4, 9]]), (), 2, None, (-inf, inf)",
    progress=None,
)
def alphabeta(
    game: Any, depth: float, state: Any, rating: Rating, style: str | None, strict: bool
) -> Choice:
    """Return the move and the rating that `minimax` gives, but look at fewer leaves."""
    if is_two_sided({"game": game, "style": style, "strict": strict}):
        sided = Sided(game, state, rating)
        two_sided = sided, sided.start, depth, -inf, inf, gt if strict else ge
        return run_look_ahead(max_min_cuts.value, sided.rules, depth, *two_sided)
    rules = Referee(game, state, rating)
    negamax = rules, rules.start, depth, rules.rating, (-inf, inf)
    return run_look_ahead(lookahead.alphabeta, rules, depth, *negamax)


if TYPE_CHECKING:
    from graphgames.animation.widgets.playing import PlayWidget


def play(
    game: object, *, opponent: Callable[[Any, Any], Move] | None = None, first: bool = True
) -> "PlayWidget":
    """Play a game by mouse or keyboard. An `opponent` is a function (game, state) -> move.

    With none given, a small game is played perfectly, and a big one by the engine.
    """
    from graphgames.animation.widgets.playing import PlayWidget  # ipywidgets is slow to load

    if opponent is not None and not callable(opponent):
        raise InputError(
            f"opponent is {opponent!r}. Give a function (game, state) -> move, "
            "or leave it out and choose an opponent from the list above the board."
        )
    if topic_of(opponent):
        opponent = _asking(opponent)
    return PlayWidget(Analyst(game), opponent, bool(first), partial(_look_ahead, game))


def _asking(search: Any) -> Callable[[Any, Any], Move]:
    """Make an opponent of one of the course's searches, such as monte_carlo."""
    if "state" not in inspect.signature(search).parameters:
        raise InputError(f"{search.__name__} chooses no move. Give another opponent.")

    def opponent(game: Any, state: Any) -> Any:
        return search(game, state=state).move

    vars(opponent)["_opponent"] = search.__name__.replace("_", " ").title()  # its name in the list
    return opponent


def _look_ahead(game: object, state: State, depth: int, turn: int) -> Scene:
    """Tell an alpha-beta search from this state, for the Why? button of `play`."""
    story = AlphaBeta(game, depth, state, None, turn)
    start = partial(alphabeta, game, depth, state=state, style="negamax")
    return story.follow(lookahead.alphabeta, start).scene.without_code()
