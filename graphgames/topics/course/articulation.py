"""Two pictures to click on, for the notebook on articulation points."""

import networkx as nx

from graphgames.algorithms import Node
from graphgames.animation.drawing.scene import Meaning, Outline, Scene
from graphgames.animation.player.movie import Movie
from graphgames.animation.recording.recorder import Outcome
from graphgames.animation.story.step_log import StepLog
from graphgames.animation.story.topic import story_of
from graphgames.animation.story.views.graph import GraphView
from graphgames.inputs.adjacency import adjacency, undirected
from graphgames.support.errors import InputError
from graphgames.support.text import count, name, row
from graphgames.topics.articulation import highest_labels

MAX_NODES_TO_CLICK = 300  # every node has a step, and a step may light the whole graph
TINTS = 4


def remove_a_node(graph: object) -> Movie:
    """Click a node to remove it, and see the pieces that are left."""
    _check_size(graph, "remove_a_node")
    view = GraphView(log := StepLog(), adjacency(graph)).mark_all_plain()
    whole: nx.Graph[Node] = nx.empty_graph(view.graph)
    whole.add_edges_from(view.edges)
    before = len(_show_without(view, whole, None))
    log.add_step(f"The graph is in {count(before, 'piece')}. Click a node to remove it.")
    points = set()
    for v in whole:
        pieces = _show_without(view, whole, v)
        named = " | ".join(row(piece) for piece in pieces[:3]) + (" | …" if pieces[3:] else "")
        left = f"Without {name(v)} the graph is in {count(len(pieces), 'piece')}"
        if len(pieces) > before:
            points.add(v)
            verdict = f"{name(v)} is an articulation point."
            log.add_step(f"{left} ({named}), up from {before}:", verdict)
        else:
            log.add_step(
                f"{left}, no more than before:", f"{name(v)} is not an articulation point."
            )
    diagram = view.diagram()
    panel = diagram.panel("Graph")
    panel.shows = "graph"
    curves, bodies = diagram.curves.items(), diagram.bodies.items()
    panel.back[:0] = [
        *(Outline("causeway", curve.outline(), ("causeway", *e), True) for e, curve in curves),
        *(Outline("island", body.outline(), ("island", v), True) for v, body in bodies),
    ]
    legend = [Meaning("island", "0", "a connected piece"), Meaning("node", "removed", "removed")]
    scene = Scene("remove_a_node", [panel], log.steps, log.used(legend), cover=0)
    scene.links = {view.node(v).key: step for step, v in enumerate(whole, 1)}
    return Movie([scene], [Outcome(points)])


def _show_without(view: GraphView, whole: "nx.Graph[Node]", gone: Node) -> list[list[Node]]:
    """Tint each piece that is left without a node, and return the pieces."""
    rest = whole.subgraph(v for v in whole if v != gone)
    piece_of = {v: id(piece) for piece in list(nx.connected_components(rest)) for v in piece}
    pieces: dict[int, list[Node]] = {}
    for v in whole:
        if v != gone:
            pieces.setdefault(piece_of[v], []).append(v)
    tint = {v: str(i % TINTS) for i, piece in enumerate(pieces.values()) for v in piece}
    for v in whole:
        view.node(v).mark("removed" if v == gone else "plain")
        view.log.set(("island", v), tint.get(v, ""))
    for v, w in view.edges:
        view.edge(v, w).mark("removed" if gone in (v, w) else "plain")
        view.log.set(("causeway", v, w), "" if gone in (v, w) else tint[v])
    return list(pieces.values())


def explain_highest(graph: object, start: Node = None) -> Movie:
    """Draw the finished tree. Click a node to see the path that gives its highest."""
    _check_size(graph, "explain_highest")
    story, log = story_of(highest_labels, graph, start), StepLog()
    for key, value in story.log.state.items():
        log.set(key, value)
    log.add_step(
        "Beside each node, prenum is upright and highest is in italics. Click a node to see why."
    )
    for v in story.graph.parent:
        reason, light = story.explain(v)
        log.links[story.graph.node(v).key] = len(log.steps)
        log.add_step(reason, light=light)
    legend = [meaning for meaning in story.scene.legend if meaning.kind != "node"]
    scene = Scene(
        "explain_highest", story.scene.panels, log.steps, legend, links=log.links, cover=0
    )
    scene.panels[-1].hint = ""
    return Movie([scene], [story.outcome])


def _check_size(graph: object, function: str) -> None:
    size = len(undirected(adjacency(graph), function))
    if size > MAX_NODES_TO_CLICK:
        raise InputError(
            f"{function} draws at most {MAX_NODES_TO_CLICK} nodes, but this graph has {size:,}. "
            "Use gg.animate(gg.articulation_points, graph) instead."
        )
