"""The story of backtracking over variables and their domains, on a map or a sudoku."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import isqrt
from typing import Any

from graphgames.algorithms import Graph, Node
from graphgames.algorithms.constraints import Colouring, Domains, Filled, Grid
from graphgames.animation.drawing import glyphs
from graphgames.animation.drawing.geometry import Box
from graphgames.animation.drawing.scene import Key, LegendEntry, Outline, Panel, Scene, Shape, Text
from graphgames.animation.drawing.theme import PAINTS
from graphgames.animation.story.search_tree import TreeSearch
from graphgames.animation.story.steps import Part, StepLog, choice_question, keys, yes_no_question
from graphgames.animation.story.story import at
from graphgames.animation.story.table import DASH, Layout
from graphgames.animation.story.views import GraphView
from graphgames.inputs.adjacency import Adjacency
from graphgames.support.text import count, listed, name, shorten, with_noun

MAX_WRITTEN = 5  # colours in a node
MAX_COLUMNS = 12  # variables in a trace table
SLASH = 6.5 - 4j  # from the middle of a digit to one end of the line that crosses it out


class MapView:
    """A graph whose nodes show the colours that they may still take."""

    noun = "colour"

    def __init__(self, log: StepLog, graph: Adjacency, colours: Sequence[Any]) -> None:
        self.graph = GraphView(log, graph).mark_all_plain()
        initials = [c[:1].upper() if isinstance(c, str) else name(c) for c in colours]
        are_distinct = len(set(initials)) == len(initials) and all(initials)
        words = initials if are_distinct else map(name, colours)
        self.short = dict(zip(colours, words, strict=True))
        self.has_short_values = all(len(word) == 1 for word in self.short.values())
        named = {c: p for c in colours for p in PAINTS if str(c).lower() in (p, p[0])}
        spare = [paint for paint in PAINTS if paint not in named.values()]
        self.paints = dict(zip((c for c in colours if c not in named), spare, strict=False)) | named

    def part(self, v: Node) -> Part:
        return self.graph.node(v)

    def link(self, v: Node, w: Node) -> list[Part]:
        return [self.graph.edge(v, w)]

    def removal(self, v: Node, value: Any, losers: Iterable[Node]) -> list[Part]:
        """Return what to light, to show that v removes a value from these variables' domains."""
        return [self.graph.edge(v, w) for w in losers]

    def name(self, v: Node) -> str:
        return name(v)

    def label(self, v: Node, value: Any) -> str:
        """Name a choice for its edge in the search tree, as "variable=value"."""
        return f"{shorten(name(v), 6)}={self.short[value]}"

    def written(self, values: Sequence[Any]) -> str:
        """Write a domain in short, as in "RGB"."""
        if len(values) > MAX_WRITTEN:
            return f"{len(values)} left"
        words = [self.short[value] for value in values]
        return ("" if all(len(word) == 1 for word in words) else ",").join(words) or DASH

    def show(self, v: Node, values: Sequence[Any], is_chosen: bool) -> None:
        node = self.graph.node(v)
        node.value.write(self.written(values))
        paint = self.paints.get(values[0]) if is_chosen else None
        unpainted = "finished" if is_chosen else ""
        node.mark(f"paint-{paint}" if paint else unpainted)
        node.flag.mark("" if values else "on")

    def panel(self) -> Panel:
        return self.graph.graph_panel()

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("value", "*", "its domain"),
            LegendEntry("flag", "*", "empty domain"),
        ]


