"""Two pictures to click on, for the notebook on articulation points."""

import networkx as nx

from graphgames.algorithms import Node
from graphgames.checked import PLAIN
from graphgames.checked.graphs import highest_labels
from graphgames.drawing.scene import Meaning, Outline, Scene
from graphgames.inputs.adjacency import undirected
from graphgames.player.movie import Movie
from graphgames.recording.recorder import Outcome, Recorder
from graphgames.support.errors import InputError
from graphgames.support.text import count, name, row
from graphgames.topics.articulation import Highest
from graphgames.topics.board import Board
from graphgames.topics.search_picture import SearchPicture
from graphgames.topics.stills import plain_graph

MOST_NODES = 300  # every node has a step, and a step may light the whole graph
TINTS = 4


def remove_a_node(graph: object) -> Movie:
    """Click a node to remove it, and see the pieces that are left."""
    _check_size(graph, "remove_a_node")
    picture = plain_graph(graph)
    whole: nx.Graph[Node] = nx.empty_graph(picture.graph)
    whole.add_edges_from(picture.edges)
    before = len(_show_without(picture, whole, None))
    picture.board.add_step(f"The graph is in {count(before, 'piece')}. Click a node to remove it.")
    points = set()
    for v in whole:
        pieces = _show_without(picture, whole, v)
        named = " | ".join(row(piece) for piece in pieces[:3]) + " | …" * (len(pieces) > 3)
        left = f"Without {name(v)} the graph is in {count(len(pieces), 'piece')}"
        if len(pieces) > before:
            points.add(v)
            verdict = f"{name(v)} is an articulation point."
            picture.board.add_step(f"{left} ({named}), up from {before}:", verdict)
        else:
            picture.board.add_step(
                f"{left}, no more than before:", f"{name(v)} is not an articulation point."
            )
    diagram = picture.graph_diagram()
    panel = diagram.panel("Graph")
    panel.back[:0] = [
        *(
            Outline("causeway", c.outline(), ("causeway", *e), True)
            for e, c in diagram.curves.items()
        ),
        *(
            Outline("island", body.outline(), ("island", v), True)
            for v, body in diagram.bodies.items()
        ),
    ]
    legend = [Meaning("island", "0", "a connected piece"), Meaning("node", "removed", "removed")]
    scene = Scene(
        "remove_a_node", [panel], picture.board.steps, picture.board.used(legend), cover=0
    )
    scene.links = {("node", v): step for step, v in enumerate(whole, 1)}
    return Movie([scene], [Outcome(points)])


def _show_without(picture: SearchPicture, whole: "nx.Graph[Node]", gone: Node) -> list[list[Node]]:
    """Tint each piece of what is left, and give the pieces."""
    rest = whole.subgraph(v for v in whole if v != gone)
    piece_of = {v: id(piece) for piece in list(nx.connected_components(rest)) for v in piece}
    pieces: dict[int, list[Node]] = {}
    for v in whole:
        if v != gone:
            pieces.setdefault(piece_of[v], []).append(v)
    tint = {v: str(i % TINTS) for i, piece in enumerate(pieces.values()) for v in piece}
    for v in whole:
        picture.set_node(v, "removed" if v == gone else "plain")
        picture.board.set(("island", v), tint.get(v, ""))
    for v, w in picture.edges:
        picture.set_edge(v, w, "removed" if gone in (v, w) else "plain")
        picture.board.set(("causeway", v, w), "" if gone in (v, w) else tint[v])
    return list(pieces.values())


def explain_highest(graph: object, start: Node = None) -> Movie:
    """The finished tree. Click a node to see the path that gives its highest."""
    _check_size(graph, "explain_highest")
    story = Highest(graph, start)
    recorder = Recorder(PLAIN[highest_labels])
    run, outcome = story.tell("explain_highest", recorder, lambda: highest_labels(graph, start))
    board = Board()
    for key, value in story.board.state.items():
        board.set(key, value)
    board.add_step(
        "prenum is on the left of each node, and highest on its right. Click a node to see why."
    )
    for v in story.picture.parent:
        reason, lit = story.explain(v)
        board.add_step(reason, lit=lit)
    legend = [meaning for meaning in run.legend if meaning.kind != "node"]
    scene = Scene(run.title, run.panels, board.steps, legend, cover=0)
    scene.panels[-1].hint = ""
    scene.links = {("node", v): step for step, v in enumerate(story.picture.parent, 1)}
    return Movie([scene], [outcome])


def _check_size(graph: object, function: str) -> None:
    size = len(undirected(graph, function))
    if size > MOST_NODES:
        raise InputError(
            f"{function} draws at most {MOST_NODES} nodes, but this graph has {size:,}. "
            "Use gg.animate(gg.articulation_points, graph) instead."
        )
