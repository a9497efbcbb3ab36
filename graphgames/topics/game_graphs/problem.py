"""Exam problems on a game's states. The random ones are on a pile of coins."""

from dataclasses import replace

from graphgames.animation.story.views.game import view_of
from graphgames.games.nim import Nim
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.text import natural
from graphgames.topics.problems import (
    RULES,
    Algorithm,
    Members,
    Problem,
    Run,
    commas,
    is_one_pile,
    members,
    nim_in_words,
    takes_in_words,
)

PERFECT_PLAY = "Judge each {} for the player who must move from it, with perfect play."


def states_reached_in_two_ways(state_graph: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a game in which two lines of play meet, and some piles never arise."""
    coins, take = rng.number(9, 19), sorted(rng.pick(range(2, 9), 2))
    game = Nim(coins, take=take)
    graph = state_graph(game)
    if not 7 <= len(graph) <= 10 or graph.size() < len(graph) + 1:
        return None
    return pose_graph(Run(state_graph, game))


def pose_graph(run: Run) -> Problem:
    game, graph = run.given["game"], run.result
    facts, rule = nim_in_words(game), "Work breadth-first."
    if is_one_pile(game):
        facts = (
            f"A pile has {game.start} coins, and a move takes {'exactly ' if game._take else ''}"
            f"{takes_in_words(game)}. A state is the number of coins left."
        )
        rule = "Work breadth-first, and try the smaller take first."
    elif facts:
        rule = "Work breadth-first. Try the piles from the left, and the smaller take first."
    return Problem(
        "A state graph",
        f"{facts} Draw the graph of the states that play can reach.",
        rule,
        None,
        run,
        {
            "The states, as they are found": commas(map(view_of(game).state_name, graph)),
            "How many edges there are": str(graph.size()),
        },
        facts=facts,
        unsaid="" if facts else RULES,
    )


def one_good_move(solve: Algorithm, rng: StableRandom) -> Run | None:
    """Solve a random Nim that has just one good first move, and is not the lecture's."""
    coins, take = rng.number(9, 12), [1, *sorted(rng.pick(range(2, 9), 2))]
    game = Nim(coins, take=take, last_loses=bool(rng.number(0, 1)))
    good = solve(game).good_moves(coins)
    if take == [1, 2, 3] or all(k % 2 for k in take) or len(good) != 1:
        return None
    return Run(solve, game)


def label_the_piles(solve: Algorithm, rng: StableRandom) -> Problem | None:
    run = one_good_move(solve, rng)
    return pose_labels(run) if run else None


def pose_good_move(run: Run) -> Problem:
    """Ask for the best first moves, given a run of `solve`."""
    game, facts = run.given["game"], nim_in_words(run.given["game"])
    good, rule = run.result.good_moves(game.start), PERFECT_PLAY.format("state")
    asks = {"The first player's best moves": Members(commas(map(view_of(game).move_name, good)))}
    if is_one_pile(game):
        end = "won" if game._last_loses else "lost"
        pile = "the empty pile" if not game._take or 1 in game._take else "a pile with no move"
        rule = f"{PERFECT_PLAY.format('pile')} Whoever faces {pile} has {end}."
        asks = {"How many coins the first player should take": members(good)}
    if run.result[game.start] == "lose":
        asks = dict.fromkeys(asks, members([]))
    if len(good) != 1 or run.result[game.start] == "lose":
        asks = {
            f"{prompt} (every choice that does not lose)": text for prompt, text in asks.items()
        }
    unsaid = "" if facts else RULES
    return Problem("A good move", facts, rule, None, run, asks, facts=facts, unsaid=unsaid)


def pose_labels(run: Run) -> Problem:
    problem, game, solution = pose_good_move(run), run.given["game"], run.result
    states = sorted(solution, key=natural)
    labels = [solution[state][0].upper() for state in states]
    return replace(
        problem,
        title="Winning and losing",
        task=f"{problem.task} Label each {'pile' if is_one_pile(game) else 'state'} as winning or "
        "losing.",
        columns=[view_of(game).state_name(state) for state in states],
        rows={"W, L or D" if "D" in labels else "W or L": labels},
        room=40,
    )
