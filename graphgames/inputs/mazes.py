"""Mazes: what one is, and making one at random or by changing a wall."""

import random
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import sqrt
from typing import Any, NamedTuple

import networkx as nx

from graphgames.algorithms.mazes import Cell
from graphgames.support.errors import InputError, whole
from graphgames.support.text import brief

MOST_CELLS = 1_000_000
EXTRA_GAPS = 0.1  # the share of a random maze's walls that are taken out to make loops
# √2 to twelve places. Sums of this are exact, so two paths of equal length really tie.
DIAGONAL = round(sqrt(2) * 2**40) / 2**40
Wall = tuple[Cell, ...]  # the cell that it fills, or the two that it stands between


class Plan(NamedTuple):
    """What a picture of a maze needs besides its graph. Thin walls stand between the cells."""

    rows: int
    columns: int
    is_thin: bool
    start: Cell
    goal: Cell
    diagonal: bool = False
    terrain: Mapping[Cell, int] = {}  # what it costs to enter, if not 1

    def cells(self) -> Iterable[Cell]:
        return product(range(self.rows), range(self.columns))

    def cost(self, a: Cell, b: Cell) -> float:
        """Return the cost of a move from a to b."""
        cost = self.terrain.get(b, 1)
        return cost if a[0] == b[0] or a[1] == b[1] else cost * DIAGONAL

    def sides(self) -> list[tuple[Cell, Cell]]:
        """List the pairs of cells that share a side."""
        return [
            ((r, c), other)
            for r, c in self.cells()
            for other in ((r, c + 1), (r + 1, c))
            if other[0] < self.rows and other[1] < self.columns
        ]


class Maze:
    """A maze, whose `graph` joins the open cells in the order north, west, east, south.

    A cell is (row, column). With terrain the graph is directed, since the cost of a move is that of
    the cell that it enters.
    """

    def __init__(self, plan: Plan, walls: Iterable[Wall]) -> None:
        if plan.diagonal and plan.terrain:  # each cell then has eight weighted edges of its own
            check_size(plan.rows, plan.columns, MOST_CELLS // 2)
        self._plan, self._walls = plan, frozenset(walls)
        self.start, self.goal = plan.start, plan.goal
        self.graph: nx.Graph[Cell] = nx.DiGraph(maze=plan) if plan.terrain else nx.Graph(maze=plan)
        self.graph.add_nodes_from(cell for cell in plan.cells() if (cell,) not in self._walls)
        moves = [(a, b) for a, b in plan.sides() if self._walls.isdisjoint([(a,), (b,), (a, b)])]
        if plan.diagonal:
            moves = sorted([*moves, *_diagonals(set(moves))])
        if plan.terrain:
            moves = sorted([*moves, *((b, a) for a, b in moves)])
        if plan.diagonal or plan.terrain:
            self.graph.add_weighted_edges_from((a, b, plan.cost(a, b)) for a, b in moves)
        else:
            self.graph.add_edges_from(moves)

    def _toggled(self, wall: Wall) -> "Maze":
        return Maze(self._plan, self._walls ^ {wall})

    def _painted(self, cells: Iterable[Cell], cost: int | None) -> "Maze":
        """Return a copy in which these cells have this cost, or are walls if it is None."""
        painted = set(cells) - {self.start, self.goal}
        terrain = {cell: old for cell, old in self._plan.terrain.items() if cell not in painted}
        if cost not in (None, 1):
            terrain |= dict.fromkeys(painted, cost)
        filled = {(cell,) for cell in painted}
        walls = self._walls | filled if cost is None else self._walls - filled
        return Maze(self._plan._replace(terrain=terrain), walls)

    def _with(self, **changes: Any) -> "Maze":
        """Return a copy with these changes to its plan. The start and goal become plain floor."""
        plan = self._plan._replace(**changes)
        terrain = {c: cost for c, cost in plan.terrain.items() if c not in (plan.start, plan.goal)}
        return Maze(plan._replace(terrain=terrain), self._walls - {(plan.start,), (plan.goal,)})

    def _code(self, text: str) -> str:
        """Write an expression that makes this maze again, given its text in quotes."""
        return f"gg.maze({text}{', diagonal=True' if self._plan.diagonal else ''})"

    def __str__(self) -> str:
        """Return text that `gg.maze` reads back."""
        marks = {cell: str(cost) for cell, cost in self._plan.terrain.items()}
        marks, walls = marks | {self.goal: "G", self.start: "S"}, self._walls
        rows, columns = range(self._plan.rows), range(self._plan.columns)
        if not self._plan.is_thin:
            return "\n".join(
                "".join("#" if ((r, c),) in walls else marks.get((r, c), ".") for c in columns)
                for r in rows
            )

        lines = [border := "+" + "--+" * len(columns)]
        for r in rows:
            east = ("|" if ((r, c), (r, c + 1)) in walls else " " for c in columns)
            inside = "".join(f"{marks.get((r, c), ''):2}{wall}" for c, wall in enumerate(east))
            south = ("--+" if ((r, c), (r + 1, c)) in walls else "  +" for c in columns)
            lines += [f"|{inside[:-1]}|", "+" + "".join(south)]
        return "\n".join([*lines[:-1], border])

    def __repr__(self) -> str:
        return f"<maze of {self._plan.rows} by {self._plan.columns}, {self.start} to {self.goal}>"


def _diagonals(moves: set[tuple[Cell, Cell]]) -> Iterator[tuple[Cell, Cell]]:
    """Yield the moves across each square of four cells with no wall, so that no corner is cut."""
    for (r, c), east in moves:
        south, across = (r + 1, c), (r + 1, c + 1)
        if east == (r, c + 1) and moves >= {((r, c), south), (east, across), (south, across)}:
            yield from (((r, c), across), (east, south))


def known_maze(maze: object) -> Maze:
    if not isinstance(maze, Maze):
        raise InputError(
            f"Expected a maze, but got {brief(maze)}. Make one with gg.maze(text), "
            "gg.read_maze(path) or gg.random_maze(rows, columns)."
        )
    for role, cell in (("start", maze.start), ("goal", maze.goal)):
        if cell not in maze.graph:
            raise InputError(f"The maze's {role}, {brief(cell)}, is not an open cell. Move it.")
    return maze


def check_size(rows: int, columns: int, most: int = MOST_CELLS) -> None:
    if rows * columns > most:
        raise InputError(
            f"A maze of {rows:,} by {columns:,} has over {most:,} cells. Make it smaller."
        )


def random_maze(rows: int, columns: int, *, seed: int = 0) -> Maze:
    """Make a maze from corner to corner, with a few loops. The same seed gives the same maze."""
    rows, columns = whole(rows, "rows", 1), whole(columns, "columns", 1)
    check_size(rows, columns)
    rng = random.Random(whole(seed, "seed", 0))
    plan = Plan(rows, columns, True, (0, 0), (rows - 1, columns - 1))
    rooms: nx.utils.UnionFind[Cell] = nx.utils.UnionFind()
    walls = []
    for a, b in sorted(plan.sides(), key=lambda _: rng.random()):
        if rooms[a] != rooms[b]:
            rooms.union(a, b)
        elif rng.random() > EXTRA_GAPS:
            walls.append((a, b))
    return Maze(plan, walls)
