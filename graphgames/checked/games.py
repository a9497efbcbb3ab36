"""The algorithms on games."""

from typing import Any

import networkx as nx

from graphgames.algorithms import game_graphs
from graphgames.checked import runs
from graphgames.games.referee import Referee
from graphgames.games.solution import Solution
from graphgames.progress import reported
from graphgames.wording import count


def moves_of(game: object) -> game_graphs.Moves:
    with reported(game_graphs.state_graph, lambda v: count(len(v["graph"]), "state")):
        return game_graphs.state_graph(Referee(game))


@runs(game_graphs.state_graph)
def state_graph(game: object) -> "nx.DiGraph[Any]":
    """The states that play can reach, and the moves between them. Each edge has its "move"."""
    moves = moves_of(game)
    graph: nx.DiGraph[Any] = nx.DiGraph()
    graph.add_nodes_from(moves)
    for state, exits in moves.items():
        graph.add_edges_from((state, later, {"move": move}) for move, later in exits.items())
    return graph


@runs(game_graphs.solve)
def solve(game: object) -> Solution:
    """Whether each reachable state is a "win", "lose" or "draw" for the player to move."""
    moves = moves_of(game)
    with reported(
        game_graphs.solve, lambda v: f"{len(v['label']):,} of {len(moves):,} states labelled"
    ):
        return Solution(moves, *game_graphs.solve(Referee(game), moves))
