"""The assignment problem, by branch and bound."""

from dataclasses import replace
from typing import Any

from graphgames.algorithms import assignment
from graphgames.animation.story.topic import Exam, StudentVersion, declare
from graphgames.inputs.decimals import ordinary
from graphgames.inputs.kinds import Choice, Costs
from graphgames.support.text import brief
from graphgames.topics.assignment.judge import ASSIGN
from graphgames.topics.assignment.matrix import transposed
from graphgames.topics.assignment.own_story import StudentAssign
from graphgames.topics.assignment.problem import a_node_pruned_later, pose
from graphgames.topics.assignment.story import Assign


def _assign_either_way(costs: assignment.Costs, order: str) -> assignment.Assignment:
    """Give each worker a job, or if there are more workers than jobs, each job a worker."""
    if len(costs) <= len(costs[0]):
        return assignment.assign(costs, order)
    best = assignment.assign(transposed(costs), order)
    jobs: list[Any] = [None] * len(costs)
    for job, worker in enumerate(best.jobs):
        jobs[worker] = job
    return replace(best, jobs=tuple(jobs))


@declare(
    assignment.assign,
    inputs={
        "costs": Costs(),
        "order": Choice(
            ("depth", "breadth", "best"), "which live node is next", default="best", is_keyword=True
        ),
    },
    story=Assign,
    judge=ASSIGN,
    exam=Exam(a_node_pruned_later, pose),
    student=StudentVersion(picture=StudentAssign),
    example='[[7, 3, 8], [4, 2, 9], [5, 6, 8]], "best"',
    progress=lambda v: f"{v['nodes']:,} nodes, best {brief(v['least'])}",
)
def assign(costs: assignment.Costs, order: str) -> assignment.Assignment:
    """Find the cheapest way to give each worker (row) a different job (column).

    `order` says which live node is taken next: "depth", "breadth" or "best" first.
    If there are more workers than jobs, the job of each who is left idle is None.

    >>> assign([[1, 2], [1, 5]]).jobs
    (1, 0)
    """
    best = _assign_either_way(costs, order)
    return replace(best, cost=ordinary(best.cost))  # decimal costs were added exactly
