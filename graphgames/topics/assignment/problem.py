"""The exam problem on branch and bound."""

from itertools import permutations

from graphgames.inputs.kinds import Costs
from graphgames.inputs.random_inputs import Dice
from graphgames.story.step_log import StepLog
from graphgames.support.errors import InputError
from graphgames.support.text import amount
from graphgames.topics.assignment.matrix import MatrixView, pair
from graphgames.worksheets.problem import Algorithm, Problem, Run, commas

NODES = "How many nodes are made, with the root and the pruned ones"
_TIES = {"best": "with equal bounds", "depth": "on one level", "breadth": "on one level"}


def a_node_pruned_later(assign: Algorithm, dice: Dice) -> Problem | None:
    """One plan is cheapest, it is not the first answer, and some live node is overtaken."""
    costs = Costs().random(dice, {})
    totals = sorted(sum(costs[w][j] for w, j in enumerate(p)) for p in permutations(range(4)))
    best = assign(costs)
    if totals[0] == totals[1] or best.jobs == (0, 1, 2, 3) or not 12 <= best.nodes <= 17:
        return None
    run = Run(assign, costs)
    return None if run.story.tree.is_folded or not run.story.overtaken else pose(run)


def pose(run: Run) -> Problem:
    costs, order, best = run.case["costs"], run.case["order"], run.result
    if len(costs) > len(costs[0]):
        raise InputError(
            "A problem gives every worker a job, but there are more workers than jobs. Swap the "
            "rows and the columns."
        )
    matrix = MatrixView(log := StepLog(), costs)
    log.add_step("The costs.")
    plan = commas(pair(worker, job) for worker, job in enumerate(best.jobs))
    workers, jobs = ("four" if len(row) == 4 else len(row) for row in (costs, costs[0]))
    facts = f"The rows are {workers} workers, and the columns are {jobs} jobs."
    return Problem(
        "Branch and bound",
        f"{facts} Give each worker a different job, at the least total cost, by {order}-first "
        "branch and bound. Draw the tree, with a level for every worker. A node's bound is its "
        "cost so far, plus each unassigned worker's cheapest free job.",
        "Begin with the diagonal as the best so far. Assign the workers in order, and try the jobs "
        "from 0 up. Prune a node whose bound does not beat the best so far. Of live nodes "
        f"{_TIES[order]}, take the leftmost.",
        log.scene("costs", [matrix.costs_panel()]),
        run.scene,
        {
            "The cheapest assignment, and its cost": f"{plan}, at {amount(best.cost)}",
            NODES: str(best.nodes),
        },
        room=75,
        facts=facts,
        typed={
            "The workers' jobs, in the workers' order": commas(best.jobs),
            "The least cost": amount(best.cost),
            NODES: str(best.nodes),
        },
    )
