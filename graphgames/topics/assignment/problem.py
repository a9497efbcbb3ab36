"""The exam problem on branch and bound."""

from itertools import permutations

from graphgames.inputs.kinds import Costs
from graphgames.inputs.random_inputs import Dice
from graphgames.player.animate import told
from graphgames.story.step_log import StepLog
from graphgames.topics.assignment.matrix import MatrixView, pair
from graphgames.worksheets.problem import Algorithm, Problem, commas


def a_node_pruned_later(assign: Algorithm, dice: Dice) -> Problem | None:
    """One plan is cheapest, it is not the first answer, and some live node is overtaken."""
    costs = Costs().random(dice, {})
    totals = sorted(sum(costs[w][j] for w, j in enumerate(p)) for p in permutations(range(4)))
    best = assign(costs)
    if totals[0] == totals[1] or best.jobs == (0, 1, 2, 3) or not 12 <= best.nodes <= 17:
        return None
    story = told(assign, costs)
    if story.tree.is_folded or not story.overtaken:
        return None
    matrix = MatrixView(log := StepLog(), costs)
    log.add_step("The costs.")
    plan = commas(pair(worker, job) for worker, job in enumerate(best.jobs))
    return Problem(
        "Branch and bound",
        "The rows are four workers, and the columns are four jobs. Give each worker a different "
        "job, at the least total cost, by best-first branch and bound. Draw the tree, with a level "
        "for every worker. A node's bound is its cost so far, plus each unassigned worker's "
        "cheapest free job.",
        "Begin with the diagonal as the best so far. Assign the workers in order, and try the jobs "
        "from 0 up. Prune a node whose bound does not beat the best so far. Of live nodes with "
        "equal bounds, take the leftmost.",
        log.scene("costs", [matrix.costs_panel()]),
        story.scene,
        {
            "The cheapest assignment, and its cost": f"{plan}, at {best.cost}",
            "How many nodes are made, with the root and the pruned ones": str(best.nodes),
        },
        room=75,
    )
