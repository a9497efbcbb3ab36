"""A maze, solved step by step."""

from typing import Any

from graphgames.algorithms.breadth_first import shortest_path
from graphgames.algorithms.mazes import Cell
from graphgames.animation.drawing.maze_panel import terrain_legend
from graphgames.animation.drawing.scene import Meaning, Panel
from graphgames.animation.story.moments import at
from graphgames.animation.story.questions import a_choice, a_node
from graphgames.animation.story.story import Story
from graphgames.animation.story.views.graph import MazeView
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.mazes import Maze
from graphgames.support.text import count, listed, sentence

_DIRECTIONS = {(-1, 0): "north", (0, -1): "west", (0, 1): "east", (1, 0): "south"}
_DIAGONALS = {
    (-1, -1): "north-west",
    (-1, 1): "north-east",
    (1, -1): "south-west",
    (1, 1): "south-east",
}


def direction(a: Cell, b: Cell) -> str:
    return (_DIRECTIONS | _DIAGONALS).get((b[0] - a[0], b[1] - a[1]), f"to {b}")


class SolveMaze(Story):
    def __init__(self, maze: Maze) -> None:
        super().__init__()
        self.maze, self.view = maze, MazeView(self.log, adjacency(maze.graph))
        self.newest: Cell | None = None
        self.dead_ends: list[Cell] = []
        self.stuck_at = 0  # the step on which the last of those was entered
        self.entered = 0
        moves = _DIRECTIONS | _DIAGONALS if maze._plan.diagonal else _DIRECTIONS
        self.directions = [word for _, word in sorted(moves.items())]

    def opening(self) -> None:
        self._tally([])
        self.say(
            f"Find a way from S at {self.maze.start} to G at {self.maze.goal}. A cell is "
            f"(row, column), and the ways out of it are tried {', '.join(self.directions)}."
        )

    @at("a new cell: the goal?")
    def enter(self, cell: Cell, path: list[Cell], marked: set[Cell], taken: bool) -> None:
        if len(path) > 1:
            self._ask_direction(path[-2], cell, path[:-1], marked)
        self.newest, self.entered = cell, len(marked)
        self.view.node(cell).mark("active")
        self._tally(path)
        reason, light = f"The path begins at {cell}.", [self.view.node(cell)]
        if len(path) > 1:
            self.view.edge(path[-2], cell).mark("played")
            reason = f"Go {direction(path[-2], cell)} to {cell}, and mark it."
        exits = self._open_directions(cell, marked)
        if taken:
            self.say(reason, "It is the goal.", light)
        elif len(exits) > 1:
            self.view.choice_point(cell).mark()
            verdict = f"This is a choice point: {listed(exits, last='or')}."
            self.say(reason, verdict, light, moment="choice point")
        else:
            on = f"The only way on is {exits[0]}." if exits else "It has no unmarked neighbour."
            self.say(f"{reason} {on}", light=light)

    @at("back up")
    def back_up(self, cell: Cell, path: list[Cell], marked: set[Cell]) -> None:
        is_dead_end = cell == self.newest
        self.view.node(cell).mark("finished")
        if is_dead_end:
            self.dead_ends.append(cell)
            self.stuck_at = self.coming_step - 1
            self.view.dead_end(cell).mark()
        self._tally(path)
        reason = f"Every way on from {cell} has failed, so its call returns False."
        if is_dead_end:
            reason = f"{cell} is a dead end, so its call returns False."
        if not path:
            self.say(f"{reason} The stack is empty.", light=[self.view.node(cell)])
            return
        self.view.edge(path[-1], cell).mark("plain")
        verdict = ""
        if left := self._open_directions(path[-1], marked):
            verdict = f"Back at {path[-1]}, {listed(left)} {'are' if left[1:] else 'is'} untried."
        self.say(reason, verdict, [self.view.node(path[-1])], "dead end" if is_dead_end else False)

    def ending(self, result: list[Cell] | None) -> None:
        if result is None:
            tried = f"All {count(self.entered, 'cell')} that S can reach have been tried:"
            self.say(tried if self.entered > 1 else "S is walled in:", "this maze has no way out.")
            return
        shortest: Any = shortest_path(self.view.graph, self.maze.start, self.maze.goal)
        found = f"Each waiting call returns True, with a path of {count(len(result) - 1, 'move')}."
        if len(shortest) == len(result):
            is_weighted = self.view.graph.has_unequal_weights()
            self.say(found, "No path has fewer." if is_weighted else "No path is shorter.")
        else:
            self.view.mark_route(shortest)
            self.say(found, f"The shortest, on the broad band, has {len(shortest) - 1}.")

    def advice(self) -> str:
        return "Try a smaller maze, or call the function directly."

    def _ask_direction(self, at: Cell, to: Cell, path: list[Cell], marked: set[Cell]) -> None:
        if at != self.newest and self.may_ask("resume"):
            notes: dict[Any, str] = {c: f"{c} has no unmarked neighbour left." for c in marked}
            notes |= {c: f"{c} is further back than the search needs to go." for c in path}
            del notes[to]
            prompt = "This is a dead end. From which cell does the search next try a new way?"
            light = [self.view.node(self.dead_ends[-1])]
            question = a_node(prompt, at, notes, self.view.node, light, "is not on the path.")
            self.ask(question, self.stuck_at)
        elif at == self.newest and self._open_directions(at, marked) and self.may_ask("way"):
            notes = {w: f"To the {w} is a wall, or a marked cell." for w in self.directions}
            order = f"comes later in the order {', '.join(self.directions)}"
            notes |= {w: f"{sentence(w)} {order}." for w in self._open_directions(at, marked)}
            prompt = f"Which way does the search go from {at}?"
            self.ask(a_choice(prompt, direction(at, to), notes, [self.view.node(at)]))

    def _open_directions(self, cell: Cell, marked: set[Cell]) -> list[str]:
        return [direction(cell, w) for w in self.maze.graph[cell] if w not in marked]

    def _tally(self, path: list[Cell]) -> None:
        self.readout("so far:", f"{count(self.entered, 'cell')} marked, {len(path):,} on the path")

    def panels(self) -> list[Panel]:
        return [self.view.panel()]

    def legend(self) -> list[Meaning]:
        return [
            Meaning("node", "active", "on the path"),
            Meaning("node", "finished", "led nowhere"),
            Meaning("fork", "on", "choice point"),
            Meaning("end", "on", "dead end"),
            Meaning("route", "on", "shortest path"),
            *terrain_legend(self.view.plan),
        ]
