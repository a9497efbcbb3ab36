"""Topological sort and strong components."""

from graphgames.algorithms import Node, topological
from graphgames.animation.story.topic import Exam, StudentVersion, declare
from graphgames.inputs.adjacency import Adjacency
from graphgames.inputs.kinds import Graphs
from graphgames.topics.topological import judge, problem
from graphgames.topics.topological.story import StrongComponents, Topological


@declare(
    topological.topological_sort,
    inputs={"graph": Graphs(directed=True)},
    story=Topological,
    judge=judge.TOPOLOGICAL_SORT,
    exam=Exam(problem.a_sort_that_restarts, problem.pose_sort),
    student=StudentVersion(mark_result=judge.mark_order),
    example='gg.graph("A->B A->C C->B")',
)
def topological_sort(graph: Adjacency) -> list[Node]:
    """Return the nodes in an order in which every edge points forward, or raise a CycleError."""
    return topological.topological_sort(graph)


@declare(
    topological.strong_components,
    inputs={"graph": Graphs(directed=True)},
    story=StrongComponents,
    judge=judge.STRONG_COMPONENTS,
    exam=Exam(problem.two_components_with_cycles, problem.pose_components),
    student=StudentVersion(mark_result=judge.mark_components),
    example='gg.graph("A->B B->A B->C")',
)
def strong_components(graph: Adjacency) -> list[set[Node]]:
    """Return the strongly connected components: the groups of nodes that all reach each other."""
    return topological.strong_components(graph)
