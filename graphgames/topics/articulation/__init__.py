"""Highest labels, articulation points and bridges."""

from graphgames.algorithms import Node, articulation
from graphgames.animation.story.topic import Exam, StudentVersion, declare
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import Graphs, NodeOf
from graphgames.topics.articulation import judge, problem
from graphgames.topics.articulation.story import Articulation, Bridges, Highest

_SEARCH = {"graph": Graphs(directed=False), "start": NodeOf("graph", is_start=True, default=None)}


@declare(
    articulation.highest_labels,
    inputs=_SEARCH,
    story=Highest,
    judge=judge.HIGHEST_LABELS,
    exam=Exam(problem.a_bridge_and_a_tie, problem.pose_labels),
    example='gg.graph("A-B A-C B-C C-D"), "A"',
)
def highest_labels(graph: Adjacency, start: Node) -> dict[Node, int]:
    """Return each node's highest: the least prenum down the tree and up at most one dashed edge.

    >>> highest_labels({"A": ["B"], "B": ["A"]})
    {'A': 1, 'B': 2}
    """
    return articulation.highest_labels(graph, start) if graph else {}


@declare(
    articulation.articulation_points,
    inputs=_SEARCH,
    story=Articulation,
    judge=judge.POINTS,
    exam=Exam(problem.a_bridge_and_a_tie, problem.pose_points),
    student=StudentVersion(mark_result=judge.mark_points),
    example='gg.graph("A-B A-C B-C C-D"), "A"',
)
def articulation_points(graph: Adjacency, start: Node) -> set[Node]:
    """Return the nodes whose removal disconnects their component.

    >>> articulation_points({"A": ["B"], "B": ["A", "C"], "C": ["B"]})
    {'B'}
    """
    return articulation.articulation_points(graph, start) if graph else set()


@declare(
    articulation.bridges,
    inputs={"graph": Graphs(directed=False)},
    story=Bridges,
    judge=judge.BRIDGES,
    exam=Exam(problem.a_bridge_and_a_tie, problem.pose_bridges),
    student=StudentVersion(mark_result=judge.mark_bridges),
    example='gg.graph("A-B A-C B-C C-D")',
)
def bridges(graph: Adjacency) -> list[tuple[Node, Node]]:
    """Return the edges whose removal disconnects their component, each as (parent, child).

    >>> bridges({"A": ["B"], "B": ["A"]})
    [('A', 'B')]
    """
    # The search sees a MultiGraph's repeated edge just once, so it takes that for a bridge.
    return [edge for edge in articulation.bridges(graph) if not graph.is_repeated(*edge)]
