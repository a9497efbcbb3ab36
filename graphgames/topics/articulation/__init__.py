"""Highest labels, articulation points and bridges."""

from graphgames.algorithms import Node, articulation
from graphgames.animation.story.topic import declare
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import Graphs, NodeOf
from graphgames.topics.articulation import judge, problem
from graphgames.topics.articulation.story import Articulation, Bridges, Highest

_SEARCH = {"graph": Graphs(directed=False), "start": NodeOf("graph", is_start=True, default=None)}


def _single_bridges(graph: Adjacency) -> list[tuple[Node, Node]]:
    """The search sees a MultiGraph's repeated edge just once."""
    return [edge for edge in articulation.bridges(graph) if not graph.is_repeated(*edge)]


highest_labels = declare(
    articulation.highest_labels,
    example='gg.graph("A-B A-C B-C C-D"), "A"',
    about="""Each node's highest: the least prenum down the tree and up at most one dashed edge.

    >>> highest_labels({"A": ["B"], "B": ["A"]})
    {'A': 1, 'B': 2}
    """,
    inputs=_SEARCH,
    run=lambda graph, start: articulation.highest_labels(graph, start) if graph else {},
    story=Highest,
    judge=judge.HIGHEST_LABELS,
    problem=problem.a_bridge_and_a_tie,
    pose=problem.pose_labels,
)

articulation_points = declare(
    articulation.articulation_points,
    example='gg.graph("A-B A-C B-C C-D"), "A"',
    about="""The nodes whose removal disconnects their component.

    >>> articulation_points({"A": ["B"], "B": ["A", "C"], "C": ["B"]})
    {'B'}
    """,
    inputs=_SEARCH,
    run=lambda graph, start: articulation.articulation_points(graph, start) if graph else set(),
    story=Articulation,
    judge=judge.POINTS,
    mark=judge.mark_points,
    problem=problem.a_bridge_and_a_tie,
    pose=problem.pose_points,
)

bridges = declare(
    articulation.bridges,
    example='gg.graph("A-B A-C B-C C-D")',
    about="""The edges whose removal disconnects their component, each as (parent, child).

    >>> bridges({"A": ["B"], "B": ["A"]})
    [('A', 'B')]
    """,
    inputs={"graph": Graphs(directed=False)},
    run=_single_bridges,
    story=Bridges,
    judge=judge.BRIDGES,
    mark=judge.mark_bridges,
    problem=problem.a_bridge_and_a_tie,
    pose=problem.pose_bridges,
)
