"""Branch and bound on any search problem."""

from dataclasses import replace
from itertools import pairwise, permutations
from math import inf
from typing import Any

from graphgames.algorithms import branch_and_bound as plain
from graphgames.algorithms.backtracking import Move, State
from graphgames.algorithms.branch_and_bound import Cheapest, SearchNode
from graphgames.animation.drawing.scene import LegendEntry, Panel, Scene
from graphgames.animation.story.search_tree import EARLIER_BEST
from graphgames.animation.story.steps import StepLog, number_question, yes_no_question
from graphgames.animation.story.story import at
from graphgames.animation.story.topic import Exam, declare
from graphgames.animation.story.views import FrontierView, GridView, move_name, solution_text
from graphgames.inputs.checked_problems import CheckedProblem
from graphgames.inputs.kinds import Argument, OneOf, Problems
from graphgames.inputs.random_inputs import StableRandom
from graphgames.inputs.small_problems import RoundTrip
from graphgames.inputs.weighted import ordinary
from graphgames.support.errors import InputError
from graphgames.support.text import amount, count, glimpse
from graphgames.topics.backtracking import EXAMPLE, RULES, ProblemSearch
from graphgames.topics.problem_judges import BRANCH_AND_BOUND
from graphgames.topics.problems import Algorithm, Problem, Run

TURN = {"depth": "deepest", "breadth": "shallowest", "best": "lowest-bound"}
Live = list[tuple[float, int, float, SearchNode]]


