"""Judging a path through a maze: any that does not cross itself, or on a grid, a shortest one."""

import copy
import random
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

import networkx as nx

from graphgames.animation.story.judge import (
    NOTHING,
    Answer,
    AnswerForm,
    Cases,
    Convention,
    Judge,
    Requirement,
)
from graphgames.animation.story.views.graph import GraphView
from graphgames.inputs.adjacency import adjacency
from graphgames.inputs.kinds import Case, Mazes
from graphgames.inputs.maze_text import maze
from graphgames.student_code.checking.answers import Canvas, WrongError, each_once, items
from graphgames.student_code.checking.graph_answers import (
    MOST_PATHS,
    NO_PATH,
    REAL_PATH,
    SHORTEST,
    START_IS_GOAL,
    PathForms,
    ends_of,
    mark_path,
    require_a_path,
)
from graphgames.support.text import chain

_STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
_SPELLINGS = ["UDLR", "NSWE", ["up", "down", "left", "right"]]
# Between them, these need a move in every direction, even if the diagonal ones are allowed.
_WINDING = [
    "S#... .#.#. .#.#. .#.#. ...#G",
    "S.... ####. ..... .#### ....G",
    "S.... ..... .###. ##..# ##.#G",
    "S##.. .#.#. .#.#. ..##. ####G",
    "S....# #####. #...#. .###.. #..### .##..G",
]
# On these, A* goes the long way round if its heuristic is too high.
_MISLEADING = [
    "S..#... ...###. #..#... .....#. .####.. ....#.# ......G",
    "S#..... ...#.#. ..##.## ..##... ..#..#. #...##. #....#G",
    "....... S.#.... ..##... #..#.#G ......# .#..##. ......#",
    "...S.## .#...#. ..##..# .....#. ......# ##..##. G......",
]


def _a_shortest_path(case: Case) -> list[Any] | None:
    graph, ends = case["maze"].graph, (case["maze"].start, case["maze"].goal)
    exists = all(end in graph for end in ends) and nx.has_path(graph, *ends)
    return nx.shortest_path(graph, *ends) if exists else None


def _moving_by(steps: list[tuple[int, int]]) -> Callable[[Case], Case]:
    """Return what turns a case into the same grid with these moves."""

    def solves(case: Case) -> Case:
        changed, usual = copy.copy(case["maze"]), case["maze"].graph
        changed.graph = nx.DiGraph(**usual.graph)
        changed.graph.add_nodes_from(usual)
        for (r, c), (down, across) in product(usual, steps):
            to = (r + down, c + across)
            if to in usual[r, c] or (down and across and to in usual):
                changed.graph.add_edge((r, c), to)
        return {"maze": changed}

    return solves


_only_right_and_down = _moving_by([(0, 1), (1, 0)])
CONVENTIONS = [
    Convention(
        "moves only right and down. The course's mazes may need all four ways.",
        _only_right_and_down,
    ),
    Convention(
        "moves diagonally too. In the course's mazes, a move is to one of four sides.",
        _moving_by([*_STEPS, *product((-1, 1), (-1, 1))]),
    ),
    Convention(
        "takes only a square grid.", takes=lambda c: c["maze"]._plan.rows == c["maze"]._plan.columns
    ),
]


def _as_moves(path: AnswerForm, names: Any) -> AnswerForm:
    def read(moves: Any, case: Case) -> list[Any]:
        cells = [case["maze"].start]
        for move in moves:
            down, across = _STEPS[[name.lower() for name in names].index(move.lower())]
            cells.append((cells[-1][0] + down, cells[-1][1] + across))
        return path.read(cells, case)  # type: ignore[no-any-return]

    def write(cells: Any, _case: Case) -> Any:
        moves = [names[_STEPS.index((b[0] - a[0], b[1] - a[1]))] for a, b in pairwise(cells)]
        return "".join(moves) if isinstance(names, str) else moves

    words = f"the moves ({', '.join(names)})"
    return replace(path, words=words, read=read, write=write, standing="usual")


def _from_marks(rows: Any, case: Case) -> Any:
    """Read a grid that has 1 in each cell of the path, and 0 elsewhere."""
    maze = case["maze"]
    cells = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    if cells.keys() != set(maze._plan.cells()) or not set(cells.values()) <= {0, 1}:
        raise ValueError
    if not (marked := {cell for cell in cells if cells[cell]}):
        return NOTHING
    floor, ends = maze.graph.subgraph(marked), (maze.start, maze.goal)
    is_joined = len(floor) == len(marked) and marked >= {*ends}
    if is_joined and len(nx.descendants(floor, maze.start)) == len(marked) - 1:
        paths, rows = [[maze.start]], nx.to_dict_of_lists(floor)
        for _ in range(MOST_PATHS):
            if not paths:
                break
            if len(path := paths.pop()) == len(marked) and path[-1] == maze.goal:
                return path
            paths += ([*path, to] for to in rows[path[-1]] if to not in path)
        else:  # so many cells are marked that it has the benefit of the doubt
            return nx.shortest_path(floor, *ends)
    raise WrongError("The cells that it marks are not those of one path from start to goal.")


