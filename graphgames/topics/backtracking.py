"""Backtracking on any search problem, and what it shares with branch and bound."""

from dataclasses import dataclass

from graphgames.algorithms import backtracking
from graphgames.algorithms.backtracking import Move, Solutions, State
from graphgames.animation.drawing.scene import LegendEntry, Panel
from graphgames.animation.drawing.tree_panel import path_to
from graphgames.animation.story.search_tree import TreeSearch
from graphgames.animation.story.state_names import StateNames
from graphgames.animation.story.steps import choice_question, node_question
from graphgames.animation.story.story import at
from graphgames.animation.story.topic import Exam, declare
from graphgames.animation.story.views import move_name, solution_text
from graphgames.inputs.checked_problems import CheckedProblem
from graphgames.inputs.kinds import Problems, Switch
from graphgames.inputs.random_inputs import StableRandom
from graphgames.inputs.small_problems import SubsetSum
from graphgames.support.text import WholeName, count, listed, whole_row, with_noun
from graphgames.topics.problem_judges import BACKTRACK
from graphgames.topics.problems import Algorithm, Problem, Run, commas


class ProblemSearch(TreeSearch):
    """The base of the stories that grow the tree of a search problem."""

    smaller = "a smaller problem"

    def __init__(self, problem: CheckedProblem) -> None:
        super().__init__()
        self.problem, self.names = problem, StateNames(problem.label)

    def name(self, state: State) -> str:
        return WholeName(with_noun(WholeName(self.names.text(state)), "state"))

    def add(self, parent: int | None, move: Move, state: State, *note_and_look: str) -> int:
        """Add a state to the tree, with the move that led to it."""
        choice = "" if parent is None else move_name(move)
        label, board = self.names.text(state), self.names.board(state)
        return self.tree.add(parent, label, *note_and_look, choice=choice, board=board)

    def panels(self) -> list[Panel]:
        return self.tree.panels("Search tree", is_alone=True)


@dataclass
class _Visit:
    """A state on the current path."""

    node: int
    state: State
    moves: int = 0  # how many have been tried
    children: int = 0


_OUTCOMES = {  # with why each holds
    "a solution": "It passes the goal test.",
    "a dead end": "It is not a goal, and no move leads on from it.",
    "neither": "It is not a goal, and a move leads on from it.",
}


class Backtrack(ProblemSearch):
    """The story of backtracking."""

    def __init__(self, problem: CheckedProblem, every: bool) -> None:
        super().__init__(problem)
        self.every = every
        self.path: list[_Visit] = []
        self.move: Move = None
        self.found: list[str] = []
        self.dead_ends = 0
        self.stuck: tuple[int, list[_Visit]] | None = None  # a step at a leaf, and the path to it

    def opening(self) -> None:
        self._count()
        self.say(
            f"Look for {'every solution' if self.every else 'a solution'}: choose a move, explore "
            "what follows from it, and take it back."
        )

    @at("a solution?")
    def visit(self, state: State, on_path: set[State], taken: bool) -> None:
        parent, reason = None, f"The search starts at {self.name(state)}."
        if self.path:
            parent = self.path[-1].node
            reason = f"Choose “{move_name(self.move)}”, which leads to {self.name(state)}."
            self._ask_outcome(state, on_path, taken)
        node = self.add(parent, self.move, state)
        self.tree.go(node)
        self.path.append(_Visit(node, state))
        if taken:
            self.found.append(self.name(state))
            self.tree.solution(node)
        self._count()
        if not taken:
            self.say(reason, light=[self.tree.node(node)])
            return
        verdict = f"solution number {len(self.found):,}." if self.every else "a solution."
        self.say(
            f"{reason} That passes the goal test:", verdict, [self.tree.node(node)], "solution"
        )
        self.stuck = self.coming_step - 1, [*self.path]
        self.path.pop()

    @at("choose a move")
    def choose(self, move: Move, child: State, taken: bool) -> None:
        here, self.move = self.path[-1], move
        here.moves, here.children = here.moves + 1, here.children + taken
        if taken:
            self._ask_where_from(here)
        elif child != here.state:
            self.tree.go(here.node)
            self.say(
                f"From {self.name(here.state)}, “{move_name(move)}” leads back to "
                f"{self.name(child)}. That is on the path already, so the move is skipped.",
                light=[self.tree.node(each.node) for each in self.path if each.state == child],
            )

    @at("take it back")
    def take_back(self) -> None:
        here, state = self.path[-1], self.name(self.path[-1].state)
        reason = f"Every move from {state} has been tried."
        if not here.children:
            self.dead_ends += 1
            self.stuck = self.coming_step - 1, [*self.path]
            self.tree.rest(here.node, "dead")
            reason = f"No move {'leads on' if here.moves else 'is allowed'} from {state}, which "
            reason += "is not a goal: a dead end."
        self.path.pop()
        if self.path:
            self.tree.go(self.path[-1].node)
            verdict = f"Take back “{self.tree.tree_nodes[here.node].choice}”."
            self.say(reason, verdict, [self.tree.node(here.node)], "backtrack")

    def ending(self, result: Solutions) -> None:
        dead_ends = f" and {count(self.dead_ends, 'dead end')}" if self.dead_ends else ""
        after = f"After {count(result.nodes, 'node')}{dead_ends},"
        if self.tree.best is not None and not self.every:
            self.tree.play(self.tree.best, self.say)
        self.tree.close()
        if not self.found:
            self.say(f"{after} every move has been tried.", "There is no solution.")
        elif self.every:
            solutions = count(len(self.found), "solution")
            verdict = f"It found {solutions}: {whole_row(self.found, between='; ')}."
            self.say(f"{after} every move has been tried.", verdict)
        else:
            verdict = f"the first solution is {self.found[0]}."
            if self.names.board(result.solutions[0]):  # which the picture shows better
                _, *nodes = path_to(self.tree.tree_nodes, self.tree.best or 0)
                moves = [self.tree.tree_nodes[i].choice for i in nodes]
                verdict = f"it has {solution_text(moves)}."
            self.say(after, verdict, self.tree.best_node())

    def _count(self) -> None:
        found = count(len(self.found), "solution")
        self.readout("so far:", f"{count(len(self.tree), 'node')}, {found}")

    def _ask_outcome(self, state: State, on_path: set[State], is_goal: bool) -> None:
        if not self.may_ask(("outcome", is_goal)):
            return
        answer = "a solution"
        if not is_goal:
            try:
                onward = {self.problem.after(state, move) for move in self.problem.moves(state)}
            except Exception:  # the search will raise it, if it gets that far
                return
            answer = "neither" if onward - on_path - {state} else "a dead end"
        notes = dict.fromkeys(_OUTCOMES, _OUTCOMES[answer])
        prompt = f"The move “{move_name(self.move)}” leads to {self.name(state)}. What is that?"
        self.ask(choice_question(prompt, answer, notes, [self.tree.node(self.path[-1].node)]))

    def _ask_where_from(self, here: _Visit) -> None:
        """Ask how far the search backs up, while the last leaf is still on view."""
        stuck, self.stuck = self.stuck, None
        if stuck and len(stuck[1]) > 2 and self.may_ask("back up"):
            step, path = stuck
            nodes = {visit.state: visit.node for visit in path}
            notes = {
                visit.state: "It has no move left to try."
                if visit.node > here.node
                else "A deeper state still has a move to try, and that comes first."
                for visit in path
            }
            prompt = "The search has to back up. From which state does it choose its next move?"
            question = node_question(
                prompt,
                here.state,
                notes,
                lambda state: self.tree.node(nodes[state]),
                otherwise="is not on the current path.",
                name=self.names.text,
            )
            self.ask(question, step)

    def legend(self) -> list[LegendEntry]:
        return [*super().legend(), LegendEntry("star", "solution", "a solution")]


