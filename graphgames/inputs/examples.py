"""Inputs to offer in `explore`."""

from string import ascii_uppercase
from typing import Any

import networkx as nx

from graphgames.inputs.graphs import graph
from graphgames.inputs.maze_text import maze
from graphgames.inputs.mazes import Maze, random_maze
from graphgames.inputs.random_inputs import StableRandom

RANDOM = "Random"
_UNDIRECTED = {
    "The lecture's": "A-B A-C A-D B-C B-E B-F C-F E-F D-G D-H G-H",
    "A bow tie": "A-B B-C C-A C-D D-E E-C",
    "A ring with a tail": "A-B-C-D-E-A C-F-G",
    "A tree": "A-B A-C B-D B-E C-F F-G",
    "A grid": "A-B-C D-E-F G-H-I A-D-G B-E-H C-F-I",
    "Three islands": "A-B-C-A D-E-F\nG",
}
_DIRECTED = {
    "The lecture's": "A->B A->F B->C B->D C->D E->A E->F F->C",
    "A diamond": "A->B->D A->C->D",
    "Getting dressed": "socks->shoes trousers->shoes trousers->belt shirt->belt shirt->tie->coat",
    "Two cycles": "A->B->C->A C->D->E->D B->F",
}
_MAZES = {
    "An open room": "S......\n.......\n...#...\n.......\n......G",
    "A spiral": "S........\n########.\n.......#.\n.#####.#.\n.#G....#.\n.#######.\n.........",
    "A trap": ".......#.\n.#####.#.\n.#...#.#.\n.#.###...\nS......#G",
    "No way out": "S...#..\n.##.#..\n....#.G",
}


def graph_names(is_directed: bool) -> list[str]:
    return [*(_DIRECTED if is_directed else _UNDIRECTED), RANDOM]


def maze_names() -> list[str]:
    return [*_MAZES, RANDOM]


def example_graph(name: str, is_directed: bool, seed: int, is_weighted: bool) -> "nx.Graph[Any]":
    made, rng = _shape(name, is_directed, seed), StableRandom(seed)
    if is_weighted:
        for _, _, data in made.edges(data=True):
            data["weight"] = rng.number(1, 9)
    return made


def _shape(name: str, is_directed: bool, seed: int) -> "nx.Graph[Any]":
    """Return an example. A random one is connected, and if it is directed it has no cycle."""
    if name != RANDOM:
        return graph((_DIRECTED if is_directed else _UNDIRECTED)[name])
    rng = StableRandom(seed)
    names = rng.shuffled(ascii_uppercase[:8])
    ends = [*range(1, 8), 3, 5, 7]
    link = "->" if is_directed else "-"
    return graph(" ".join(f"{names[rng.number(0, i - 1)]}{link}{names[i]}" for i in ends))


def example_maze(name: str, seed: int) -> Maze:
    return random_maze(7, 10, seed=abs(seed)) if name == RANDOM else maze(_MAZES[name])
