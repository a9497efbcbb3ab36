"""What problems on graphs have in common."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.animation.drawing.scene import Scene
from graphgames.animation.story.stills import graph_scene
from graphgames.inputs.adjacency import Adjacency, Implicit
from graphgames.inputs.random_inputs import StableRandom, grid_graph
from graphgames.support.errors import InputError
from graphgames.support.text import name, natural
from graphgames.topics.problems import Members, Problem, Run, commas, table


def graph_problem(
    run: Run,
    title: str,
    task: str,
    rule: str,
    asks: Mapping[str, str],
    rows: Mapping[str, Mapping[Node, Any]] | None = None,
    **fields: Any,
) -> Problem:
    """Make a problem whose paper draws the run's graph.

    `rows` makes a table to fill in, with a column for each node. `fields` are those of Problem.
    """
    columns, cells = table(graph_of(run), **rows) if rows else ((), {})
    fields.setdefault("facts", start_and_goal(run))
    return Problem(title, task, rule, graph_picture(run), run, asks, columns, cells, **fields)


def graph_of(run: Run) -> Adjacency:
    """Return the run's graph, or raise if a paper could not draw it."""
    graph: Adjacency = run.case["graph"]
    if isinstance(graph, Implicit) or not graph:
        cause = "given as a function" if isinstance(graph, Implicit) else "empty"
        raise InputError(f"A paper draws its graph, but this one is {cause}. List its edges.")
    return graph


def first_node(run: Run) -> Node:
    """Return the node at which the run's search starts."""
    start: Node = run.case.get("start", next(iter(graph_of(run))))
    return start


def graph_picture(run: Run, values: Mapping[Node, str] | None = None) -> Scene:
    """Draw the run's graph for the paper, with any `values` inside its nodes."""
    return graph_scene(graph_of(run).original or run.given["graph"], values)


def start_and_goal(run: Run) -> str:
    start, goal = f"The start is {name(first_node(run))}", run.case.get("goal")
    return f"{start}." if goal is None else f"{start}, and the goal is {name(goal)}."


def until_the_goal(run: Run, state: str) -> str:
    goal = run.case.get("goal")
    return "" if goal is None else f" Stop as soon as {name(goal)} is {state}."


def neighbours_rule(graph: Adjacency) -> str:
    """State the order in which neighbours are tried."""
    if all(map(_is_sorted, graph.values())):
        order = "alphabetical" if all(isinstance(v, str) for v in graph) else "increasing"
        return f"Try each node's neighbours in {order} order."
    rows = (f"{name(v)}: {commas(row)}" for v, row in graph.items() if len(row) > 1)
    return f"Try each node's neighbours in this order. {'; '.join(rows)}."


def restart_rule(graph: Adjacency, start: Node) -> str:
    """State the order of neighbours, and where a search goes on once it runs out."""
    among = "" if _is_sorted(graph) else f" of {commas(graph)}"
    return (
        f"{neighbours_rule(graph)} When the search from {name(start)} runs out, go on from the "
        f"first unmarked node{among}."
    )


def forest_rule(graph: Adjacency, parent: Mapping[Node, Node]) -> str:
    """State the rule for a search, which mentions starting again only if it does so."""
    start, *others = (v for v in parent if parent[v] is None)
    return restart_rule(graph, start) if others else neighbours_rule(graph)


def _is_sorted(nodes: Iterable[Node]) -> bool:
    return list(nodes) == sorted(nodes, key=natural)


def edge_list(pairs: Iterable[Iterable[Node]], is_directed: bool = False) -> Members:
    edges = [list(pair) if is_directed else sorted(pair, key=natural) for pair in pairs]
    edges.sort(key=lambda edge: [*map(natural, edge)])
    link = "→" if is_directed else "–"
    return Members(commas(link.join(map(name, edge)) for edge in edges))


def path_text(path: Sequence[Node] | None) -> str:
    return " → ".join(map(name, path)) if path else "none"


def dashed_edges(run: Run) -> dict[str, str]:
    """Return a prompt and its answer, unless the search stops before it sees every edge."""
    graph, parent = graph_of(run), run.result.parent
    if run.case["goal"] is not None:
        return {}
    dashed = [
        (v, w)
        for v, w in graph.edges()
        if v in parent and v != parent[w] and (graph.directed or w != parent[v])
    ]
    return {"The dashed edges, which are not in the tree": edge_list(dashed, graph.directed)}


def graph_where_searches_differ(rng: StableRandom) -> "nx.Graph[Any] | None":
    """Draw a graph that has four levels from A, and in which DFS must back up."""
    graph = grid_graph(rng, edges=12)
    levels = nx.single_source_shortest_path_length(graph, "A")
    parents = set(nx.dfs_predecessors(graph, "A").values())
    are_alike = list(nx.dfs_preorder_nodes(graph, "A")) == list(nx.bfs_tree(graph, "A"))
    return None if len(parents) > 6 or max(levels.values()) < 3 or are_alike else graph
