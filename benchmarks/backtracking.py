"""Sudoku beside python-constraint, and Monte Carlo tree search beside OpenSpiel's."""

import random
from collections.abc import Iterator
from itertools import product

import numpy as np

import graphgames as gg
from benchmarks.measure import Row, fastest
from graphgames.support.output import unreported
from tests.support import MORE_SAMPLES

TOP95 = MORE_SAMPLES / "sudoku" / "top95.txt"
PLAYOUTS, GAMES, IN_A_GAME = 5_000, 100, 200


def by_python_constraint(puzzle: str) -> list[list[int]]:
    from constraint import AllDifferentConstraint, Problem

    problem, cells = Problem(), np.arange(81).reshape(9, 9)
    for cell, sign in enumerate(puzzle):
        problem.addVariable(cell, list(range(1, 10)) if sign == "." else [int(sign)])
    boxes = (cells[r : r + 3, c : c + 3] for r, c in product((0, 3, 6), repeat=2))
    for unit in (*cells, *cells.T, *boxes):
        problem.addConstraint(AllDifferentConstraint(), unit.ravel().tolist())
    found = problem.getSolution()
    return [[found[cell] for cell in row] for row in cells.tolist()]


def sudokus() -> Row:
    puzzles, ours, theirs = TOP95.read_text().split(), [], []
    mine, peer = fastest(
        lambda: ours.extend(gg.sudoku(puzzle).grid for puzzle in puzzles),
        lambda: theirs.extend(map(by_python_constraint, puzzles)),
        rounds=1,
    )
    assert ours == theirs and len(ours) == 95
    return Row("`sudoku`, all of top95", mine, "python-constraint", peer, 1)


def playouts() -> Row:
    import pyspiel
    from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

    game, rng = pyspiel.load_game("connect_four"), np.random.RandomState(0)
    rater = RandomRolloutEvaluator(1, rng)
    bot = MCTSBot(game, 2**0.5, PLAYOUTS, rater, solve=False, random_state=rng)
    mine, peer = fastest(
        lambda: gg.monte_carlo(gg.ConnectFour(), playouts=PLAYOUTS),
        lambda: bot.step(game.new_initial_state()),
    )
    what = f"`monte_carlo`, {PLAYOUTS:,} playouts of Connect Four"
    return Row(what, mine, "OpenSpiel's `MCTSBot`", peer, 1)


def beats_random_play(seed: int) -> bool:
    game, rng, is_ours = gg.ConnectFour(), random.Random(seed), seed % 2 == 0
    state = game.start
    while game.score(state) is None:
        if is_ours:
            move = gg.monte_carlo(game, state=state, playouts=IN_A_GAME, seed=seed).move
        else:
            move = rng.choice(game.moves(state))
        state, is_ours = game.after(state, move), not is_ours
    return game.score(state) < 0 and not is_ours


def rows() -> Iterator[Row]:
    with unreported():
        if TOP95.exists():
            yield sudokus()
        yield playouts()
        not_won = GAMES - sum(map(beats_random_play, range(GAMES)))
        yield Row("Its games not won against random play", not_won, "played", GAMES, 0.05, "")
