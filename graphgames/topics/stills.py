"""Pictures of things that are not runs."""

from graphgames.drawing.scene import Scene
from graphgames.inputs.adjacency import adjacency
from graphgames.topics.search_picture import SearchPicture, describe
from graphgames.topics.story import Board


def plain_graph(graph: object) -> SearchPicture:
    """A graph with no search on it, on a board of its own."""
    picture = SearchPicture(Board(), adjacency(graph))
    for v in picture.graph:
        picture.set_node(v, "plain")
    for v, w in picture.edges:
        picture.set_edge(v, w, "plain")
    return picture


def graph_scene(graph: object) -> Scene:
    picture = plain_graph(graph)
    repeats = getattr(graph, "number_of_edges", lambda: 0)() > len(picture.edges)
    picture.board.add_step(
        f"A graph with {describe(picture.graph)}." + " A repeated edge counts once." * repeats
    )
    return Scene("graph", [picture.graph_diagram().panel("Graph")], picture.board.steps)
