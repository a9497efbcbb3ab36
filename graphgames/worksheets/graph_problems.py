"""What problems on graphs have in common."""

from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx

from graphgames.drawing.scene import Scene
from graphgames.inputs.random_inputs import Dice, grid_graph
from graphgames.player.animate import told
from graphgames.story.stills import graph_scene
from graphgames.worksheets.problem import Algorithm, commas

NEIGHBOURS = "Try each node's neighbours in alphabetical order."
RESTARTS = f"{NEIGHBOURS} When the search from A runs out, go on from the first unmarked node."


def on_graph(algorithm: Algorithm, graph: Any, *more: str) -> tuple[Scene, Scene]:
    """The picture for the paper, and the run for the key."""
    return graph_scene(graph), told(algorithm, graph, *more).scene


def edge_list(pairs: Iterable[Iterable[str]]) -> str:
    return commas(sorted("–".join(sorted(pair)) for pair in pairs))


def dashed_edges(graph: Any, parent: Mapping[Any, Any]) -> dict[str, str]:
    """A prompt, and its answer."""
    dashed = ((v, w) for v, w in graph.edges if v != parent[w] and w != parent[v])
    return {"The dashed edges, which are not in the tree": edge_list(dashed)}


def graph_where_searches_differ(dice: Dice) -> "nx.Graph[Any] | None":
    """From A, it has four levels or more, and going deep has to back up and go on."""
    graph = grid_graph(dice, edges=12)
    levels = nx.single_source_shortest_path_length(graph, "A")
    parents = set(nx.dfs_predecessors(graph, "A").values())
    are_alike = list(nx.dfs_preorder_nodes(graph, "A")) == list(nx.bfs_tree(graph, "A"))
    return None if len(parents) > 6 or max(levels.values()) < 3 or are_alike else graph
