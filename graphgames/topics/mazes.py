"""A maze, solved step by step."""

from itertools import pairwise
from typing import Any

from graphgames.algorithms.breadth_first import shortest_path
from graphgames.algorithms.mazes import Cell
from graphgames.checked.searches import solve_maze
from graphgames.drawing.scene import Key, Meaning, Panel, Question
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.mazes import known_maze
from graphgames.support.text import count, listed, sentence
from graphgames.topics.questions import a_node
from graphgames.topics.search_picture import SearchPicture
from graphgames.topics.story import Story, at, tells

_WAYS = {(-1, 0): "north", (0, -1): "west", (0, 1): "east", (1, 0): "south"}


def way(a: Cell, b: Cell) -> str:
    return _WAYS.get((b[0] - a[0], b[1] - a[1]), f"to {b}")


@tells(solve_maze)
class SolveMaze(Story):
    def __init__(self, maze: object) -> None:
        super().__init__()
        self.maze = known_maze(maze)
        self.picture = SearchPicture(self.board, adjacency(self.maze.graph))
        self.newest: Cell | None = None
        self.stuck = 0, self.maze.start  # the step and the cell of the last dead end
        self.entered = 0

    def opening(self) -> None:
        self._tally([])
        self.say(
            f"Find a way from S at {self.maze.start} to G at {self.maze.goal}. A cell is "
            "(row, column), and the ways out of it are tried north, west, east, south."
        )

    @at("a new cell: the goal?")
    def enter(self, cell: Cell, path: list[Cell], marked: set[Cell], taken: bool) -> None:
        if len(path) > 1:
            self._ask_way(path[-2], cell, path[:-1], marked)
        self.newest, self.entered = cell, len(marked)
        self.picture.set_node(cell, "active")
        self._tally(path)
        reason, lit = f"The path begins at {cell}.", [("node", cell)]
        if len(path) > 1:
            self.picture.set_edge(path[-2], cell, "played")
            reason = f"Go {way(path[-2], cell)} to {cell}, and mark it."
        ways = self._ways_on(cell, marked)
        if taken:
            self.say(reason, "It is the goal.", lit)
        elif len(ways) > 1:
            self.board.set(("fork", cell), "on")
            choice = f"This is a choice point: {listed(ways, last='or')}."
            self.say(reason, choice, lit, "choice point")
        else:
            on = f"The only way on is {ways[0]}." if ways else "It has no unmarked neighbour."
            self.say(f"{reason} {on}", lit=lit)

    @at("back up")
    def back_up(self, cell: Cell, path: list[Cell], marked: set[Cell]) -> None:
        is_dead_end = cell == self.newest
        if is_dead_end:
            self.stuck = len(self.board.steps) - 1, cell
        self.picture.set_node(cell, "finished")
        self.board.set(("end", cell), "on" * is_dead_end)
        self._tally(path)
        reason = f"{cell} is a dead end" if is_dead_end else f"Every way on from {cell} has failed"
        reason += ", so its call returns False."
        if not path:
            return self.say(f"{reason} The stack is empty.", lit=[("node", cell)])
        self.picture.set_edge(path[-1], cell, "plain")
        left = self._ways_on(path[-1], marked)
        verdict = f"Back at {path[-1]}, {listed(left)} {'is' if len(left) == 1 else 'are'} untried."
        lit: list[Key] = [("node", path[-1])]
        return self.say(reason, verdict * bool(left), lit, "dead end" if is_dead_end else False)

    def ending(self, result: list[Cell] | None) -> None:
        if result is None:
            reason = f"All {count(self.entered, 'cell')} that S can reach have been tried:"
            if self.entered == 1:
                reason = "S is walled in:"
            return self.say(reason, "this maze has no way out.")
        shortest: Any = shortest_path(self.picture.graph, self.maze.start, self.maze.goal)
        found = f"Each waiting call returns True, with a path of {count(len(result) - 1, 'move')}."
        if len(shortest) == len(result):
            return self.say(found, "No path is shorter.")
        for v, w in pairwise(shortest):
            self.board.set(("route", *self.picture.edge(v, w)[1:]), "on")
        return self.say(found, f"The shortest, on the broad band, has {len(shortest) - 1}.")

    def advice(self) -> str:
        return "Try a smaller maze, or call the function directly."

    def _ask_way(self, at: Cell, to: Cell, path: list[Cell], marked: set[Cell]) -> None:
        if at != self.newest and self.may_ask("resume"):
            step, end = self.stuck
            notes: dict[Any, str] = {c: f"{c} has no unmarked neighbour left." for c in marked}
            notes |= {c: f"{c} is further back than the search needs to go." for c in path}
            del notes[to]
            prompt = "This is a dead end. From which cell does the search next try a new way?"
            question = a_node(prompt, at, notes, [("node", end)])
            question.otherwise = "is not on the path."
            self.ask(question, step)
        elif at == self.newest and self._ways_on(at, marked) and self.may_ask("way"):
            ways = {w: f"To the {w} is a wall, or a marked cell." for w in _WAYS.values()}
            order = "comes later in the order north, west, east, south"
            ways |= {w: f"{sentence(w)} {order}." for w in self._ways_on(at, marked)}
            prompt = f"Which way does the search go from {at}?"
            self.ask(Question(prompt, way(at, to), tuple(ways), lit=(("node", at),), notes=ways))

    def _ways_on(self, cell: Cell, marked: set[Cell]) -> list[str]:
        return [way(cell, w) for w in self.maze.graph[cell] if w not in marked]

    def _tally(self, path: list[Cell]) -> None:
        marked = count(self.entered, "cell")
        self.readout("so far:", f"{marked} marked, {len(path):,} on the path")

    def panels(self) -> list[Panel]:
        return [self.picture.graph_panel()]

    def legend(self) -> list[Meaning]:
        return [
            Meaning("node", "active", "on the path"),
            Meaning("node", "finished", "led nowhere"),
            Meaning("fork", "on", "choice point"),
            Meaning("end", "on", "dead end"),
            Meaning("route", "on", "shortest path"),
        ]
