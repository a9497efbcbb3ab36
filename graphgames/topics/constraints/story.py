"""Backtracking over variables and their domains, told step by step."""

from collections.abc import Iterable
from typing import Any

from graphgames.algorithms import Graph, Node
from graphgames.algorithms.constraints import Colouring, Domains, Filled, Grid
from graphgames.animation.drawing.scene import Meaning, Panel, Scene
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_choice, yes_or_no
from graphgames.animation.story.step_log import Part, StepLog, keys
from graphgames.animation.story.tree_search import TreeSearch
from graphgames.inputs.adjacency import Adjacency
from graphgames.support.text import count, listed, name, with_noun
from graphgames.topics.constraints.views import Board, MapView, SudokuView

MAX_CHOICES = 9
LOOK_AHEADS = {
    "none": "A {noun} is tested only against the choices made so far.",
    "forward": "Forward checking strikes each chosen {noun} from the neighbours.",
    "arcs": "Arc consistency strikes out a {noun} once it is all that a neighbour has left.",
}


class Constraints(TreeSearch):
    """The story of backtracking over variables and their domains, on any Board."""

    smaller = "more looking ahead, or a smaller problem"
    board: Board
    draws_forced_moves = True  # in the tree

    def __init__(self, look_ahead: str, fewest_first: bool) -> None:
        super().__init__()
        self.look_ahead, self.fewest_first = look_ahead, fewest_first
        self.nodes = [self.tree.add(None, "start")]  # from the root down
        self.chosen: dict[Node, Any] = {}
        self.pruner: tuple[Node, Any] | None = None  # whose value is being pruned
        self.pruned: dict[Node, list[Any]] = {}  # the domains that it has been pruned from
        self.tries: list[tuple[Node, Any]] = []
        self.has_guessed = False

    def introduce(self) -> str:
        """Show the root, and return the sentences that say how the search works."""
        order = " The variable with the fewest values goes next." if self.fewest_first else ""
        self.readout("so far:", "1 node")
        self.tree.go(0)
        return LOOK_AHEADS[self.look_ahead].format(noun=self.board.noun) + order

    @at("backtrack called")
    def set_up(self, domains: Domains) -> None:
        self._show(domains, domains)
        self.say(f"Each variable shows its domain: the {self.board.noun}s that it may take.")

    @at("take v")
    def take(self, v: Node, values: list[Any], domains: Domains, neighbours: Graph) -> None:
        free = [w for w in domains if w not in self.chosen] if self.fewest_first else []
        if len(free) > 1:
            self._tell_the_fewest(v, free, domains, neighbours)
        if not values:
            self.say(f"{self.board.name(v)} has no value to try.", light=[self.board.part(v)])

    def _tell_the_fewest(
        self, v: Node, free: list[Node], domains: Domains, neighbours: Graph
    ) -> None:
        left = {w: self._fitting(w, domains, neighbours) for w in free}
        least = len(left[v])
        if self.may_ask("next") and len(free) <= MAX_CHOICES:
            notes = {
                self.board.name(w): f"{self.board.name(w)} has {count(len(left[w]), 'value')} left"
                + (", but comes later." if len(left[w]) == least else ".")
                for w in free
            }
            question = a_choice("Which variable goes next?", self.board.name(v), notes)
            question.clicks = dict(zip(keys(map(self.board.part, free)), notes, strict=True))
            self.ask(question)
        is_tied = sum(len(values) == least for values in left.values()) > 1
        has = f"{self.board.name(v)} has the fewest values left, {least}"
        reason = f"{has}, and is the first such:" if is_tied else f"{has}:"
        self.say(reason, "it goes next.", [self.board.part(v)])

    def _fitting(self, v: Node, domains: Domains, neighbours: Graph) -> list[Any]:
        taken = [self.chosen[w] for w in neighbours[v] if w in self.chosen]
        return [value for value in domains[v] if value not in taken]

    @at("a clash?")
    def clash(self, v: Node, value: Any, neighbours: Graph, taken: bool) -> None:
        if self.look_ahead != "none":
            return
        board = self.board
        if self.chosen and self.may_ask(("clash", taken)):
            prompt = f"Can {with_noun(board.name(v))} be {name(value)}?"
            self.ask(yes_or_no(prompt, not taken, [board.part(v)]))
        if taken:
            w = next(w for w in neighbours[v] if w in self.chosen and self.chosen[w] == value)
            reason = (
                f"{with_noun(board.name(v), 'Node')} cannot be {name(value)}, "
                f"since its neighbour {with_noun(board.name(w))} is."
            )
            self.say(reason, light=[board.part(v), board.part(w), *board.link(v, w)])

    @at("try a value")
    def try_value(self, v: Node, value: Any, values: list[Any], domains: Domains) -> None:
        board = self.board
        node = self.nodes[-1]
        if len(values) > 1 or self.draws_forced_moves:
            node = self.tree.add(node, board.label(v, value))
        self.nodes.append(node)
        self.tree.go(node)
        self.chosen[v] = value
        self.tries.append((v, value))
        self.has_guessed |= len(values) > 1
        self._show([v], domains)
        self.readout("so far:", count(len(self.tries) + 1, "node"))
        variable = with_noun(board.name(v), "Node")
        if self.look_ahead == "none":
            reason = f"{variable} takes {name(value)}, which no neighbour has."
        elif len(values) == 1:
            reason = f"{variable} takes {name(value)}, which is all that it has left."
        else:
            reason = f"{variable} takes {name(value)}, which is next in its domain."
        self.say(reason, light=[board.part(v), self.tree.node(node)])

    @at("strike it out")
    def prune(self, v: Node, w: Node, value: Any, domains: Domains) -> None:
        if self.pruner != (v, value):
            self._tell_pruning()
        self.pruner, self.pruned[w] = (v, value), domains[w]

    @at("propagate returns")
    def _tell_pruning(self) -> None:
        """Tell in one step all the domains that one value has been pruned from."""
        if self.pruner is None:
            return
        (v, value), pruned, board = self.pruner, self.pruned, self.board
        self.pruner, self.pruned = None, {}
        empty = [w for w in pruned if not pruned[w]]
        if self.may_ask(("empty", bool(empty))):
            prompt = (
                f"Once {name(value)} is struck from the neighbours of {with_noun(board.name(v))}, "
                "is one of them left with nothing?"
            )
            self.ask(yes_or_no(prompt, bool(empty), [board.part(v)]))
        self._show(pruned, pruned)
        verb = "is" if v in self.chosen else "can only be"
        has = f"{with_noun(board.name(v), 'Node')} {verb} {name(value)}"
        losers = listed([with_noun(board.name(w)) for w in pruned], 6)
        reason = f"{has}, so that is struck from {losers}."
        light: list[Part] = [*map(board.part, [*empty, *pruned])]
        light += [part for w in pruned for part in board.link(v, w)]
        if empty and len(self.nodes) > 1:
            self.tree.rest(self.nodes[-1], "pruned")
        verdict = f"{with_noun(board.name(empty[0]), 'Node')} has nothing left." if empty else ""
        self.say(reason, verdict, light, moment="empty domain" if empty else False)

    @at("take it back")
    def take_back(self, v: Node, value: Any, before: Domains, domains: Domains) -> None:
        node, board = self.nodes.pop(), self.board
        if self.tree.resting[node] == "done" and node == len(self.tree) - 1:
            self.tree.rest(node, "dead")
        del self.chosen[v]
        self.tree.go(self.nodes[-1])
        self._show(before, domains)
        back = " What it struck out comes back." if len(before) > 1 else ""
        choice = f"{with_noun(board.name(v), 'Node')} = {name(value)}"
        reason = f"{choice} leads to no solution, so it is taken back.{back}"
        self.say(reason, light=[board.part(v), self.tree.node(node)], moment="backtrack")

    @at("all done?")
    def done(self, taken: bool) -> None:
        if taken:
            self.tree.solution(self.nodes[-1])

    def ending(self, result: Colouring | Filled) -> None:
        self.tree.close()
        made = f"The search made {count(result.nodes, 'node')}."
        if self.tree.best is None:
            self.say(f"Nothing is left to try. {made}", "There is no solution.")
        else:
            self.say(made, "Every variable has a value, and no two neighbours share one.")

    def _show(self, variables: Iterable[Node], domains: Domains) -> None:
        for v in variables:
            self.board.show(v, domains[v], v in self.chosen and bool(domains[v]))

    def panels(self) -> list[Panel]:
        return [self.board.panel(), *self.tree.panels("Search tree")]

    def legend(self) -> list[Meaning]:
        usual = [
            m._replace(text="empties a domain") if m.state == "pruned" else m
            for m in super().legend()
        ]
        return [*self.board.legend(), *usual]


