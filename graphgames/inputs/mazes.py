"""Mazes: what one is, and making one at random or by changing a wall."""

import random
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import networkx as nx

from graphgames.algorithms.mazes import Cell
from graphgames.support.errors import InputError, whole
from graphgames.support.text import brief

MOST_CELLS = 1_000_000
EXTRA_GAPS = 0.1  # the share of a random maze's walls that are taken out to make loops
Wall = tuple[Cell, ...]  # the cell that it fills, or the two that it stands between


class Plan(NamedTuple):
    """What a picture of a maze needs besides its graph. Thin walls stand between the cells."""

    rows: int
    columns: int
    is_thin: bool
    start: Cell
    goal: Cell

    def cells(self) -> Iterable[Cell]:
        return product(range(self.rows), range(self.columns))

    def sides(self) -> list[tuple[Cell, Cell]]:
        """Each pair of cells that touch."""
        return [
            ((r, c), other)
            for r, c in self.cells()
            for other in ((r, c + 1), (r + 1, c))
            if other[0] < self.rows and other[1] < self.columns
        ]


class Maze:
    """`graph` joins the open cells, each a (row, column), in the order north, west, east, south."""

    def __init__(self, plan: Plan, walls: Iterable[Wall]) -> None:
        self._plan, self._walls = plan, frozenset(walls)
        self.start, self.goal = plan.start, plan.goal
        self.graph: nx.Graph[Cell] = nx.Graph(maze=plan)
        self.graph.add_nodes_from(cell for cell in plan.cells() if (cell,) not in self._walls)
        self.graph.add_edges_from(
            (a, b) for a, b in plan.sides() if self._walls.isdisjoint([(a,), (b,), (a, b)])
        )

    def _toggled(self, wall: Wall) -> "Maze":
        return Maze(self._plan, self._walls ^ {wall})

    def __str__(self) -> str:
        """Text that `gg.maze` reads back."""
        marks, walls = {self.goal: "G", self.start: "S"}, self._walls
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


def check_size(rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        raise InputError(
            f"A maze of {rows:,} by {columns:,} has over {MOST_CELLS:,} cells. Make it smaller."
        )


def random_maze(rows: int, columns: int, *, seed: int = 0) -> Maze:
    """A maze from corner to corner, with a few loops. The same seed gives the same maze."""
    rows, columns = whole(rows, "rows", 1), whole(columns, "columns", 1)
    check_size(rows, columns)
    dice = random.Random(whole(seed, "seed", 0))
    plan = Plan(rows, columns, True, (0, 0), (rows - 1, columns - 1))
    rooms: nx.utils.UnionFind[Cell] = nx.utils.UnionFind()
    walls = []
    for a, b in sorted(plan.sides(), key=lambda _: dice.random()):
        if rooms[a] != rooms[b]:
            rooms.union(a, b)
        elif dice.random() > EXTRA_GAPS:
            walls.append((a, b))
    return Maze(plan, walls)