NODES = "How many nodes the tree has, with the root"
RULES = "the states, the moves in their order and the goal"


def choose_numbers(backtrack: Algorithm, rng: StableRandom) -> Problem | None:
    """Set a subset sum with two or three solutions, whose tree can be drawn by hand."""
    problem = SubsetSum.random(rng)
    found = backtrack(problem, every=True)
    if len(found.solutions) not in (2, 3) or not 13 <= found.nodes <= 19:
        return None
    return pose_backtracking(Run(backtrack, problem, every=True))


def pose_backtracking(run: Run) -> Problem:
    given, found, facts = run.given["problem"], run.result, ""
    rule = "Try the moves in order. Never go on from a solution, or back to a state on the path."
    if isinstance(given, SubsetSum):
        facts = f"Some of the numbers {listed(given.numbers)} are to add up to {given.target}."
        rule = (
            "The root has no numbers. A move adds a number that is larger than any so far, if the "
            f"sum stays within {given.target}. Try the smallest first. Write a solution as in 1+2."
        )
    sought = "every such set" if facts else "every solution"
    return Problem(
        "Backtracking",
        f"{facts} Find {sought if run.case['every'] else 'the first solution'} by backtracking. "
        "Draw the tree, and mark its solutions and its dead ends.".strip(),
        rule,
        None,
        run,
        {
            "The solutions, as they are found": commas(
                map(run.story.names.in_full, found.solutions)
            ),
            NODES: str(found.nodes),
        },
        room=75,
        moments=["solution", "backtrack"],
        facts=facts,
        unsaid="" if facts else RULES,
    )


EXAMPLE = """\
class Sums:  # the ways to make 3 from ones and twos
    start = ()
    def moves(self, state): return [n for n in (1, 2) if sum(state) + n <= 3]
    def after(self, state, n): return (*state, n)
    def is_goal(self, state): return sum(state) == 3
"""


@declare(
    backtracking.backtrack,
    inputs={
        "problem": Problems(SubsetSum.random),
        "every": Switch("whether to find every solution", default=False, is_keyword=True),
    },
    story=Backtrack,
    judge=BACKTRACK,
    exam=Exam(choose_numbers, pose_backtracking),
    example=f"{EXAMPLE}Sums(), True",
    progress=lambda v: f"{v['nodes']:,} nodes, {count(len(v['solutions']), 'solution')}",
)
def backtrack(problem: CheckedProblem, every: bool) -> Solutions:
    """Find a search problem's first solution, or with `every` all of them, by backtracking.

    It never goes on from a goal, nor back to a state that is on its current path.

    >>> backtrack(SubsetSum((1, 2, 3, 4), 5), every=True)
    Solutions(solutions=[(1, 4), (2, 3)], nodes=9)
    """
    with problem.searching():
        return backtracking.backtrack(problem, every)
