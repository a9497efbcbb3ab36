"""The exam problem on branch and bound."""

from itertools import permutations

from graphgames.animation.story.step_log import StepLog
from graphgames.inputs.kinds import Costs
from graphgames.inputs.random_inputs import StableRandom
from graphgames.support.text import amount
from graphgames.topics.assignment.matrix import LETTERS, MatrixView, plan
from graphgames.topics.problems import Algorithm, Problem, Run, commas

NODES = "How many nodes are made, with the root and the pruned ones"
_TIES = {"best": "with equal bounds", "depth": "on one level", "breadth": "on one level"}


def a_node_pruned_later(assign: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a matrix with one cheapest plan, in which some live node is pruned later."""
    costs = Costs().random(rng, {})
    totals = sorted(sum(costs[w][j] for w, j in enumerate(p)) for p in permutations(range(4)))
    best = assign(costs)
    if totals[0] == totals[1] or best.jobs == (0, 1, 2, 3) or not 12 <= best.nodes <= 17:
        return None
    run = Run(assign, costs)
    return pose(run) if run.story.overtaken else None


def pose(run: Run) -> Problem:
    costs, order, best = run.case["costs"], run.case["order"], run.result
    row, column = run.story.row, run.story.column
    in_order = "Assign the workers in order, and try the jobs from 0 up."
    typed_plan = {"The workers' jobs, in the workers' order": commas(best.jobs)}
    if run.story.is_transposed:
        in_order = "Fill the jobs from 0 up, and try the workers in alphabetical order."
        workers = [LETTERS[best.jobs.index(job)] for job in range(len(costs[0]))]
        typed_plan = {"The jobs' workers, in the jobs' order": commas(workers)}
    matrix = MatrixView(log := StepLog(), costs)
    log.add_step("The costs.")
    cheapest = commas(plan(best.jobs))
    rows, columns = ("four" if len(line) == 4 else len(line) for line in (costs, costs[0]))
    facts = f"The rows are {rows} workers, and the columns are {columns} jobs."
    return Problem(
        "Branch and bound",
        f"{facts} Give each {row} a different {column}, at the least total cost, by {order}-first "
        f"branch and bound. Draw the tree, with a level for every {row}. A node's bound is its "
        f"cost so far, plus each unassigned {row}'s cheapest free {column}.",
        f"Begin with the diagonal as the best so far. {in_order} "
        "Prune a node whose bound does not beat the best so far. Of live nodes "
        f"{_TIES[order]}, take the leftmost.",
        log.scene("costs", [matrix.costs_panel()]),
        run,
        {
            "The cheapest assignment, and its cost": f"{cheapest}, at {amount(best.cost)}",
            NODES: str(best.nodes),
        },
        room=75,
        facts=facts,
        typed={
            **typed_plan,
            "The least cost": amount(best.cost),
            NODES: str(best.nodes),
        },
    )