class SudokuView:
    """A sudoku's grid.

    The key ("digit", r, c) has a cell's digit, and ("candidate", r, c, d) says whether d is left.
    Lighting ("cause", r, c) fills a cell, and lighting ("struck", r, c, d) shows d crossed out.
    """

    noun = "digit"
    has_short_values = True  # each is written as one character

    def __init__(self, log: StepLog, puzzle: Grid) -> None:
        self.log, self.puzzle, self.side = log, puzzle, isqrt(len(puzzle))
        self.has_candidates = self.has_removed = False

    def part(self, v: Any) -> Part:
        return Part(self.log, "cell", *v)

    def link(self, v: Node, w: Node) -> list[Part]:
        return []

    def removal(self, v: Any, value: Any, losers: Iterable[Any]) -> list[Part]:
        self.has_removed = True
        return [Part(self.log, "cause", *v), *(Part(self.log, "struck", *w, value) for w in losers)]

    def name(self, v: Any) -> str:
        return f"r{v[0] + 1}c{v[1] + 1}"

    def label(self, v: Node, value: Any) -> str:
        return f"{self.name(v)}={value}"

    def show(self, v: Any, values: Sequence[Any], is_chosen: bool) -> None:
        self.has_candidates |= not is_chosen
        self.log.set(("digit", *v), str(values[0]) if is_chosen else "")
        unfilled = "" if values else "empty"
        self.part(v).mark("seen" if is_chosen else unfilled)
        for digit in range(1, len(self.puzzle) + 1):
            is_left = digit in values and not is_chosen
            self.log.set(("candidate", *v, digit), "on" if is_left else "")

    def panel(self) -> Panel:
        size, side = len(self.puzzle), self.side
        width = {2: 56, 3: 45}[side] if self.has_candidates else 36
        places = list(product(range(size), range(size)))
        boxes: dict[Any, Box] = {
            (r, c): Box(c * width, r * width, (c + 1) * width, (r + 1) * width) for r, c in places
        }
        back: list[Shape] = [Outline("cell", boxes[at].outline(), ("cell", *at)) for at in places]
        front = [shape for at, box in boxes.items() for shape in self._contents(at, box)]
        for r, c in product(range(0, size, side), repeat=2):
            frame = Box.joining([boxes[r, c], boxes[r + side - 1, c + side - 1]])
            front.append(Outline("frame", frame.outline()))
        for i in range(size):
            middle = (i + 0.5) * width
            front += [
                Text("axis", complex(middle, -11), f"c{i + 1}"),
                Text("axis", complex(-13, middle), f"r{i + 1}"),
            ]

        def spotlight(key: Key) -> Iterator[Shape]:
            if key[0] == "cell":
                yield Outline("ray", boxes[key[1:]].outline(3))
            elif key[0] == "cause":
                yield Outline("cause", boxes[key[1:]].outline(3))
            elif key[0] == "struck":
                place = self._candidate_place(boxes[key[1:3]], key[3])
                yield Text("struck", place, str(key[3]))
                yield Outline("strike", glyphs.line(place - SLASH, place + SLASH))

        edge = size * width + 4
        panel = Panel("Sudoku", Box(-26, -22, edge, edge), back, front, spotlight)
        rows = (" ".join(str(digit or "blank") for digit in row) for row in self.puzzle)
        panel.about = f"The puzzle, row by row: {'; '.join(rows)}."
        panel.parts = {("digit", *at): self.name(at) for at in places}
        panel.nodes, panel.shows = boxes, "sudoku"
        panel.type_size = 21 if side == 2 else 17
        return panel

    def _contents(self, at: tuple[int, int], box: Box) -> Iterator[Shape]:
        middle, side = box.middle, self.side
        if given := self.puzzle[at[0]][at[1]]:
            yield Text("given", middle, str(given))
            return
        yield Text("digit", middle, says=("digit", *at))
        for digit in range(1, side * side + 1) if self.has_candidates else ():
            place = self._candidate_place(box, digit)
            yield Text("candidate", place, str(digit), ("candidate", *at, digit), grows=True)

    def _candidate_place(self, box: Box, digit: Any) -> complex:
        row, column = divmod(digit - 1, self.side)
        offset = complex(column, row) - (self.side - 1) / 2 * (1 + 1j)
        return box.middle + offset * (box.width - 4) / self.side

    def legend(self) -> list[LegendEntry]:
        return [
            LegendEntry("cell", "seen", "filled in"),
            *([LegendEntry("cause", "", "removes its digit")] if self.has_removed else []),
            LegendEntry("cell", "empty", "empty domain"),
        ]


MAX_CHOICES = 9
LOOK_AHEADS = {
    "none": "A {noun} is tested only against the choices made so far.",
    "forward": "Forward checking removes each chosen {noun} from neighbours' domains.",
    "arcs": "Arc consistency removes a {noun} once it is all that a neighbour has left.",
}


