"""A game as a graph of states, and who wins from each of them."""

from typing import Any

import networkx as nx

from graphgames.algorithms import game_graphs
from graphgames.animation.story.topic import declare
from graphgames.games.enumerate_states import moves_of
from graphgames.games.referee import Referee
from graphgames.games.solution import Solution
from graphgames.inputs.kinds import Derived, Games
from graphgames.inputs.small_games import with_repeats
from graphgames.support.progress import reported
from graphgames.topics.game_graphs import judge, problem
from graphgames.topics.game_graphs.own_story import OwnLabels
from graphgames.topics.game_graphs.story import Solve, StateGraph


def _as_networkx(game: object) -> "nx.DiGraph[Any]":
    moves = moves_of(game)
    graph: nx.DiGraph[Any] = nx.DiGraph()
    graph.add_nodes_from(moves)
    for state, exits in moves.items():
        graph.add_edges_from((state, later, {"move": move}) for move, later in exits.items())
    return graph


def _list_and_solve(game: object) -> Solution:
    moves = moves_of(game)
    with reported(
        game_graphs.solve, lambda v: f"{len(v['label']):,} of {len(moves):,} states labelled"
    ):
        return Solution(moves, *game_graphs.solve(Referee(game), moves))


state_graph = declare(
    game_graphs.state_graph,
    example="gg.FibonacciNim(4)",
    about='The states that play can reach, and the moves between them. Each edge has its "move".',
    inputs={"game": Games(with_repeats)},
    run=_as_networkx,
    progress=None,
    story=StateGraph,
    own_story=OwnLabels,
    judge=judge.STATE_GRAPH,
    problem=problem.states_reached_in_two_ways,
    pose=problem.pose_graph,
)

solve = declare(
    game_graphs.solve,
    example="gg.Nim(2), {2: {1: 1, 2: 0}, 1: {1: 0}, 0: {}}",
    about='Whether each reachable state is a "win", "lose" or "draw" for the player to move.',
    inputs={"game": Games(with_repeats)},
    run=_list_and_solve,
    progress=None,
    story=Solve,
    other_parameters={"graph": Derived(lambda case: moves_of(case["game"]))},
    own_story=OwnLabels,
    judge=judge.SOLVE,
    problem=problem.label_the_piles,
    pose=problem.pose_labels,
)