class BranchAndBound(ProblemSearch):
    """The story of branch and bound."""

    smaller = "a smaller problem or a higher heuristic"

    def __init__(self, problem: CheckedProblem, order: str) -> None:
        super().__init__(problem)
        self.order = order
        self.live = FrontierView(
            self.log,
            "Live",
            lambda entry: self.names.text(entry[3].state),
            lambda entry: f"≥{amount(entry[2])}",
        )
        self.nodes: dict[SearchNode, int] = {}
        self.overtaken = 0  # how many were pruned after they had been kept

    def opening(self) -> None:
        self._count(inf)
        bound = "its cost so far, since the problem has no heuristic"
        if self.problem.has_heuristic:
            bound = "its cost so far plus the heuristic"
        self.say(f"Find a cheapest solution, {self.order}-first. A node's bound is {bound}.")

    @at("solved already?")
    def solved(self, root: SearchNode, taken: bool) -> None:
        if taken:
            self.tree.new_best(self._add(root, "=0", 0, "fruitful"))
            self.say(f"The start, {self.name(root.state)}, is a goal.", light=self.tree.best_node())

    @at("the root")
    def root(self, root: SearchNode, live: Live) -> None:
        self.live.show_heap(live)
        node = self._add(root, f"≥{amount(live[0][2])}", inf, "live")
        self.say(
            f"The root is {self.name(root.state)}, with bound {amount(live[0][2])}. "
            "There is no cost to beat yet.",
            light=[self.tree.node(node)],
        )

    @at("overtaken?")
    def take(self, live: Live, node: SearchNode, bound: float, least: float, taken: bool) -> None:
        at, state = self.nodes[node], self.name(node.state)
        light = [self.tree.node(at)]
        if least < inf and self.may_ask(("overtaken", taken)):
            note = "Compare its bound with the best so far, which may have improved since."
            prompt = f"The next live node is {state}. Is it pruned?"
            self.ask(yes_no_question(prompt, taken, light, note))
        self.live.show_heap(live)
        reason = f"The {TURN[self.order]} live node is {state}, with bound {amount(bound)}."
        if taken:
            self.overtaken += 1
            self._prune(at, reason, least)
        else:
            self.tree.go(at)
            self.tree.rest(at, "done")
            if self._has_moves(node.state):
                self.say(f"{reason} Try each of its moves.", light=light)
            else:
                self.tree.rest(at, "dead")
                self.say(f"{reason} It has no moves:", "a dead end.", light)

    @at("seen before?")
    def repeat(self, node: SearchNode, child: SearchNode, reached: Any, taken: bool) -> None:
        is_back = child.state in (node.state, (node.parent or node).state)
        if taken and not is_back and child.cost < inf:
            self.say(
                f"{self._leads(child)} at a cost of {amount(child.cost)}. That state has been "
                f"reached for {amount(reached[child.state])} already, so it gets no new node.",
                light=[self.tree.node(self.nodes[node])],
            )

    @at("prune it?")
    def compare(self, child: SearchNode, bound: float, least: float, taken: bool) -> None:
        if least < inf and self.may_ask(("prune", taken)):
            prompt = f"{self._sum(child, bound)} Is it pruned?"
            note = f"It is kept only if that is under the best so far, {amount(least)}."
            self.ask(yes_no_question(prompt, taken, [self.tree.node(self._above(child))], note))
        elif least == inf and not self.problem.is_goal(child.state) and self.may_ask("bound"):
            self._ask_bound(child, bound)
        if taken:
            sign = "=" if self.problem.is_goal(child.state) else "≥"
            node = self._add(child, f"{sign}{amount(bound)}", least, "pruned")
            self._prune(node, self._sum(child, bound), least)

    @at("keep it")
    def keep(self, live: Live, child: SearchNode, bound: float, least: float) -> None:
        self.live.show_heap(live)
        node = self._add(child, f"≥{amount(bound)}", least, "live")
        why = f"That is under {amount(least)}" if least < inf else "There is no cost to beat yet"
        reason = f"{self._sum(child, bound)} {why}, so the node stays live."
        self.say(reason, light=[self.tree.node(node)])

    @at("a better answer")
    def improve(self, child: SearchNode, least: float) -> None:
        self.tree.new_best(self._add(child, f"={amount(least)}", least, "fruitful"))
        verdict = "It is the best so far."
        self.say(self._sum(child, least), verdict, self.tree.best_node(), moment="new best")

    def ending(self, result: Cheapest) -> None:
        if self.tree.best is not None:
            self.tree.play(self.tree.best, self.say)
        self.tree.close()
        self.tree.mark_the_path_to_the_best()
        reason = f"No live node is left, after {count(result.nodes, 'node')}."
        if result.moves is None:
            self.say(reason, "It found no solution.")
            return
        found = solution_text([*map(move_name, result.moves)])
        unless = ", if the heuristic is never too high" if self.problem.has_heuristic else ""
        verdict = f"It has {found}, at a cost of {amount(result.cost)}. None is cheaper{unless}."
        self.say(reason, verdict, self.tree.best_node())

    def _has_moves(self, state: State) -> bool:
        try:
            return bool(self.problem.moves(state))
        except Exception:  # the search is about to raise it
            return True

    def _above(self, child: SearchNode) -> int:
        assert child.parent
        return self.nodes[child.parent]

    def _leads(self, child: SearchNode) -> str:
        return f"The move “{move_name(child.move)}” leads to {self.name(child.state)}"

    def _sum(self, child: SearchNode, bound: float) -> str:
        """Say where a move leads, and how that node's bound comes about."""
        if self.problem.is_goal(child.state):
            return f"{self._leads(child)}, a solution that costs {amount(child.cost)}."
        total = amount(bound)
        if self.problem.has_heuristic:
            left = amount(self.problem.heuristic(child.state))
            total = f"{amount(child.cost)} + {left} = {total}".replace("+ -", "− ")
        return f"{self._leads(child)}, whose bound is {total}."

    def _ask_bound(self, child: SearchNode, bound: float) -> None:
        assert child.parent
        if not isinstance(bound, int):
            return
        before, step = child.parent.cost, child.cost - child.parent.cost
        prompt = (
            f"{self._leads(child)}. It costs {amount(step)}, on top of {amount(before)} so far, "
            f"and the heuristic there is {amount(bound - child.cost)}. What is the bound?"
        )
        notes = [
            (child.cost, "That is the cost so far. Add the heuristic."),
            (bound - before, "That leaves out the cost of the earlier moves."),
        ]
        self.ask(number_question(prompt, bound, [self.tree.node(self._above(child))], notes))

    def _add(self, node: SearchNode, note: str, least: float, look: str) -> int:
        parent = self.nodes[node.parent] if node.parent else None
        self.nodes[node] = self.add(parent, node.move, node.state, note, look)
        self._count(least)
        return self.nodes[node]

    def _prune(self, node: int, reason: str, least: float) -> None:
        self.tree.prune(node)
        why = f"That does not beat the best so far, {amount(least)}:"
        if least == inf:
            why = "No solution can follow from it:"
        self.say(f"{reason} {why}", "prune it.", [self.tree.node(node)], moment="pruning")

    def _count(self, least: float) -> None:
        best = f"best {amount(least)}" if least < inf else "no solution"
        self.readout("so far:", f"{count(len(self.nodes), 'node')}, {best}")

    def panels(self) -> list[Panel]:
        return [*super().panels(), self.live.panel()]

    def legend(self) -> list[LegendEntry]:
        return [*super().legend(), EARLIER_BEST]


