"""Branch and bound on the assignment problem, told step by step."""

from math import inf

from graphgames.algorithms import assignment
from graphgames.algorithms.assignment import Assignment, Jobs, free_jobs
from graphgames.animation.drawing.scene import Meaning, Panel, Scene
from graphgames.animation.recording.recorder import Outcome
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_number, yes_or_no
from graphgames.animation.story.step_log import Part
from graphgames.animation.story.tree_search import EARLIER_BEST, TreeSearch
from graphgames.animation.story.views.frontier import FrontierView
from graphgames.support.text import brief, count, listed
from graphgames.topics.assignment.matrix import LETTERS, MatrixView, pair, plan, transposed

TURN = {"depth": "deepest", "breadth": "shallowest", "best": "lowest-bound"}
Live = list[tuple[float, Jobs, float]]


class Assign(TreeSearch):
    """The story of branch and bound, on a table whose letters are always the workers.

    With more workers than jobs, the search runs on the transposed costs, so that each level of its
    tree gives one job a worker. `_place` turns each of its choices back.
    """

    smaller = 'a smaller matrix or order="best"'

    def __init__(self, costs: assignment.Costs, order: str) -> None:
        super().__init__()
        self.order, self.matrix = order, MatrixView(self.log, costs)
        self.is_transposed = len(costs) > len(costs[0])
        self.costs = transposed(costs) if self.is_transposed else costs
        self.row, self.column = ("job", "worker") if self.is_transposed else ("worker", "job")
        self.live = FrontierView(
            self.log,
            "Live",
            lambda node: self._in_short(node[1]),
            lambda node: f"≥{brief(node[2])}",
        )
        self.nodes: dict[Jobs, int] = {}
        self.overtaken = 0  # how many were pruned after they had been kept

    def opening(self) -> None:
        self.readout("so far:", "0 nodes")
        rows, columns = count(len(self.costs), self.row), count(len(self.costs[0]), self.column)
        idle = "Some workers must be idle, so each level of the tree finds a worker for one job. "
        self.say(
            f"{idle if self.is_transposed else ''}"
            f"Give each of {rows} a different one of {columns}, at the least total cost. "
            f"The search is {self.order}-first."
        )

    @at("any answer will do to begin")
    def first_answer(self, answer: Jobs, least: float) -> None:
        total = self._show(answer)
        self._count(least)
        verdict = f"the cost to beat is {brief(least)}."
        if least == inf:
            verdict = "there is no cost to beat yet."
        self.say(f"Any assignment will do to begin. The diagonal costs {total}, so", verdict)

    @at("the root")
    def root(self, live: Live, least: float) -> None:
        self.live.show_heap(live)
        node = self._add((), live[0][2], least, "live")
        their = "its" if self.is_transposed else "their"
        reason = f"Even if every {self.row} had {their} cheapest {self.column}, the cost would be"
        reason += f" {self._show(())}. That is the root's bound."
        self.say(reason, light=[self.tree.node(node)])

    @at("overtaken?")
    def take(self, live: Live, jobs: Jobs, bound: float, least: float, taken: bool) -> None:
        self.live.show_heap(live)
        node = self.nodes[jobs]
        light = [self.tree.node(node)]
        if jobs and self.may_ask(("overtaken", taken)):
            prompt = f"The next live node is {self._path(jobs)}. Is it pruned?"
            note = "Compare its bound with the best so far, which may have improved since."
            self.ask(yes_or_no(prompt, taken, [*light, *self._cells(jobs)], note))
        self._show(jobs)
        which = TURN[self.order]
        reason = f"The {which} live node is {self._path(jobs)}, with bound {brief(bound)}."
        if taken:
            self.overtaken += 1
            self.tree.prune(node)
            reason += f" That does not beat the best so far, {brief(least)}:"
            self.say(reason, "prune it.", light, moment="pruning")
        else:
            self.tree.go(node)
            self.tree.rest(node, "done")
            branch = f"Try worker {LETTERS[len(jobs)]} in each free job."
            if self.is_transposed:
                branch = f"Try each free worker in job {len(jobs)}."
            self.say(f"{reason} {branch}", light=light)

    @at("no hope?")
    def prune(self, child: Jobs, bound: float, least: float, taken: bool) -> None:
        if taken:
            reason, light = self._child(child, bound, least, "pruned")
            reason += f" That does not beat {brief(least)}:"
            self.say(reason, "prune it.", light, moment="pruning")

    @at("keep it")
    def keep(self, live: Live, child: Jobs, bound: float, least: float) -> None:
        self.live.show_heap(live)
        reason, light = self._child(child, bound, least, "live")
        self.say(f"{reason} That is under {brief(least)}, so the node stays live.", light=light)

    @at("a better answer")
    def improve(self, child: Jobs, least: float) -> None:
        reason, light = self._child(child, least, least, "fruitful")
        self.tree.new_best(self.nodes[child])
        verdict = "this is the best so far."
        done = "Everyone has a job" if self.row == "worker" else "Every job has a worker"
        self.say(f"{reason} {done}:", verdict, light, moment="new best")

    def ending(self, result: Assignment) -> None:
        self.tree.close()
        self.tree.mark_the_path_to_the_best()
        chosen = result.jobs
        if self.is_transposed:
            chosen = tuple(map(chosen.index, range(len(self.costs))))
        idle = [LETTERS[worker] for worker, job in enumerate(result.jobs) if job is None]
        rest = f" That leaves {listed(idle, len(LETTERS))} idle." if idle else ""
        self._show(chosen, chosen="best")
        self.say(
            f"No live node is left, after {count(result.nodes, 'node')}.",
            f"The cheapest is {listed(plan(result.jobs), len(LETTERS))}, "
            f"at {brief(result.cost)}.{rest}",
            self.tree.best_node(),
        )

    def conclude(self, title: str, outcome: Outcome) -> Scene:
        """Leave the code out of a transposed search, where its `job` would be a worker."""
        scene = super().conclude(title, outcome)
        return scene.without_code() if self.is_transposed else scene

    def _place(self, level: int, choice: int) -> tuple[int, int]:
        """Return the worker and the job that a choice at this level of the tree pairs."""
        return (choice, level) if self.is_transposed else (level, choice)

    def _pairs(self, jobs: Jobs) -> list[str]:
        return [pair(*self._place(level, choice)) for level, choice in enumerate(jobs)]

    def _path(self, jobs: Jobs) -> str:
        return listed(self._pairs(jobs)) or "the root"

    def _in_short(self, jobs: Jobs) -> str:
        """Name a live node, as in "a0 b2". Several may end in the same choice."""
        pairs = [text.replace("→", "") for text in self._pairs(jobs)]
        return " ".join(pairs if len(pairs) <= 4 else ["…", *pairs[-3:]]) or "start"

    def _child(self, child: Jobs, bound: float, least: float, state: str) -> tuple[str, list[Part]]:
        is_whole = len(child) == len(self.costs)
        if not is_whole and len(self.nodes) % 2 and self.may_ask("bound"):
            self._ask_bound(child, bound)
        node = self._add(child, bound, least, state)
        what = "cost" if is_whole else "bound"
        reason = f"With {self._pairs(child)[-1]}, the {what} is {self._show(child)}."
        return reason, [self.tree.node(node), self._cells(child)[-1]]

    def _ask_bound(self, child: Jobs, bound: float) -> None:
        so_far = sum(row[job] for row, job in zip(self.costs, child, strict=False))
        careless = so_far + sum(map(min, self.costs[len(child) :]))
        rest = f"Add each other {self.row}'s cheapest free {self.column}."
        not_free = f"uses a {self.column} that is taken, and so is not free."
        notes = [
            (so_far, f"{brief(so_far)} is the cost so far. {rest}"),
            (careless, f"{brief(careless)} {not_free}"),
        ]
        prompt = f"What is the bound for {self._path(child)}?"
        self.ask(a_number(prompt, bound, self._cells(child), notes))

    def _add(self, jobs: Jobs, bound: float, least: float, state: str) -> int:
        parent = self.nodes[jobs[:-1]] if jobs else None
        sign = "=" if len(jobs) == len(self.costs) else "≥"
        label = self._pairs(jobs)[-1] if jobs else "start"
        self.nodes[jobs] = self.tree.add(parent, label, f"{sign}{brief(bound)}", state)
        self._count(least)
        return self.nodes[jobs]

    def _count(self, least: float) -> None:
        self.readout("so far:", f"{count(len(self.nodes), 'node')}, best {brief(least)}")

    def _cells(self, jobs: Jobs) -> list[Part]:
        return [self.matrix.cell(*self._place(level, choice)) for level, choice in enumerate(jobs)]

    def _show(self, jobs: Jobs, chosen: str = "chosen") -> str:
        """Mark the cells that make up the node's bound, and write out their sum."""
        costs, free = self.costs, free_jobs(self.costs, jobs)
        cells = [*jobs, *(min(free, key=row.__getitem__) for row in costs[len(jobs) :])]
        for worker, job in self.matrix.places():
            level, choice = self._place(worker, job)  # which is its own inverse
            if choice == cells[level]:
                state = chosen if level < len(jobs) else "cheapest"
            else:
                state = "out" if level < len(jobs) or choice in jobs else ""
            self.matrix.cell(worker, job).mark(state)
        terms = [costs[level][choice] for level, choice in enumerate(cells)]
        if not 1 < len(terms) <= 8:
            return brief(sum(terms))
        return f"{' + '.join(map(brief, terms)).replace('+ -', '− ')} = {brief(sum(terms))}"

    def panels(self) -> list[Panel]:
        return [
            self.matrix.costs_panel(),
            *self.tree.panels("Search tree"),
            self.live.panel(),
        ]

    def legend(self) -> list[Meaning]:
        cells = [
            Meaning("cell", "chosen", "assigned / current path"),
            Meaning("cell", "cheapest", f"cheapest free {self.column} / live node"),
        ]
        rest = [meaning for meaning in super().legend() if meaning.state not in ("path", "live")]
        return [*cells, *rest, EARLIER_BEST]