class Constraints(TreeSearch):
    """The story of backtracking over variables and their domains, on a map or a sudoku."""

    smaller = "more looking ahead, or a smaller problem"
    board: MapView | SudokuView
    draws_forced_moves = True  # in the tree
    # A second line in its nodes would make a map's deep tree too tall to read on a slide.
    names_the_empty_domain = False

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
        order = " Variables go by minimum remaining values." if self.fewest_first else ""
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
            question = choice_question("Which variable goes next?", self.board.name(v), notes)
            question.clicks = dict(zip(keys(map(self.board.part, free)), notes, strict=True))
            self.ask(question)
        is_tied = sum(len(values) == least for values in left.values()) > 1
        has = f"{self.board.name(v)} has the fewest values left, {least}"
        reason = f"{has}, and comes first in the tie:" if is_tied else f"{has}:"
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
            self.ask(yes_no_question(prompt, not taken, [board.part(v)]))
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
            choice, above = board.label(v, value), self.tree.tree_nodes[node].label
            label = choice.rpartition("=")[2]  # a node lists the values chosen on the way to it
            between = "" if board.has_short_values else ","
            node = self.tree.add(node, f"{above}{between}{label}" if node else label, choice=choice)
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

    @at("remove it")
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
                f"Once {name(value)} is removed from the neighbours of {with_noun(board.name(v))}, "
                "is one of their domains empty?"
            )
            self.ask(yes_no_question(prompt, bool(empty), [board.part(v)]))
        self._show(pruned, pruned)
        verb = "is" if v in self.chosen else "can only be"
        has = f"{with_noun(board.name(v), 'Node')} {verb} {name(value)}"
        losers = listed([with_noun(board.name(w)) for w in pruned], 6)
        reason = f"{has}, so {name(value)} is removed from {losers}."
        light: list[Part] = [*map(board.part, [*empty, *pruned])]
        light += board.removal(v, value, pruned)
        if empty and len(self.nodes) > 1:
            self.tree.rest(self.nodes[-1], "pruned")
            if self.names_the_empty_domain:
                self.tree.note(self.nodes[-1], f"{board.name(empty[0])}: none")
        verdict = f"The domain of {with_noun(board.name(empty[0]))} is empty." if empty else ""
        self.say(reason, verdict, light, moment="empty domain" if empty else False)

    @at("take it back")
    def take_back(self, v: Node, value: Any, before: Domains, domains: Domains) -> None:
        node, board = self.nodes.pop(), self.board
        if self.tree.resting[node] == "done" and node == len(self.tree) - 1:
            self.tree.rest(node, "dead")
        del self.chosen[v]
        self.tree.go(self.nodes[-1])
        self._show(before, domains)
        back = " The values that it removed come back." if len(before) > 1 else ""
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
        return self.tree.beside(self.board.panel(), "Search tree", ())

    def legend(self) -> list[LegendEntry]:
        return [*self.board.legend(), *super().legend()]


class Colour(Constraints):
    board: MapView

    def __init__(self, graph: Adjacency, colours: Any, look_ahead: str, fewest_first: bool) -> None:
        super().__init__(look_ahead, fewest_first)
        lists = colours.values() if isinstance(colours, dict) else [colours]
        self.colours = list(dict.fromkeys(colour for each in lists for colour in each))
        self.board = MapView(self.log, graph, self.colours)
        self.columns = {v: f"column {i}" for i, v in enumerate([*graph][:MAX_COLUMNS])}
        self.cells: dict[str, str] = {}

    def opening(self) -> None:
        colours = listed(self.colours, 6, "or") or "no colours"
        self.say(f"Neighbours must differ, with {colours} to choose from. {self.introduce()}")

    def _show(self, variables: Iterable[Node], domains: Domains) -> None:
        super()._show(variables, domains)
        for v in self.columns.keys() & variables:
            self.cells[self.columns[v]] = self.board.written(domains[v])
        if len(self.tries) == self.nodes[-1]:  # the last choice has not been taken back
            choice = self.tree.tree_nodes[self.nodes[-1]].choice or "start"
            self.trace.write(len(self.tries), choice=choice, **self.cells)

    def table_layout(self) -> Layout:
        note = "Each choice gets a row, with the domains that it leaves."
        if len(self.board.graph.graph) > MAX_COLUMNS:
            note += f" Only the first {MAX_COLUMNS} variables have a column."
        headings = {column: name(v) for v, column in self.columns.items()}
        return Layout({"choice": "After choosing", **headings}, note)


class Sudoku(Constraints):
    draws_forced_moves = False
    names_the_empty_domain = True

    def __init__(self, puzzle: Grid, look_ahead: str, fewest_first: bool) -> None:
        super().__init__(look_ahead, fewest_first)
        self.board = SudokuView(self.log, puzzle)
        self.blanks = sum(row.count(0) for row in puzzle)

    def opening(self) -> None:
        self.say(f"The variables are its {count(self.blanks, 'blank')}. {self.introduce()}")

    def panels(self) -> list[Panel]:
        return [self.board.panel(), *(self.tree.panels("Guesses") if self.has_guessed else ())]

    def legend(self) -> list[LegendEntry]:
        return super().legend() if self.has_guessed else self.board.legend()

    @staticmethod
    def draw_result(result: object) -> Scene | None:
        if not (isinstance(result, Filled) and result.grid):
            return None
        view = SudokuView(log := StepLog(), result.grid)
        log.add_step(f"A solution, found in {count(result.nodes, 'node')}.")
        return log.scene("sudoku", [view.panel()])
