"""The usual other ways to give a path through a maze, and the usual narrower mazes."""

from typing import Any

import networkx as nx

from graphgames.checking.answers import is_number, require
from graphgames.inputs.kinds import Case
from graphgames.inputs.mazes import Maze
from graphgames.story.topic import Convention, Translation

_MOVES = {"U": (-1, 0), "N": (-1, 0), "D": (1, 0), "S": (1, 0), "L": (0, -1), "W": (0, -1)}
_MOVES |= {"R": (0, 1), "E": (0, 1)}


def unless_words(got: Any) -> Any:
    """Such as "No path found"."""
    is_words = isinstance(got, str) and " " in got.strip()
    return None if is_words or (is_number(got) and got == -1) else got


def _from_moves(got: Any, case: Case) -> Any:
    path, got = [case["maze"].start], unless_words(got)
    for move in got or ():
        down, across = _MOVES[move[0].upper()]
        path.append((path[-1][0] + down, path[-1][1] + across))
    return path if got else None


def _from_marks(got: Any, case: Case) -> Any:
    """A grid in which the path's cells have a sign of their own. Their order must be found."""
    maze: Maze = case["maze"]
    if not got:
        return None
    rows = [
        row.split() if isinstance(row, str) and " " in row.strip() else row
        for row in got
        if len(row)
    ]
    rows = [row for row in rows if len(row) == maze._plan.columns]
    if len(rows) != maze._plan.rows:
        return None if all(isinstance(row, str) for row in got) else got[len(got)]
    walls = {rows[r][c] for r, c in maze._plan.cells() if (r, c) not in maze.graph}
    for sign in sorted({rows[r][c] for r, c in maze.graph} - walls - {0, "0", " ", "."}, key=str):
        marked = maze.graph.subgraph(
            {v for v in maze.graph if rows[v[0]][v[1]] == sign} | {maze.start, maze.goal}
        )
        if nx.is_connected(marked):
            return nx.shortest_path(marked, maze.start, maze.goal)
    return None


def _a_number(got: Any, _case: Case) -> Any:
    if got is not None and not is_number(got):
        raise ValueError
    return None if got is None or not 0 < got < 10**4 else got


def _least(more: int) -> Any:
    def test(case: Case, expected: Any, got: Any) -> None:
        maze = case["maze"]
        least = expected and nx.shortest_path_length(maze.graph, maze.start, maze.goal) + more
        require(got == least, f"It gives the length {got}, but the least is {least}.")

    return test


def _yes_or_no(got: Any, _case: Case) -> Any:
    if not isinstance(got, bool):
        raise ValueError
    return got


def _says_whether(_case: Case, expected: Any, got: Any) -> None:
    require(
        got == bool(expected), f"It says {got}, but there is {'a' if expected else 'no'} way out."
    )


def _if_right_and_down_will_do(case: Case) -> Case | None:
    maze = case["maze"]
    onward: nx.DiGraph[Any] = nx.DiGraph(list(maze.graph.edges))
    onward.add_nodes_from(maze.graph)
    ends = maze.start, maze.goal
    return case if nx.has_path(onward, *ends) == nx.has_path(maze.graph, *ends) else None


TRANSLATIONS = (
    Translation("moves", _from_moves),
    Translation("a list of paths", lambda got, _: got[0] if got else None),
    Translation(
        "a list of paths, each as moves", lambda got, case: _from_moves(got and got[0], case)
    ),
    Translation("a grid with the path marked", _from_marks),
    Translation("the least number of moves", _a_number, _least(0)),
    Translation("the least number of cells", _a_number, _least(1)),
    Translation(
        "yes or no",
        _yes_or_no,
        _says_whether,
        "says whether there is a way out. The course asks for the path.",
    ),
)
RIGHT_AND_DOWN = Convention(
    "moves only right and down. The course's mazes may need all four ways.",
    _if_right_and_down_will_do,
)
