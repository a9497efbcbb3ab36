"""Exam problems on chance."""

from dataclasses import replace

from graphgames.algorithms.monte_carlo import urgency
from graphgames.animation.drawing.scene import Step
from graphgames.games.game_tree import GameTree
from graphgames.games.nim import Nim
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.errors import InputError
from graphgames.support.text import brief, count, sentence
from graphgames.topics.chance.story import MonteCarlo
from graphgames.topics.minimax import minimax
from graphgames.topics.minimax.problem import pose
from graphgames.topics.problems import Algorithm, Problem, Run

_CHANCES = [("1/2", "1/2"), ("1/4", "3/4"), ("0.8", "0.2"), ("0.1", "0.9")]


def a_gamble_that_pays(expectimax: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a tree whose best move has neither the highest leaf nor the best worst case."""
    leaves = rng.pick(range(20), 6)
    rows = [leaves[i : i + 2] for i in (0, 2, 4)]
    moves = (
        f"({p}:{a},{q}:{b})" for (p, q), (a, b) in zip(rng.pick(_CHANCES, 3), rows, strict=True)
    )
    game = GameTree(f"({','.join(moves)})", levels="max chance")
    if expectimax(game).move in (minimax(GameTree(rows)).move, rows.index(max(rows, key=max))):
        return None
    return pose(Run(expectimax, game))


def the_bonus_decides(monte_carlo: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a tree whose next playout does not go to the best share of wins."""
    game, playouts, seed = Nim(rng.number(6, 11)), rng.number(9, 11), rng.number(0, 999)
    run = Run(monte_carlo, game, playouts=playouts, seed=seed)
    root = run.story.spots[0]
    first, second, *_ = sorted(root.children.values(), key=lambda c: -urgency(c, root))
    is_clear = urgency(first, root) - urgency(second, root) > 0.03
    has_less = first.wins / first.visits < max(c.wins / c.visits for c in root.children.values())
    return pose_next_playout(run) if is_clear and has_less else None


def pose_next_playout(run: Run) -> Problem:
    """Show the tree as the run leaves it, and ask where the next playout goes."""
    story: MonteCarlo = run.story
    root = story.spots[0]
    if root.untried or not root.children:
        raise InputError("Some move has not been tried yet. Give more playouts, or another game.")
    names = {child: story.move_name(story.nodes[child]) for child in root.children.values()}
    scores = {child: urgency(child, root) for child in names}
    last = run.scene.still(len(run.scene.steps) - 1)
    bare = {
        key: "done" if state == "chosen" else state for key, state in last.steps[0].changes.items()
    }
    given = replace(last, steps=[Step("The tree so far.", "", bare)])
    chosen, played = max(scores, key=scores.__getitem__), root.children[run.result.move]
    working = []
    for child, name in names.items():
        share = f"{sentence(name)} has the share {brief(child.wins)}/{child.visits} ="
        bonus = f"With the bonus √(2 ln {root.visits} / {child.visits}), that is"
        working.append(Step(share, f"{child.wins / child.visits:.2f}.", {}))
        working.append(Step(bonus, f"{scores[child]:.2f}.", {}))
    ending = Step("The next playout selects", f"{names[chosen]}.", {})
    key = replace(last, steps=[*last.steps, *working, ending])
    places = {child: str(place) for place, child in enumerate(names, 1)}
    asks = {
        "The child that the next playout selects": places[chosen],
        "The child that is played if the search stops now": places[played],
    }
    facts = (
        f"This tree has had {count(root.visits, 'playout')}. A node shows w/n: its wins, for "
        "whoever moved into it, and its visits. Number the root's children from 1, from the left."
    )
    return Problem(
        "Monte Carlo tree search",
        f"{facts} Work out the urgency of each, to two decimals.",
        "Urgency is w/n + √(2 ln N / n), where N is the parent's visits. The move that is "
        "played is the one with the most visits. A tie goes to the first.",
        given,
        run,
        asks,
        list(places.values()),
        {"urgency": [f"{score:.2f}" for score in scores.values()]},
        room=20,
        solved=key,
        facts=facts,
        typed={"urgency": {places[child]: f"≈{scores[child]:.2f}" for child in names}, **asks},
    )
