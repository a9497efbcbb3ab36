"""The assignment problem, by branch and bound."""

from dataclasses import replace
from typing import Any

from graphgames.algorithms import assignment
from graphgames.animation.story.topic import declare
from graphgames.inputs.decimals import ordinary
from graphgames.inputs.kinds import Choice, Costs
from graphgames.support.text import brief
from graphgames.topics.assignment.judge import ASSIGN
from graphgames.topics.assignment.matrix import transposed
from graphgames.topics.assignment.own_story import OwnAssign
from graphgames.topics.assignment.problem import a_node_pruned_later, pose
from graphgames.topics.assignment.story import Assign


def _with_an_ordinary_cost(costs: assignment.Costs, order: str) -> assignment.Assignment:
    """Run the search, whose decimal costs add exactly, and give the total as a plain float."""
    best = _run(costs, order)
    return replace(best, cost=ordinary(best.cost))


def _run(costs: assignment.Costs, order: str) -> assignment.Assignment:
    """With more workers than jobs, each job is given a worker instead."""
    if len(costs) <= len(costs[0]):
        return assignment.assign(costs, order)
    best = assignment.assign(transposed(costs), order)
    jobs: list[Any] = [None] * len(costs)
    for job, worker in enumerate(best.jobs):
        jobs[worker] = job
    return replace(best, jobs=tuple(jobs))


assign = declare(
    assignment.assign,
    example='[[7, 3, 8], [4, 2, 9], [5, 6, 8]], "best"',
    about="""The cheapest way to give each worker (row) a different job (column).

    `order` says which live node is taken next: "depth", "breadth" or "best" first.
    If there are more workers than jobs, the job of each who is left idle is None.

    >>> assign([[1, 2], [1, 5]]).jobs
    (1, 0)
    """,
    inputs={
        "costs": Costs(),
        "order": Choice(
            ("depth", "breadth", "best"), "which live node is next", default="best", is_keyword=True
        ),
    },
    run=_with_an_ordinary_cost,
    progress=lambda v: f"{v['nodes']:,} nodes, best {brief(v['least'])}",
    story=Assign,
    own_story=OwnAssign,
    judge=ASSIGN,
    problem=a_node_pruned_later,
    pose=pose,
)
