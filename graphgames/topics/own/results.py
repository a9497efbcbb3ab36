"""What a reader's version of a graph algorithm returned, marked as the course's would be."""

from collections.abc import Collection
from itertools import pairwise
from typing import Any

from graphgames.drawing.layered import line_diagram
from graphgames.drawing.scene import Key, Meaning, Panel
from graphgames.topics.search_picture import SearchPicture

LEGEND = [Meaning("diamond", "*", "in the result"), Meaning("edge", "bridge", "in the result")]


def mark_result(picture: SearchPicture, like: str, result: Any) -> tuple[list[Key], list[Panel]]:
    """Gives what to light, and any further panel. A result of another shape is left unmarked."""
    graph, board = picture.graph, picture.board
    if not isinstance(result, Collection) or isinstance(result, str | dict):
        return [], []
    nodes = [v for v in result if graph.has(v)]
    groups = [[v for v in part if graph.has(v)] for part in result if isinstance(part, Collection)]
    if like == "articulation_points":
        for v in nodes:
            board.set(("diamond", v), board.state.get(("node", v)) or "plain")
    elif like == "bridges":
        for v, w in (pair for pair in groups if len(pair) == 2 and pair[1] in graph[pair[0]]):
            picture.set_edge(v, w, "bridge")
    elif like == "strong_components":
        for number, part in enumerate(groups):
            for v in part:
                picture.set_node(v, f"piece-{number % 4}")
    elif like == "shortest_path":
        return [picture.edge(v, w) for v, w in pairwise(nodes) if w in graph[v]], []
    elif like == "topological_sort" and nodes:
        line = line_diagram(list(dict.fromkeys(nodes)), list(picture.edges))
        for key in [*(("line node", v) for v in nodes), *(("line edge", *e) for e in line.edges)]:
            board.set(key, "plain")
        return [], [line.panel("The result", "It appears at the end.")]
    return [], []
