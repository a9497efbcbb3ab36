"""A game as a graph of states, and who wins from each of them."""

from typing import Any

import networkx as nx

from graphgames.algorithms import game_graphs
from graphgames.animation.story.topic import Exam, StudentVersion, declare
from graphgames.games.enumerate_states import moves_of
from graphgames.games.referee import Referee
from graphgames.games.solution import Solution
from graphgames.inputs.kinds import Derived, Games
from graphgames.inputs.small_games import with_repeats
from graphgames.support.progress import reported
from graphgames.topics.game_graphs import judge, problem
from graphgames.topics.game_graphs.own_story import StudentLabels
from graphgames.topics.game_graphs.story import Solve, StateGraph


@declare(
    game_graphs.state_graph,
    inputs={"game": Games(with_repeats)},
    story=StateGraph,
    judge=judge.STATE_GRAPH,
    exam=Exam(problem.states_reached_in_two_ways, problem.pose_graph),
    student=StudentVersion(picture=StudentLabels),
    example="gg.FibonacciNim(4)",
    progress=None,
)
def state_graph(game: object) -> "nx.DiGraph[Any]":
    """Return the graph of the states that play can reach. Each edge has its "move"."""
    moves = moves_of(game)
    graph: nx.DiGraph[Any] = nx.DiGraph()
    graph.add_nodes_from(moves)
    for state, exits in moves.items():
        graph.add_edges_from((state, later, {"move": move}) for move, later in exits.items())
    return graph


@declare(
    game_graphs.solve,
    inputs={"game": Games(with_repeats)},
    story=Solve,
    judge=judge.SOLVE,
    exam=Exam(problem.label_the_piles, problem.pose_labels),
    student=StudentVersion({"graph": Derived(lambda case: moves_of(case["game"]))}, StudentLabels),
    example="gg.Nim(2), {2: {1: 1, 2: 0}, 1: {1: 0}, 0: {}}",
    progress=None,
)
def solve(game: object) -> Solution:
    """Label each reachable state as a "win", "lose" or "draw" for the player to move."""
    moves = moves_of(game)
    with reported(
        game_graphs.solve, lambda v: f"{len(v['label']):,} of {len(moves):,} states labelled"
    ):
        return Solution(moves, *game_graphs.solve(Referee(game), moves))