class Colour(Constraints):
    def __init__(self, graph: Adjacency, colours: Any, look_ahead: str, fewest_first: bool) -> None:
        super().__init__(look_ahead, fewest_first)
        lists = colours.values() if isinstance(colours, dict) else [colours]
        self.colours = list(dict.fromkeys(colour for each in lists for colour in each))
        self.board = MapView(self.log, graph, self.colours)

    def opening(self) -> None:
        colours = listed(self.colours, 6, "or") or "no colours"
        self.say(f"Neighbours must differ, with {colours} to choose from. {self.introduce()}")


class Sudoku(Constraints):
    draws_forced_moves = False

    def __init__(self, puzzle: Grid, look_ahead: str, fewest_first: bool) -> None:
        super().__init__(look_ahead, fewest_first)
        self.board = SudokuView(self.log, puzzle)
        self.blanks = sum(row.count(0) for row in puzzle)

    def opening(self) -> None:
        self.say(f"The variables are its {count(self.blanks, 'blank')}. {self.introduce()}")

    def panels(self) -> list[Panel]:
        return [self.board.panel(), *(self.tree.panels("Guesses") if self.has_guessed else ())]

    def legend(self) -> list[Meaning]:
        return super().legend() if self.has_guessed else self.board.legend()

    @staticmethod
    def draw_result(result: object) -> Scene | None:
        if not (isinstance(result, Filled) and result.grid):
            return None
        view = SudokuView(log := StepLog(), result.grid)
        log.add_step(f"A solution, found in {count(result.nodes, 'node')}.")
        return log.scene("sudoku", [view.panel()])
