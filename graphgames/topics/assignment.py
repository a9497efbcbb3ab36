"""Branch and bound on the assignment problem, told step by step."""

from itertools import product
from math import inf
from string import ascii_lowercase

from graphgames.algorithms.assignment import Assignment, Jobs, free_jobs
from graphgames.checked.searches import assign
from graphgames.drawing import problem_panels
from graphgames.drawing.scene import Key, Meaning, Panel
from graphgames.inputs import numbers
from graphgames.support.errors import InputError
from graphgames.support.text import brief, count, listed
from graphgames.topics.questions import a_number, yes_or_no
from graphgames.topics.search_tree import TreeSearch
from graphgames.topics.story import at, tells

LARGEST_DRAWN = len(ascii_lowercase)
TURN = {"depth": "deepest", "breadth": "shallowest", "best": "lowest-bound"}


@tells(assign)
class Assign(TreeSearch):
    smaller = 'a smaller matrix or order="best"'

    def __init__(self, costs: object, *, order: str = "best") -> None:
        super().__init__()
        self.costs, self.order = numbers.costs(costs), order
        if len(self.costs[0]) > LARGEST_DRAWN:
            raise InputError(
                f"A picture holds at most {LARGEST_DRAWN} jobs, but this matrix has "
                f"{len(self.costs[0])}. Call gg.assign(...) directly for the result."
            )
        self.workers = ascii_lowercase[: len(self.costs)]
        self.nodes: dict[Jobs, int] = {}

    def opening(self) -> None:
        self.readout("so far:", "0 nodes")
        size = (
            f"{count(len(self.costs), 'worker')} a different one of "
            f"{count(len(self.costs[0]), 'job')}"
        )
        self.say(f"Give each of {size}, at the least total cost. The search is {self.order}-first.")

    @at("any answer will do to begin")
    def first_answer(self, answer: Jobs, least: float) -> None:
        total = self._show(answer)
        self._count(least)
        verdict = (
            "there is no cost to beat yet."
            if least == inf
            else f"the cost to beat is {brief(least)}."
        )
        self.say(f"Any assignment will do to begin. The diagonal costs {total}, so", verdict)

    @at("the root")
    def root(self, live: list[tuple[float, Jobs, float]], least: float) -> None:
        node = self._add((), live[0][2], least, "live")
        reason = "Even if every worker had their cheapest job, the cost would be"
        self.say(f"{reason} {self._show(())}. That is the root's bound.", lit=[("bud", node)])

    @at("overtaken?")
    def take(self, jobs: Jobs, bound: float, least: float, taken: bool) -> None:
        node = self.nodes[jobs]
        if jobs and self.may_ask(("overtaken", taken)):
            prompt = f"The next live node is {self._path(jobs)}. Is it pruned?"
            note = "Compare its bound with the best so far, which may have improved since."
            about: list[Key] = [("bud", node), *(("cell", *pair) for pair in enumerate(jobs))]
            self.ask(yes_or_no(prompt, taken, about, note))
        self._show(jobs)
        reason = (
            f"The {TURN[self.order]} live node is {self._path(jobs)}, with bound {brief(bound)}."
        )
        if taken:
            self.tree.prune(node)
            self.say(
                f"{reason} That does not beat the best so far, {brief(least)}:",
                "prune it.",
                [("bud", node)],
                "pruning",
            )
        else:
            self.tree.go(node)
            self.tree.rest(node, "done")
            self.say(
                f"{reason} Try worker {self.workers[len(jobs)]} in each free job.",
                lit=[("bud", node)],
            )

    @at("no hope?")
    def prune(self, child: Jobs, bound: float, least: float, taken: bool) -> None:
        if taken:
            reason, lit = self._child(child, bound, least, "pruned")
            self.say(f"{reason} That does not beat {brief(least)}:", "prune it.", lit, "pruning")

    @at("keep it")
    def keep(self, child: Jobs, bound: float, least: float) -> None:
        reason, lit = self._child(child, bound, least, "live")
        self.say(f"{reason} That is under {brief(least)}, so the node stays live.", lit=lit)

    @at("a better answer")
    def improve(self, child: Jobs, least: float) -> None:
        reason, lit = self._child(child, least, least, "fruitful")
        self.tree.new_best(self.nodes[child])
        self.say(f"{reason} Everyone has a job:", "this is the best so far.", lit, "new best")

    def ending(self, result: Assignment) -> None:
        self.tree.close()
        self._show(result.jobs, chosen="best")
        lit = [] if self.tree.best is None else [("bud", self.tree.best)]
        verdict = f"The cheapest is {self._path(result.jobs)}, at {brief(result.cost)}."
        self.say(f"No live node is left, after {count(result.nodes, 'node')}.", verdict, lit)

    def _child(self, child: Jobs, bound: float, least: float, state: str) -> tuple[str, list[Key]]:
        worker = len(child) - 1
        if len(child) < len(self.costs) and (len(self.nodes) % 2) and self.may_ask("bound"):
            so_far = sum(row[job] for row, job in zip(self.costs, child, strict=False))
            careless = so_far + sum(map(min, self.costs[len(child) :]))
            rest = "Add each other worker's cheapest free job."
            notes = [
                (so_far, f"{brief(so_far)} is the cost so far. {rest}"),
                (careless, f"{brief(careless)} uses a job that is taken, and so is not free."),
            ]
            prompt = f"What is the bound for {self._path(child)}?"
            self.ask(a_number(prompt, bound, [("cell", *pair) for pair in enumerate(child)], notes))
        node = self._add(child, bound, least, state)
        kind = "cost" if len(child) == len(self.costs) else "bound"
        reason = f"With {self._pair(worker, child[-1])}, the {kind} is {self._show(child)}."
        return reason, [("bud", node), ("cell", worker, child[-1])]

    def _add(self, jobs: Jobs, bound: float, least: float, state: str) -> int:
        parent, label = (
            (self.nodes[jobs[:-1]], self._pair(len(jobs) - 1, jobs[-1]))
            if jobs
            else (None, "start")
        )
        sign = "=" if len(jobs) == len(self.costs) else "≥"
        self.nodes[jobs] = self.tree.add(parent, label, f"{sign}{brief(bound)}", state)
        self._count(least)
        return self.nodes[jobs]

    def _count(self, least: float) -> None:
        self.readout("so far:", f"{count(len(self.nodes), 'node')}, best {brief(least)}")

    def _show(self, jobs: Jobs, chosen: str = "chosen") -> str:
        """Mark the cells that make up the node's bound, and write out their sum."""
        costs, free = self.costs, free_jobs(self.costs, jobs)
        cells = [*jobs, *(min(free, key=row.__getitem__) for row in costs[len(jobs) :])]
        for worker, job in product(range(len(costs)), range(len(costs[0]))):
            if job == cells[worker]:
                state = chosen if worker < len(jobs) else "cheapest"
            else:
                state = "out" if worker < len(jobs) or job in jobs else ""
            self.board.set(("cell", worker, job), state)
        terms = [costs[worker][job] for worker, job in enumerate(cells)]
        written = " + ".join(map(brief, terms)).replace("+ -", "− ") + " = "
        return written * (1 < len(terms) <= 8) + brief(sum(terms))

    def _pair(self, worker: int, job: int) -> str:
        return f"{self.workers[worker]}→{job}"

    def _path(self, jobs: Jobs) -> str:
        return listed([self._pair(*pair) for pair in enumerate(jobs)], 8) or "the root"

    def panels(self) -> list[Panel]:
        return [problem_panels.matrix(self.costs, self.workers), *self.tree.panels("Search tree")]

    def legend(self) -> list[Meaning]:
        cells = [
            Meaning("cell", "chosen", "assigned / current path"),
            Meaning("cell", "cheapest", "cheapest free job / live node"),
        ]
        rest = [meaning for meaning in super().legend() if meaning.state not in ("path", "live")]
        return [*cells, *rest, Meaning("star", "solution", "an earlier best")]
