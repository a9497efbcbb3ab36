"""Topological sort and strong components."""

from graphgames.algorithms import topological
from graphgames.animation.story.topic import declare
from graphgames.inputs.kinds import Graphs
from graphgames.topics.topological import judge, problem
from graphgames.topics.topological.story import StrongComponents, Topological

topological_sort = declare(
    topological.topological_sort,
    example='gg.graph("A->B A->C C->B")',
    inputs={"graph": Graphs(directed=True)},
    story=Topological,
    judge=judge.TOPOLOGICAL_SORT,
    mark=judge.mark_order,
    problem=problem.a_sort_that_restarts,
    pose=problem.pose_sort,
)

strong_components = declare(
    topological.strong_components,
    example='gg.graph("A->B B->A B->C")',
    inputs={"graph": Graphs(directed=True)},
    story=StrongComponents,
    judge=judge.STRONG_COMPONENTS,
    mark=judge.mark_components,
    problem=problem.two_components_with_cycles,
    pose=problem.pose_components,
)