def _as_marks(path: Any, case: Case) -> list[list[int]]:
    plan = case["maze"]._plan
    return [[int((r, c) in path) for c in range(plan.columns)] for r in range(plan.rows)]


def _answers(forms: PathForms) -> list[AnswerForm]:
    marks = {"read": _from_marks, "write": _as_marks, "standing": "usual"}
    return [
        forms.path,
        *(_as_moves(forms.path, names) for names in _SPELLINGS),
        replace(forms.path, words="a grid with 1 along the path", **marks),  # type: ignore[arg-type]
        forms.length("the least number of moves", 0),
        forms.length("the least number of cells", 1),
        *forms.others(),
    ]


def _draw_path(canvas: Canvas) -> None:
    view = GraphView(canvas.log, adjacency(canvas.case["maze"].graph))
    cells = [cell for cell in canvas.parts.get("path", ()) if view.graph.has(cell)]
    for cell in cells:
        view.node(cell).mark("active")
    for edge in mark_path(view, cells).light:
        edge.mark("played")
    canvas.panels = [view.panel()]


def _hard_grids() -> Iterator[Case]:
    """Yield grids that need every direction, and bigger ones that lead a greedy search astray."""
    yield from ({"maze": maze(text.replace(" ", "\n"))} for text in _WINDING + _MISLEADING)
    rng = random.Random(0)
    for number in range(40):
        side = 5 + number // 14
        cells = rng.choices(".#", (3, 1), k=side * side)
        ends = rng.sample(range(side * side), 2) if number % 2 else (0, -1)
        cells[ends[0]], cells[ends[1]] = "SG"
        yield {"maze": maze("\n".join(textwrap.wrap("".join(cells), side)))}


def _with_a_blocked_end(_examples: Sequence[Case]) -> Iterator[Case]:
    for text, end in product(("S.\n.G", "S..\n...\n..G"), ("start", "goal")):
        yield {"maze": (made := maze(text))._toggled((getattr(made, end),))}


def _needs_up_or_left(case: Case, expected: Any) -> bool:
    return bool(expected) and not _a_shortest_path(_only_right_and_down(case))


_ONE_PATH = Judge(
    [
        Requirement("Finds a real path that leads right and down"),
        Requirement("Finds a path that must turn up or left", 0.3, _needs_up_or_left),
        replace(NO_PATH, share=0.2),
        replace(START_IS_GOAL, share=0.05),
    ],
    Answer(
        _answers(PathForms("any path")),
        _draw_path,
        is_unique=False,
        sought="path",
        reference=_a_shortest_path,
    ),
    Cases(hard=_hard_grids, rare=_with_a_blocked_end),
    conventions=CONVENTIONS,
    ready_made=r"\w*(shortest_path|dijkstra|astar|simple_paths)\w*",
)


def _every_path(one: AnswerForm) -> AnswerForm:
    """Make the form that lists every path, each in this form."""

    def right(case: Case, expected: Any) -> Any:
        ends = ends_of(case)
        return list(nx.all_simple_paths(*ends)) if expected else NOTHING

    def test(case: Case, expected: Any, paths: list[Any]) -> None:
        for path in paths:
            require_a_path(*ends_of(case), path)
        each_once(map(chain, paths), [chain(path) for path in right(case, expected)])

    return AnswerForm(
        "paths",
        f"every path, each as {one.words}",
        right,
        test,
        lambda got, case: [one.read(path, case) for path in items(got)],
        lambda paths, case: [one.write(path, case) for path in paths],
        standing="usual",
    )


_EVERY_PATH = replace(
    _ONE_PATH.with_forms([_every_path(form) for form in _ONE_PATH.answer.forms[:3]]),
    cases=Cases(
        usual=lambda: (c for c in Mazes().small_cases("maze", {}) if len(c["maze"].graph) < 17),
        rare=_with_a_blocked_end,
        inputs={"maze": Mazes()},
    ),
)
SOLVE_MAZE = replace(_ONE_PATH, alternatives=[_EVERY_PATH])


def on_a_grid(*more: Requirement) -> Judge:
    """Make the judge of a search for a shortest path that takes a grid in place of a graph."""
    return replace(
        _ONE_PATH.with_forms(_answers(PathForms("fewest edges"))),
        requirements=[
            REAL_PATH,
            SHORTEST,
            *more,
            replace(NO_PATH, share=0.05 if more else 0.1),
            replace(START_IS_GOAL, share=0.05),
        ],
        cases=replace(_ONE_PATH.cases, inputs={"maze": Mazes()}),
    )
