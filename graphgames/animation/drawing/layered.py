"""Diagrams whose nodes stand in rows: a game's states, a topological order, a binary tree."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import networkx as nx

from graphgames.algorithms import Node
from graphgames.algorithms.traversals import Tree
from graphgames.animation.drawing.geometry import PANEL_HEIGHT, RADIUS, Body, Box, text_width
from graphgames.animation.drawing.graph_panel import Diagram, label_reach
from graphgames.animation.drawing.routing import Edge, meets_a_node, must_miss_nodes
from graphgames.animation.drawing.scene import Key, Outline, Panel, Shape, Text, rings
from graphgames.inputs.trees import nodes, walk
from graphgames.support.text import name, natural, shorten

MOST_BOLD_EDGES = 16
SPREADS = (1, 1.2, 1.45)  # to try in turn, until no edge has to go through a state


def state_name(state: Node) -> str:
    """Write a state briefly. (4, 3) becomes "4,3", since the brackets only take room."""
    if isinstance(state, tuple):
        return shorten(",".join(map(name, state)), 24) or "()"
    return name(state)


@lru_cache(maxsize=8)
def state_diagram(
    states: tuple[Node, ...], edges: tuple[Edge, ...], panel_width: float, value: str = ""
) -> Diagram:
    """Lay out a game's states in layers, with play running down, or across if that fits better.

    With a `value`, each state has room under its name for a value of that length.
    """
    graph: nx.DiGraph[Node] = nx.empty_graph(states, nx.DiGraph)
    graph.add_edges_from(edges)
    is_acyclic = nx.is_directed_acyclic_graph(graph)
    from_the_end = list(nx.topological_generations(graph.reverse())) if is_acyclic else []
    found = from_the_end[::-1] or nx.bfs_layers(graph, [states[0]])
    layers = [sorted(layer, key=natural) for layer in found]
    if value and all(isinstance(v, int) and isinstance(w, int) and v > w for v, w in edges):
        layers = [[state] for state in sorted(states, key=natural, reverse=True)]  # one pile
    names = {state: state_name(state) for state in states}
    bodies = {
        state: Body.of_two_lines(text, value) if value else Body(0, Body.stretch_for(text))
        for state, text in names.items()
    }
    width = max(body.box.width for body in bodies.values())
    taller = (bodies[states[0]].box.height - 2 * RADIUS) * 1j

    def placed(onward: complex, sideways: complex) -> dict[Node, Body]:
        return {
            state: bodies[state]._replace(
                at=depth * onward + (rank - (len(layer) - 1) / 2) * sideways
            )
            for depth, layer in enumerate(layers)
            for rank, state in enumerate(layer)
        }

    def scale(bodies: dict[Node, Body]) -> float:
        return min(
            Box.around((body.at for body in bodies.values()), 40).scale_to_fit(panel_width), 1
        )

    layouts = [placed(56j + taller, width + 46), placed(max(width + 22, 66), 78j + taller)]
    layouts += [placed(width + 14, 70j + taller), placed(50j + taller, width + 40)]
    if value and _is_a_sum_of_two(states, edges):  # a row for each state of the first game
        layouts = [_as_a_table(bodies, complex(width + 40, 74) + taller)]
    best, is_faint = max(layouts, key=scale), len(edges) > MOST_BOLD_EDGES
    for spread in SPREADS:
        moved = {state: body._replace(at=body.at * spread) for state, body in best.items()}
        diagram = Diagram(moved, edges, True, names=names, faint=is_faint, has_values=bool(value))
        if not must_miss_nodes(len(states), len(edges)) or not meets_a_node(moved, diagram.curves):
            break
    return diagram


def _is_a_sum_of_two(states: Sequence[Any], edges: Sequence[Any]) -> bool:
    """Return whether the states are pairs, and each move changes only one of the two parts."""
    are_pairs = all(isinstance(state, tuple) and len(state) == 2 for state in states)
    return are_pairs and all(v[0] == w[0] or v[1] == w[1] for v, w in edges)


def _as_a_table(bodies: Mapping[Any, Body], pitch: complex) -> dict[Node, Body]:
    rows, columns = (
        sorted(set(parts), key=natural, reverse=True) for parts in zip(*bodies, strict=True)
    )
    return {
        (a, b): body._replace(at=complex(columns.index(b) * pitch.real, rows.index(a) * pitch.imag))
        for (a, b), body in bodies.items()
    }


def line_diagram(order: Sequence[Node], edges: Sequence[Edge], is_upright: bool) -> Diagram:
    """Lay out nodes in a column or a row, with keys ("line node", v) and ("line edge", v, w)."""
    stretch = {v: Body.stretch_for(name(v)) for v in order}
    pitch: complex = min(62, (PANEL_HEIGHT - 56) / max(len(order) - 1, 1)) * 1j
    if not is_upright:
        widest = max(stretch.values(), default=0)
        pitch = min(max(670 / max(len(order) - 1, 1), 48), 62) + 2 * widest
    bodies = {v: Body(i * pitch, stretch[v]) for i, v in enumerate(order)}
    edges = [(v, w) for v, w in edges if v in bodies and w in bodies]
    straight = set(edges) & set(pairwise(order))
    return Diagram(bodies, edges, True, tree=straight, grows=True, tag="line ")


def tree_diagram(tree: Tree, labels: Mapping[Key, str]) -> Diagram:
    """Lay out a binary tree from left to right in inorder. Its nodes are numbered in preorder."""
    number = {node: i for i, node in enumerate(nodes(tree))}
    names: dict[Node, str] = {i: name(node.name) for node, i in number.items()}
    reach = max(label_reach(labels, "left", i) + label_reach(labels, "right", i) for i in names)
    pitch = max(map(Body.stretch_for, names.values())) + max(reach / 2 + 3, 30)
    inorder = [(number[node], depth) for moment, node, depth in walk(tree) if moment == "between"]
    level = min(max((PANEL_HEIGHT - 56) / max(1, *(depth for _, depth in inorder)), 44), 68)
    at = {i: complex(rank * pitch, depth * level) for rank, (i, depth) in enumerate(inorder)}
    bodies: dict[Node, Body] = {i: Body(at[i], Body.stretch_for(names[i])) for i in number.values()}
    edges: list[Edge] = [
        (i, number[c]) for node, i in number.items() for c in (node.left, node.right) if c
    ]
    return Diagram(bodies, edges, False, labels, set(edges), names=names)


def bars(tree: Tree) -> Panel:
    """Draw each node as a bar from its call to its return, with the keys of `tree_diagram`."""
    number = {node: i for i, node in enumerate(nodes(tree))}
    digits = text_width(str(len(number)), 17)
    starts: dict[Tree, float] = {}
    boxes: dict[Any, Box] = {}
    front: list[Shape] = []
    x = 0.0
    for moment, node, depth in walk(tree):
        if moment == "before":
            starts[node], x = x, x + 4
        elif moment == "after":
            x = max(x, starts[node] + text_width(name(node.name), 17) + 2 * digits + 24)
            i, middle = number[node], (depth * 44 + 17) * 1j
            boxes[i] = Box(starts[node], depth * 44, x, depth * 44 + 34)
            front += [
                Outline("node", boxes[i].outline(6), ("node", i), True),
                Text("name", (starts[node] + x) / 2 + middle, name(node.name), ("node", i), True),
                Text("pre", starts[node] + 6 + middle, says=("left", i)),
                Text("post", x - 7 + middle, says=("right", i)),
            ]
            x += 6

    spotlight = rings({("node", i): box for i, box in boxes.items()}, 8, "halo", 2)
    box = Box.joining(boxes.values(), 10)
    hint = "A bar for each call."
    about = "Each call is a bar from its start to its return, under its caller's bar."
    return Panel("Time →", box, [], front, spotlight, hint, type_size=17, about=about)
