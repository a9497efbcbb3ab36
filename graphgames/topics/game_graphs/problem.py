"""Exam problems on a pile of coins."""

from dataclasses import replace

from graphgames.games.nim import Nim
from graphgames.inputs.random_inputs import Dice
from graphgames.player.animate import told
from graphgames.support.text import listed
from graphgames.worksheets.problem import Algorithm, Problem, commas


def states_reached_in_two_ways(state_graph: Algorithm, dice: Dice) -> Problem | None:
    """And some piles cannot be reached at all."""
    coins, take = dice.number(9, 19), sorted(dice.pick(range(2, 9), 2))
    game = Nim(coins, take=take)
    graph = state_graph(game)
    if not 7 <= len(graph) <= 10 or graph.size() < len(graph) + 1:
        return None
    return Problem(
        "A state graph",
        f"A pile has {coins} coins, and a move takes exactly {listed(take, last='or')}. A state is "
        "the number of coins left. Draw the graph of the states that play can reach.",
        "Work breadth-first, and try the smaller take first.",
        None,
        told(state_graph, game).scene,
        {
            "The states, as they are found": commas(graph),
            "How many edges there are": str(graph.size()),
        },
    )


def one_good_move(solve: Algorithm, dice: Dice) -> tuple[Problem, list[str]] | None:
    """With takes other than the lecture's. It gives the verdict on each pile too, from 0 up."""
    coins, take = dice.number(9, 12), [1, *sorted(dice.pick(range(2, 9), 2))]
    last_loses = bool(dice.number(0, 1))
    game = Nim(coins, take=take, last_loses=last_loses)
    solution = solve(game)
    good = solution.good_moves(coins)
    if take == [1, 2, 3] or all(k % 2 for k in take) or len(good) != 1:
        return None
    problem = Problem(
        "A good move",
        f"A pile has {coins} coins, a move takes {listed(take, last='or')}, and whoever takes the "
        f"last coin {'loses' if last_loses else 'wins'}.",
        "Judge each pile for the player who must move from it, with perfect play. "
        f"Whoever faces the empty pile has {'won' if last_loses else 'lost'}.",
        None,
        told(solve, game).scene,
        {"How many coins the first player should take": str(good[0])},
    )
    return problem, [solution[pile] for pile in range(coins + 1)]


def label_the_piles(solve: Algorithm, dice: Dice) -> Problem | None:
    if (found := one_good_move(solve, dice)) is None:
        return None
    problem, verdicts = found
    return replace(
        problem,
        title="Winning and losing",
        task=f"{problem.task} Label each pile as winning or losing.",
        columns=[str(pile) for pile in range(len(verdicts))],
        rows={"W or L": [verdict[0].upper() for verdict in verdicts]},
        room=40,
    )