NODES = "How many nodes are made, with the root and the pruned ones"


def choose_towns(branch_and_bound: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a round trip with one cheapest answer, in which some live node is pruned later."""
    trip = RoundTrip.random(rng)
    tours = (("A", *middle, "A") for middle in permutations(trip.towns[1:]))
    totals = sorted(sum(trip.cost(a, b) for a, b in pairwise(tour)) for tour in tours)
    if totals[0] == totals[1] or not 10 <= branch_and_bound(trip).nodes <= 13:
        return None
    run = Run(branch_and_bound, trip)
    return pose_cheapest(run) if run.story.overtaken else None


def _table_of_costs(trip: RoundTrip) -> Scene:
    cells = [[cost or "–" for cost in row] for row in trip.costs]
    table = GridView(log := StepLog(), trip.towns, trip.towns, cells)
    log.add_step("The costs.")
    return log.scene("costs", [table.panel("Costs", "From", "town")])


def pose_cheapest(run: Run) -> Problem:
    given, order, best = run.given["problem"], run.case["order"], run.result
    task = f"Find a cheapest solution by {order}-first branch and bound. Draw the tree."
    facts, first = "", "Try the moves in order. Skip a state that has been reached as cheaply."
    if isinstance(given, RoundTrip):
        facts = (
            "The table gives the cost from each row's town to each column's. A solution goes from "
            "A to every other town once, and back to A. A node's bound is its cost so far, plus "
            "the least cost in the row of each town that it has yet to leave."
        )
        first = "Try the towns in alphabetical order. Going back to A is a move of its own."
    ties = "with equal bounds" if order == "best" else "on one level"
    answer = "none" if best.path is None else run.story.names.text(best.path[-1])
    return Problem(
        "Branch and bound on a problem",
        f"{facts} {task}".strip(),
        f"{first} Test for a solution when a node is made. Prune a node whose bound does not beat "
        f"the best so far. Of live nodes {ties}, take the oldest.",
        _table_of_costs(given) if facts else None,
        run,
        {
            "The cheapest trip, as in ABCDA" if facts else "The cheapest goal": answer,
            "Its cost": amount(best.cost),
            NODES: str(best.nodes),
        },
        room=75,
        facts=facts,
        unsaid="" if facts else f"{RULES}, with the costs and the heuristic",
    )


class _Bounded(CheckedProblem):
    """A problem whose bounds must hold, which the cost so far alone cannot if a move may gain."""

    def cost(self, state: State, move: Move) -> Any:
        cost = super().cost(state, move)
        if cost < 0 and not self.has_heuristic:
            raise InputError(
                f"The move {glimpse(move)} from {glimpse(state)} costs {glimpse(cost)}, so the "
                f"cost so far is no bound. Give {self.title} a heuristic(state) that is never "
                "more than the cost that is left, and so may be negative too."
            )
        return cost


class _ProblemsWithBounds(Problems):
    def coerce(self, value: Any, argument: Argument) -> CheckedProblem:
        return _Bounded(value)


@declare(
    plain.branch_and_bound,
    inputs={
        "problem": _ProblemsWithBounds(RoundTrip.random),
        "order": OneOf(tuple(TURN), "which live node is next", default="best", is_keyword=True),
    },
    story=BranchAndBound,
    judge=BRANCH_AND_BOUND,
    exam=Exam(choose_towns, pose_cheapest),
    example=f"{EXAMPLE}    def cost(self, state, n): return 1\n"
    '    def heuristic(self, state): return (3 - sum(state)) / 2\nSums(), "best"',
    progress=lambda v: f"{v['nodes']:,} nodes, best {amount(v['least'])}",
)
def branch_and_bound(problem: CheckedProblem, order: str) -> Cheapest:
    """Find a search problem's cheapest solution, provided that its heuristic is never too high.

    A node's bound is its cost so far plus the heuristic. `order` says which live node is taken
    next: "depth", "breadth" or "best" first. A state that has been reached as cheaply is skipped.

    >>> best = branch_and_bound(RoundTrip(((0, 1, 9, 4), (9, 0, 1, 9), (9, 9, 0, 1), (1, 9, 9, 0))))
    >>> best.cost, best.moves
    (4, ['B', 'C', 'D', 'A'])
    """
    with problem.searching():
        best = plain.branch_and_bound(problem, order)
    return replace(best, cost=ordinary(best.cost))  # decimal costs were added exactly
