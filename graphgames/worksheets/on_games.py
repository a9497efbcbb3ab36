"""Problems on games."""

from collections.abc import Callable
from typing import Any

from graphgames.checked import games
from graphgames.games.game_tree import GameTree
from graphgames.games.nim import Nim
from graphgames.player.animate import recording
from graphgames.support.text import listed, signed
from graphgames.topics.game_stills import game_scene
from graphgames.worksheets.dice import Dice
from graphgames.worksheets.problem import Problem, commas, sets

Algorithm = Callable[..., Any]
FIRST_LEAF = 1 + 3 + 6  # the nodes of a game tree are numbered level by level


@sets(games.state_graph)
def _states(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """Some piles cannot be reached, and others can in two ways."""
    coins, take = dice.number(9, 19), sorted(dice.pick(range(2, 9), 2))
    game = Nim(coins, take=take)
    graph = algorithm(game)
    if not 7 <= len(graph) <= 10 or graph.size() < len(graph) + 1:
        return None
    task = (
        f"A pile has {coins} coins, and a move takes exactly {listed(take, last='or')}. A state is "
        "the number of coins left. Draw the graph of the states that play can reach."
    )
    rule = "Work breadth-first, and try the smaller take first."
    asks = {
        "The states, as they are found": commas(graph),
        "How many edges there are": str(graph.size()),
    }
    return Problem("A state graph", task, rule, None, recording(algorithm, game), asks)


@sets(games.solve, games.best_move)
def _nim(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """The start has just one good move, and the takes are not the lecture's."""
    coins, take = dice.number(9, 12), [1, *sorted(dice.pick(range(2, 9), 2))]
    last_loses = bool(dice.number(0, 1))
    game = Nim(coins, take=take, last_loses=last_loses)
    solution = games.solve(game)
    if take == [1, 2, 3] or all(k % 2 for k in take) or solution[coins] != "win":
        return None
    if len(good := solution.good_moves(coins)) > 1:
        return None
    task = (
        f"A pile has {coins} coins, a move takes {listed(take, last='or')}, and whoever takes the "
        f"last coin {'loses' if last_loses else 'wins'}."
    )
    rule = (
        "Judge each pile for the player who must move from it, with perfect play. "
        "Whoever faces the "
        f"empty pile has {'won' if last_loses else 'lost'}."
    )
    piles, run = range(coins + 1), recording(games.solve, game)
    asks = {"How many coins the first player should take": str(good[0])}
    if algorithm is games.best_move:
        bad = {
            "The bad positions, or losing piles, from 1 coin up": commas(
                n for n in piles[1:] if solution[n] == "lose"
            )
        }
        return Problem("A good move", task, rule, None, run, bad | asks, room=45)
    rows = {"W or L": [solution[n][0].upper() for n in piles]}
    task += " Label each pile as winning or losing."
    return Problem("Winning and losing", task, rule, None, run, asks, [*map(str, piles)], rows, 40)


@sets(games.minimax, games.alphabeta)
def _look_ahead(algorithm: Algorithm, dice: Dice) -> Problem | None:
    """Greed loses, and alpha-beta cuts off at both levels. No two leaves are alike."""
    leaves = dice.pick(range(-9, 10), 12)
    moves = [[leaves[i : i + 2], leaves[i + 2 : i + 4]] for i in (0, 4, 8)]
    game = GameTree(moves)
    choice = games.alphabeta(game)
    if leaves.index(max(leaves)) // 4 == choice.move or choice.leaves not in (7, 9):
        return None
    run = recording(algorithm, game)
    run = run.other[1] if run.other else run  # max and min, in which a leaf is as on the paper
    state = run.final_state()
    cut = [i for i in range(FIRST_LEAF + 12) if state["bud", i] == "pruned"]
    if algorithm is games.alphabeta and not min(cut) < FIRST_LEAF <= max(cut):
        return None
    task = (
        "Each leaf is the score for red, who starts and wants it high. Blue wants it low. "
        "So red is max, and blue is min. "
    )
    rule = "Try the moves from left to right."
    chosen = f"{game._name((choice.move,))}, worth {signed(choice.rating)}"
    asks, told = (
        {"The node that red moves to, and its worth to red": chosen},
        ("leaf", "rating", "cut-off"),
    )
    if algorithm is games.minimax:
        worths = {game._name((i,)): min(map(max, move)) for i, move in enumerate(moves)}
        worths |= {game._name((i, j)): max(moves[i][j]) for i in range(3) for j in range(2)}
        rows = {"worth to red": [signed(worths[node]) for node in sorted(worths)]}
        task += "Work minimax up the tree."
        return Problem(
            "Minimax", task, rule, game_scene(game), run, asks, sorted(worths), rows, 0, told
        )
    rated = [leaf for i, leaf in enumerate(leaves, FIRST_LEAF) if state["bud", i] == "done"]
    task += "Search with alpha-beta, and cross out each branch that is cut off."
    asks = {"The leaves that are rated, in order": commas(map(signed, rated)), **asks}
    return Problem(
        "Alpha-beta",
        task,
        f"{rule} Cut off as soon as α ≥ β.",
        game_scene(game),
        run,
        asks,
        room=0,
        moments=told,
    )
